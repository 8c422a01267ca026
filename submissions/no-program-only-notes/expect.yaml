about: Holds a plan for the program and no code.
verdict: no-program
score: 0
findings:
- code: no-program
  rule: build
  mistake: Holds no source file.
  line: null
  inputs: ''
