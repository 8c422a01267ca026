about: Forgets to clear its flag after a higher hand, so that game goes on.
verdict: wrong-output
findings:
  - rule: higher-hand
    mistake: The game does not end after the player wins with the higher hand.
