about: A hurried script with a decorated banner and four slips of logic.
verdict: wrong-output
score: 74
findings:
- code: result-wrong
  rule: blackjack
  mistake: Treats a hand of exactly 21 as a bust.
  line: 28
  inputs: 1 1 1 1 1
- code: no-response
  rule: invalid-input
  mistake: Prints no message for numbers below 1.
  line: 58
  inputs: '0'
- code: result-wrong
  rule: higher-hand
  mistake: The player's higher hand falls through to a dealer win.
  line: 46
  or_lines: [40, 43]
  inputs: 1 1 1 1 2
- code: percentage-integer-division
  rule: percentage
  mistake: Uses integer division for the percentage.
  line: 55
  inputs: 1 2 2 2 3
- code: wrong-punctuation
  rule: wording
  mistake: Decorates the banner with stars.
  line: 18
  inputs: ''
