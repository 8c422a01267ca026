about: One long main with copied branches; draws a dealer's hand after a bust.
verdict: wrong-output
score: 90
findings:
- code: draw-wasted
  rule: random-order
  mistake: Draws a dealer's hand after a bust.
  line: 57
  inputs: 2 2 1 1 1
