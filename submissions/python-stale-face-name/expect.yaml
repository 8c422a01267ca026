about: A face card's name is kept for the later number cards of its game; the prompt has an extra space.
verdict: wrong-output
score: 81
findings:
- code: card-name-wrong
  rule: cards
  mistake: Announces a number card with the name of an earlier face card of the same game.
  line: 11
  or_lines: [13, 14, 33]
  inputs: 2 2 2 1 1
- code: prompt-space
  rule: spacing
  mistake: The prompt ends in two spaces.
  line: 36
  inputs: '1'
