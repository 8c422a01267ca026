about: Writes while for if on option 3, so the statistics print without end.
verdict: output-limit
score: 90
findings:
- code: output-limit
  rule: statistics
  mistake: Prints the statistics in an endless loop.
  line: 51
  inputs: 2 3
