about: Has its own nested generator, and draws the next card before it knows that the input is invalid.
verdict: wrong-output
score: 95
findings:
- code: draw-wasted
  rule: invalid-input
  mistake: Draws a card from its pasted generator and throws it away on invalid input.
  line: 62
  or_lines: [63]
  inputs: 0 1
