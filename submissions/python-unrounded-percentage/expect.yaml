about: Nested loops with flags; prints the percentage with every digit.
verdict: wrong-output
findings:
  - rule: percentage
    mistake: Prints the percentage without rounding it.
    line: 66
