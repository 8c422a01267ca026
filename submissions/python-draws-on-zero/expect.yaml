about: Uses 0 to mean a new game, so typing 0 draws a card that nobody sees.
verdict: wrong-output
score: 95
findings:
- code: draw-wasted
  rule: invalid-input
  mistake: Draws a card and throws it away when the input is 0.
  line: 9
  or_lines: [10]
  inputs: 0 1
