about: One case per card with two left out; also a println prompt and a whole-number percentage.
verdict: wrong-output
findings:
  - rule: cards
    mistake: Never announces a 9 or a 10.
  - rule: spacing
    mistake: Prints the prompt with println.
    line: 31
  - rule: percentage
    mistake: Rounds the percentage to a whole number.
    line: 54
