about: Builds each screen in a StringBuilder and draws from java.util.Random.
verdict: wrong-output
score: 90
findings:
- code: other-random-source
  rule: random-order
  mistake: Draws from java.util.Random in place of P1Random.
  line: 6
  inputs: ''
