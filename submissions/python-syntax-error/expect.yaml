about: An unfinished draft with a missing colon.
verdict: build-error
score: 0
findings:
- code: build-error
  rule: build
  mistake: Does not compile.
  line: 12
  inputs: ''
