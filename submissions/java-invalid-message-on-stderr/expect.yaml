about: Sends the invalid-input message to standard error; also You Win! and two decimals.
verdict: wrong-output
findings:
  - rule: invalid-input
    mistake: Prints the invalid-input message on standard error.
  - rule: wording
    mistake: Writes "You Win!" when the player has the higher hand.
    line: 62
  - rule: percentage
    mistake: Prints the percentage to two decimals.
    line: 29
