about: The last else gives the dealer a game the player won; also King and an unrounded percentage.
verdict: wrong-output
findings:
  - rule: higher-hand
    mistake: The player's higher hand falls through to a dealer win.
    line: 64
  - rule: wording
    mistake: Writes "King" for "KING".
    line: 43
  - rule: percentage
    mistake: Prints the percentage without rounding it.
    line: 74
