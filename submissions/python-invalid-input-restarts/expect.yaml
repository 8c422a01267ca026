about: Invalid input abandons the hand; a tie goes to the dealer and a debug line is left in the statistics.
verdict: wrong-output
findings:
  - rule: invalid-input
    mistake: Starts the game again with a new card after invalid input.
  - rule: tie
    mistake: Announces and counts a tie as a dealer win.
    line: 49
  - rule: statistics
    mistake: Prints a debug line before the statistics.
    line: 54
