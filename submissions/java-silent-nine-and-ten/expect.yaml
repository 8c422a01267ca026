about: One case per card with two left out; also a println prompt and a whole-number percentage.
verdict: wrong-output
score: 76
findings:
- code: card-not-shown
  rule: cards
  mistake: Never announces a 9 or a 10.
  line: 28
  inputs: 2 2 2 2 2 2 2 2 2 2 2 2 2 2 2 2 2 2 2
- code: percentage-whole-number
  rule: percentage
  mistake: Rounds the percentage to a whole number.
  line: 49
  inputs: 1 2 2 2 3
- code: prompt-ends-line
  rule: spacing
  mistake: Prints the prompt with println.
  line: 31
  inputs: '1'
