about: Option 3 adds to the list that it is walking, until memory runs out.
verdict: memory-limit
score: 85
findings:
- code: memory-limit
  rule: statistics
  mistake: Grows a list without end while counting the statistics.
  line: 18
  inputs: 2 3
