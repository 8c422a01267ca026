about: Keeps its state in a dictionary; a dealer on 21 loses, and the menu and bust message are off.
verdict: wrong-output
findings:
  - rule: dealer-wins
    mistake: Treats a dealer's 21 as a bust.
    line: 23
  - rule: wording
    mistake: Ends the bust message with a sad face in place of the full stop.
    line: 15
  - rule: spacing
    mistake: Puts two spaces after each menu number.
    line: 46
