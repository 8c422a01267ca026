cases:
  - name: blackjack
    description: A hit to 20 goes on, a hit to 21 wins, and the next game is played.
    inputs: 1 1 1 1 1 3 1 2 3 4

  - name: bust
    description: Going over 21 loses, and no dealer's hand is drawn.
    inputs: 2 2 1 1 1 3 1 2 3 4

  - name: bust-at-22
    description: 22 is already too many.
    inputs: 2 2 2 2 2 1 1 1 1 1 3 4

  - name: higher-hand
    description: Holding on 20 beats a dealer who has not bust.
    inputs: 1 1 1 1 2 3 1 2 3 4

  - name: win-by-one
    description: One more than the dealer is enough.
    inputs: 2 2 2 1 2 3 4

  - name: loss-by-one
    description: One less than the dealer loses.
    inputs: 2 2 2 2 2 1 1 1 2 3 4

  - name: tie
    description: Equal hands are a tie, and play goes on.
    inputs: 2 2 2 2 1 1 2 3 1 2 3 4

  - name: dealer-has-21
    description: A dealer with exactly 21 has not bust.
    inputs: 1 2 2 2 2 2 3 2 2 4

  - name: dealer-has-22
    description: A dealer with 22 has bust. On the way, a QUEEN and a 9 are first cards.
    inputs: 2 2 2 2 2 2 2 2 2 2 2 2 2 2 2 2 2 2 2 3 2 2 4

  - name: dealer-has-16
    description: The dealer's lowest hand.
    inputs: 2 2 2 2 2 2 2 2 2 2 2 2 2 2 2 2 2 2 2 2 2 2 2 2 2 2 2 3 4
