about: The loop that checks the input never reads again, so an invalid number spins for ever.
verdict: timeout
findings:
  - rule: invalid-input
    mistake: Loops for ever, without printing, after invalid input.
