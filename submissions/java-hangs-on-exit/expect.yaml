about: Option 4 leaves only the inner loop, and the outer one then spins for ever.
verdict: timeout
findings:
  - rule: exit
    mistake: Loops for ever, without printing, after option 4.
