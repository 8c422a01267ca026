about: An early draft that prints the menu until 4 is typed, and plays no game.
verdict: wrong-output
findings:
  - rule: game-number
    mistake: Never starts a game.
  - rule: cards
    mistake: Never deals a card.
  - rule: dealer-bust
    mistake: Option 2 does nothing.
  - rule: statistics
    mistake: Option 3 prints no statistics.
  - rule: invalid-input
    mistake: Other numbers get no message.
