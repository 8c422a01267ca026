about: Writes while for if on option 3, so the statistics print without end.
verdict: output-limit
findings:
  - rule: statistics
    mistake: Prints the statistics in an endless loop.
