about: Plays by the rules but puts most messages in its own words, and says goodbye.
verdict: wrong-output
score: 93
findings:
- code: wrong-words
  rule: wording
  mistake: Rewords the card's line.
  line: 11
  inputs: ''
- code: wrong-words
  rule: wording
  mistake: Rewords the hand's line.
  line: 12
  inputs: ''
- code: wrong-words
  rule: wording
  mistake: Rewords the prompt.
  line: 22
  inputs: ''
- code: wrong-words
  rule: wording
  mistake: Rewords the message for invalid input.
  line: 28
  inputs: '0'
- code: wrong-words
  rule: wording
  mistake: Shortens the lines for the player's and the dealer's wins.
  line: 31
  inputs: '2 3'
- code: wrong-words
  rule: wording
  mistake: Rewords the line for ties.
  line: 33
  inputs: '2 3'
- code: wrong-words
  rule: wording
  mistake: Rewords the line for games played.
  line: 34
  inputs: '2 3'
- code: wrong-words
  rule: wording
  mistake: Rewords the line for the percentage.
  line: 35
  inputs: '2 3'
- code: wrong-words
  rule: wording
  mistake: Rewords the dealer's hand.
  line: 38
  inputs: '2'
- code: wrong-words
  rule: wording
  mistake: Rewords the tie.
  line: 42
  inputs: '2 2 2 2 1 1 2'
- code: wrong-words
  rule: wording
  mistake: Rewords the dealer's win.
  line: 45
  inputs: '2'
- code: wrong-words
  rule: wording
  mistake: Rewords the player's win.
  line: 48
  inputs: '1 2 2'
- code: wrong-words
  rule: wording
  mistake: Rewords the bust.
  line: 54
  inputs: '2 2 1 1 1'
- code: wrong-words
  rule: wording
  mistake: Rewords the blackjack.
  line: 58
  inputs: '1 1 1 1 1'
- code: output-after-exit
  rule: exit
  mistake: Prints a farewell after option 4.
  line: 24
  inputs: '4'
