about: Names every number as a constant, and draws the dealer's hand from 0 to 26.
verdict: wrong-output
score: 90
findings:
- code: draw-out-of-range
  rule: random-order
  mistake: Draws the dealer's hand with nextInt(27).
  line: 36
  inputs: '2'
