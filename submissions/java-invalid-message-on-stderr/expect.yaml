about: Sends the invalid-input message to standard error; also You Win! and two decimals.
verdict: wrong-output
score: 91
findings:
- code: percentage-two-decimals
  rule: percentage
  mistake: Prints the percentage to two decimals.
  line: 29
  inputs: 2 3
- code: message-on-stderr
  rule: wording
  mistake: Prints the invalid-input message on standard error.
  line: 20
  inputs: '0'
- code: wrong-case
  rule: wording
  mistake: Writes "You Win!" when the player has the higher hand.
  line: 62
  inputs: 1 1 1 1 2
