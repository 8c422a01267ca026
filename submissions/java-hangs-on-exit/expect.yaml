about: Option 4 leaves only the inner loop, and the outer one then spins for ever.
verdict: timeout
score: 97
findings:
- code: hang
  rule: exit
  mistake: Loops for ever, without printing, after option 4.
  line: 11
  or_lines: [12]
  inputs: '4'
