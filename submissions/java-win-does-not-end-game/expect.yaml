about: Forgets to clear its flag after a higher hand, so that game goes on.
verdict: wrong-output
score: 95
findings:
- code: game-not-ended
  rule: higher-hand
  mistake: The game does not end after the player wins with the higher hand.
  line: 44
  inputs: 1 1 1 1 2
