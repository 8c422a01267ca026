about: Checks for a bust before it names the card; also adds ties to the dealer's count and says goodbye.
verdict: wrong-output
findings:
  - rule: cards
    mistake: Deals the card that busts the hand without announcing it.
  - rule: statistics
    mistake: Announces a tie but counts it as a dealer win.
    line: 61
  - rule: exit
    mistake: Prints a farewell after option 4.
    line: 72
