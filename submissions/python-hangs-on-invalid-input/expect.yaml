about: The loop that checks the input never reads again, so an invalid number spins for ever.
verdict: timeout
score: 95
findings:
- code: hang
  rule: invalid-input
  mistake: Loops for ever, without printing, after invalid input.
  line: 11
  or_lines: [13, 14]
  inputs: '0'
