about: Option 3 adds to the list that it is walking, until memory runs out.
verdict: memory-limit
findings:
  - rule: statistics
    mistake: Grows a list without end while counting the statistics.
