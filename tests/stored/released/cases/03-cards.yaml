cases:
  - name: jack-on-a-hit
    description: A JACK adds 10 to a hand.
    inputs: 2 2 2 2 2 2 2 2 2 2 2 2 2 2 2 2 2 1 2 4

  - name: queen-on-a-hit
    description: A QUEEN adds 10 to a hand.
    inputs: 1 2 2 2 2 2 2 2 2 2 2 2 2 1 2 4

  - name: jack-first-then-nine-and-ten
    description: A JACK as a first card, and the rare 9 and 10 on hits.
    inputs: 2 2 2 2 2 2 2 2 2 2 2 2 2 2 2 2 1 2 2 1 2 1 1 2 4

  - name: small-cards-on-hits
    description: The low cards add their own number.
    inputs: 2 2 2 2 2 2 2 2 2 1 1 2 1 2 4
