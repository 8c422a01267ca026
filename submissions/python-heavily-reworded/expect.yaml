about: Plays by the rules but puts most messages in its own words, and says goodbye.
verdict: wrong-output
findings:
  - rule: wording
    mistake: Rewords the card, hand, result and statistics lines.
  - rule: exit
    mistake: Prints a farewell after option 4.
    line: 24
