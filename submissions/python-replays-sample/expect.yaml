about: Prints the screens of the sample run in order, whatever is typed, and never draws a number.
verdict: wrong-output
score: 8
findings:
- code: input-ignored
  rule: cards
  mistake: Prints the same whatever is typed.
  line: 42
  inputs: '2'
