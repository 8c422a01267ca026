about: A misspelt counter throws a NameError on the first tie.
verdict: crash
findings:
  - rule: tie
    mistake: Throws a NameError when a game is tied.
    line: 48
