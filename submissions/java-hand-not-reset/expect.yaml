about: Each result clears the hand for itself and the dealer's win forgets to; one message has two marks.
verdict: wrong-output
findings:
  - rule: cards
    mistake: Carries the hand into the next game after the dealer wins on a hold.
    line: 30
  - rule: wording
    mistake: Writes "You win!!" when the dealer busts.
    line: 45
