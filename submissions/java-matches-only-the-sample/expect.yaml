about: Matches the sample run exactly, and has four faults that the sample never reaches.
verdict: wrong-output
score: 76
findings:
- code: statistics-change-game
  rule: statistics
  mistake: Option 3 decrements the game counter, so game numbers repeat and the total drifts.
  line: 76
  inputs: 2 3 3
- code: result-missing
  rule: higher-hand
  mistake: Has no branch for the player's higher hand, so no result is printed and no win counted.
  line: 60
  or_lines: [64, 68]
  inputs: 1 1 1 1 2
- code: percentage-integer-division
  rule: percentage
  mistake: Uses integer division for the percentage.
  line: 79
  inputs: 1 2 2 2 3
- code: wrong-case
  rule: wording
  mistake: Writes "Jack" for "JACK".
  line: 38
  inputs: 2 2 2 2 2 2 2 2 2 2 2 2 2 2 2 2 2 1
