about: Handles only the results that the sample shows, with two smaller slips.
verdict: wrong-output
score: 86
findings:
- code: result-missing
  rule: higher-hand
  mistake: Has no branch for the player's higher hand, so no result is printed and no win counted.
  line: 41
  or_lines: [44, 47]
  inputs: 1 1 1 1 2
- code: percentage-not-rounded
  rule: percentage
  mistake: Prints the percentage without rounding it.
  line: 56
  inputs: 1 2 2 2 3
- code: wrong-spaces
  rule: spacing
  mistake: 'Puts a space between # and the game number.'
  line: 21
  inputs: ''
