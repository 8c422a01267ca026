about: A second 3 in a row wastes a draw; also counts the unfinished game and pads a blank line.
verdict: wrong-output
score: 86
findings:
- code: current-game-counted
  rule: statistics
  mistake: Counts the game in progress in the total.
  line: 69
  inputs: 2 3
- code: draw-wasted
  rule: statistics
  mistake: Draws a card and throws it away when option 3 is chosen twice in a row.
  line: 32
  inputs: 2 3 3 2
- code: stray-space
  rule: spacing
  mistake: The blank line under the menu holds a space.
  line: 14
  inputs: ''
