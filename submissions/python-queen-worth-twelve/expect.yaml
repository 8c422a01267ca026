about: Separate code for the first card misses the QUEEN; also two decimals and a farewell.
verdict: wrong-output
findings:
  - rule: cards
    mistake: A QUEEN is worth 12 as the first card of a game.
    line: 31
  - rule: percentage
    mistake: Prints the percentage to two decimals.
    line: 63
  - rule: exit
    mistake: Prints a farewell after option 4.
    line: 65
