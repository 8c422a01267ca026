about: A misspelt counter throws a NameError on the first tie.
verdict: crash
score: 95
findings:
- code: crash
  rule: tie
  mistake: Throws a NameError when a game is tied.
  line: 48
  inputs: 2 2 2 2 1 1 2
