about: The card branches are copied for hits, and the copy forgets to add a JACK.
verdict: wrong-output
score: 85
findings:
- code: card-value-wrong
  rule: cards
  mistake: A JACK adds nothing to the hand on a hit.
  line: 48
  inputs: 2 2 2 2 2 2 2 2 2 2 2 2 2 2 2 2 2 1
