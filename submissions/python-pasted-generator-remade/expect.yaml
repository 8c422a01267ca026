about: A pasted generator is made again for each game, so every game deals the same cards.
verdict: wrong-output
findings:
  - rule: random-order
    mistake: Makes a new generator at the start of each game.
