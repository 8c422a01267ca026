about: Each result clears the hand for itself and the dealer's win forgets to; one message has two marks.
verdict: wrong-output
score: 81
findings:
- code: hand-not-reset
  rule: cards
  mistake: Carries the hand into the next game after the dealer wins on a hold.
  line: 54
  or_lines: [53]
  inputs: '2'
- code: wrong-punctuation
  rule: wording
  mistake: Writes "You win!!" when the dealer busts.
  line: 45
  inputs: 1 2 2
