about: Has banners for only as many games as the sample plays, and one blank line in the wrong place.
verdict: wrong-output
findings:
  - rule: game-number
    mistake: Game numbers are hard-coded and stop at 6.
    line: 18
  - rule: spacing
    mistake: Prints the blank line between the two hands in place of after them.
