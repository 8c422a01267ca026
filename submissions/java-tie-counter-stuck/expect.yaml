about: A small game class whose tie counter is assigned its own old value.
verdict: wrong-output
score: 90
findings:
- code: count-wrong
  rule: statistics
  mistake: Writes ties = ties++, so ties are never counted.
  line: 43
  inputs: 2 2 2 2 1 1 2 3
