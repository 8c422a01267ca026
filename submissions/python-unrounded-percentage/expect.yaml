about: Nested loops with flags; prints the percentage with every digit.
verdict: wrong-output
score: 95
findings:
- code: percentage-not-rounded
  rule: percentage
  mistake: Prints the percentage without rounding it.
  line: 66
  inputs: 1 2 2 2 3
