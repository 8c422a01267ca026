about: Builds each screen in a StringBuilder and draws from java.util.Random.
verdict: wrong-output
findings:
  - rule: random-order
    mistake: Draws from java.util.Random in place of P1Random.
