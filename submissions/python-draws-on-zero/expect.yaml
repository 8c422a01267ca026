about: Uses 0 to mean a new game, so typing 0 draws a card that nobody sees.
verdict: wrong-output
score: 90
findings:
- code: draw-wasted
  rule: random-order
  mistake: Draws a card and throws it away when the input is 0.
  line: 10
  inputs: 0 1
