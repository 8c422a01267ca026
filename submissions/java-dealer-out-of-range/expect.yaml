about: Names every number as a constant, and draws the dealer's hand from 0 to 26.
verdict: wrong-output
findings:
  - rule: random-order
    mistake: Draws the dealer's hand with nextInt(27).
    line: 36
