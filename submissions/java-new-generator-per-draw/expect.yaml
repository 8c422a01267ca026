about: A helper makes a new P1Random each time, so every card is a 5.
verdict: wrong-output
score: 90
findings:
- code: generator-remade
  rule: random-order
  mistake: Makes a new P1Random for each draw.
  line: 7
  inputs: '1'
