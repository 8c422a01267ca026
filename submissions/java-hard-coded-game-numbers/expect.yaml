about: Has banners for only as many games as the sample plays, and one blank line in the wrong place.
verdict: wrong-output
score: 91
findings:
- code: game-number-wrong
  rule: game-number
  mistake: Game numbers are hard-coded and stop at 6.
  line: 18
  inputs: 2 2 2 2 2 2
- code: blank-line-extra
  rule: spacing
  mistake: Prints the blank line between the two hands in place of after them.
  line: 36
  inputs: '2'
