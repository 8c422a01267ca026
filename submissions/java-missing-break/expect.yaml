about: A switch over the result lacks one break, so a higher hand prints two results.
verdict: wrong-output
score: 95
findings:
- code: two-results
  rule: higher-hand
  mistake: Falls through from the player's win to the dealer's, printing and counting both.
  line: 64
  inputs: 1 1 1 1 2
