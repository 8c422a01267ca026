about: Global variables; option 3 takes one from the game counter and never puts it back.
verdict: wrong-output
score: 90
findings:
- code: statistics-change-game
  rule: statistics
  mistake: Option 3 decrements the game counter, so game numbers repeat and the total drifts.
  line: 65
  inputs: 2 3 3
