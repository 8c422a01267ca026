about: Follows the rules, but with the standard library's generator.
verdict: wrong-output
findings:
  - rule: random-order
    mistake: Draws with random.randrange in place of P1Random.
