about: Follows the rules, but with the standard library's generator.
verdict: wrong-output
score: 90
findings:
- code: other-random-source
  rule: random-order
  mistake: Draws with random.randrange in place of P1Random.
  line: 13
  inputs: '1'
