about: Plays by the rules but puts most messages in its own words, and says goodbye.
verdict: wrong-output
score: 93
findings:
- code: wrong-words
  rule: wording
  mistake: Rewords the card, hand, result and statistics lines.
  line: 11
  inputs: ''
- code: output-after-exit
  rule: exit
  mistake: Prints a farewell after option 4.
  line: 24
  inputs: '4'
