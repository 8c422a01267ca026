about: A pasted generator is made again for each game, so every game deals the same cards.
verdict: wrong-output
score: 90
findings:
- code: generator-remade
  rule: random-order
  mistake: Makes a new generator at the start of each game.
  line: 25
  inputs: '2'
