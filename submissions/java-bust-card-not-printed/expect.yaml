about: Checks for a bust before it names the card; also adds ties to the dealer's count and says goodbye.
verdict: wrong-output
score: 72
findings:
- code: card-not-shown
  rule: cards
  mistake: Deals the card that busts the hand without announcing it.
  line: 11
  inputs: 2 2 1 1 1
- code: count-wrong
  rule: statistics
  mistake: Announces a tie but counts it as a dealer win.
  line: 57
  inputs: 2 2 2 2 1 1 2 3
- code: output-after-exit
  rule: exit
  mistake: Prints a farewell after option 4.
  line: 72
  inputs: '4'
