about: Option 3 adds to the list that it is walking, until memory runs out.
verdict: memory-limit
score: 90
findings:
- code: memory-limit
  rule: statistics
  mistake: Grows a list without end while counting the statistics.
  line: 22
  inputs: 2 3
