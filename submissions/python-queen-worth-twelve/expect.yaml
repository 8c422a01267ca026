about: Separate code for the first card misses the QUEEN; also two decimals and a farewell.
verdict: wrong-output
score: 77
findings:
- code: card-value-wrong
  rule: cards
  mistake: A QUEEN is worth 12 as the first card of a game.
  line: 29
  inputs: 2 2 2 2 2 2 2 2 2 2 2 2 2
- code: percentage-two-decimals
  rule: percentage
  mistake: Prints the percentage to two decimals.
  line: 63
  inputs: 2 3
- code: output-after-exit
  rule: exit
  mistake: Prints a farewell after option 4.
  line: 65
  inputs: '4'
