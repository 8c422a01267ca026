about: Prints no blank lines, corrects the grammar of ACE and rounds the percentage to a whole number.
verdict: wrong-output
findings:
  - rule: spacing
    mistake: Prints none of the blank lines.
  - rule: wording
    mistake: Says "an ACE" for "a ACE".
    line: 5
  - rule: percentage
    mistake: Rounds the percentage to a whole number.
    line: 35
