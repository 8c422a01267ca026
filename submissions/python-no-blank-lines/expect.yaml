about: Prints no blank lines, corrects the grammar of ACE and rounds the percentage to a whole number.
verdict: wrong-output
score: 87
findings:
- code: percentage-whole-number
  rule: percentage
  mistake: Rounds the percentage to a whole number.
  line: 35
  inputs: 1 2 2 2 3
- code: blank-line-missing
  rule: spacing
  mistake: Prints none of the blank lines.
  line: 16
  inputs: ''
- code: wrong-words
  rule: wording
  mistake: Says "an ACE" for "a ACE".
  line: 5
  inputs: 1 2
