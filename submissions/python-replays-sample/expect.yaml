about: Prints the screens of the sample run in order, whatever is typed, and never draws a number.
verdict: wrong-output
findings:
  - rule: random-order
    mistake: Replays the sample's cards and results in place of drawing from P1Random.
