about: An early draft that prints the menu until 4 is typed, and plays no game.
verdict: wrong-output
score: 8
findings:
- code: input-ignored
  rule: cards
  mistake: Prints the same whatever is typed.
  line: 3
  inputs: '1'
