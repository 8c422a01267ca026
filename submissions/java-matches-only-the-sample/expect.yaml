about: Matches the sample run exactly, and has four faults that the sample never reaches.
verdict: wrong-output
findings:
  - rule: statistics
    mistake: Option 3 decrements the game counter, so game numbers repeat and the total drifts.
  - rule: higher-hand
    mistake: Has no branch for the player's higher hand, so no result is printed and no win counted.
  - rule: percentage
    mistake: Uses integer division for the percentage.
    line: 85
  - rule: wording
    mistake: Writes "Jack" for "JACK".
    line: 42
