about: Keeps its state in a dictionary; a dealer on 21 loses, and the menu and bust message are off.
verdict: wrong-output
score: 87
findings:
- code: result-wrong
  rule: dealer-wins
  mistake: Treats a dealer's 21 as a bust.
  line: 22
  inputs: 1 2 2 2 2 2
- code: wrong-spaces
  rule: spacing
  mistake: Puts two spaces after each menu number.
  line: 46
  inputs: ''
- code: wrong-punctuation
  rule: wording
  mistake: Ends the bust message with a sad face in place of the full stop.
  line: 15
  inputs: 2 2 1 1 1
