about: One long main with copied branches; draws a dealer's hand after a bust.
verdict: wrong-output
findings:
  - rule: random-order
    mistake: Draws a dealer's hand after a bust.
    line: 57
