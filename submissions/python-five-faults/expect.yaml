about: A hurried script with a decorated banner and four slips of logic.
verdict: wrong-output
findings:
  - rule: wording
    mistake: Decorates the banner with stars.
    line: 18
  - rule: blackjack
    mistake: Treats a hand of exactly 21 as a bust.
    line: 29
  - rule: higher-hand
    mistake: The player's higher hand falls through to a dealer win.
    line: 47
  - rule: percentage
    mistake: Uses integer division for the percentage.
    line: 55
  - rule: invalid-input
    mistake: Prints no message for numbers below 1.
