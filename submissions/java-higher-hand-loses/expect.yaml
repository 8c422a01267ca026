about: The last else gives the dealer a game the player won; also King and an unrounded percentage.
verdict: wrong-output
score: 86
findings:
- code: result-wrong
  rule: higher-hand
  mistake: The player's higher hand falls through to a dealer win.
  line: 64
  inputs: 1 1 1 1 2
- code: percentage-not-rounded
  rule: percentage
  mistake: Prints the percentage without rounding it.
  line: 74
  inputs: 1 2 2 2 3
- code: wrong-case
  rule: wording
  mistake: Writes "King" for "KING".
  line: 14
  inputs: 2 2 2
