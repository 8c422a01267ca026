about: The card branches are copied for hits, and the copy forgets to add a JACK.
verdict: wrong-output
findings:
  - rule: cards
    mistake: A JACK adds nothing to the hand on a hit.
    line: 55
