about: Has its own nested generator, and draws the next card before it knows that the input is invalid.
verdict: wrong-output
score: 90
findings:
- code: draw-wasted
  rule: random-order
  mistake: Draws a card from its pasted generator and throws it away on invalid input.
  line: 30
  inputs: 0 1
