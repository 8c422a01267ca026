about: Handles only the results that the sample shows, with two smaller slips.
verdict: wrong-output
findings:
  - rule: higher-hand
    mistake: Has no branch for the player's higher hand, so no result is printed and no win counted.
  - rule: percentage
    mistake: Prints the percentage without rounding it.
    line: 56
  - rule: spacing
    mistake: 'Puts a space between # and the game number.'
    line: 21
