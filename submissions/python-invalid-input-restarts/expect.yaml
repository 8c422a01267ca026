about: Invalid input abandons the hand; a tie goes to the dealer and a debug line is left in the statistics.
verdict: wrong-output
score: 86
findings:
- code: extra-line
  rule: wording
  mistake: Prints a debug line before the statistics.
  line: 54
  inputs: 2 3
- code: invalid-input-changes-game
  rule: invalid-input
  mistake: Starts the game again with a new card after invalid input.
  line: 62
  or_lines: [63]
  inputs: '0'
- code: result-wrong
  rule: tie
  mistake: Announces and counts a tie as a dealer win.
  line: 47
  inputs: 2 2 2 2 1 1 2
