about: An unfinished draft that uses a variable outside its block.
verdict: build-error
score: 0
findings:
- code: build-error
  rule: build
  mistake: Does not compile.
  line: 17
  inputs: ''
