cases:
  - name: statistics-twice
    description: Asking twice changes nothing, then or later.
    inputs: 2 3 3 2 3 3 1 2 3 4

  - name: percentage-rounds-up
    description: Two wins of three are 66.7%.
    inputs: 1 2 2 2 3 4

  - name: percentage-rounds-down
    description: One win of three is 33.3%.
    inputs: 2 2 1 2 3 4

  - name: percentage-with-a-tie
    description: A tie is a game played, so it lowers the percentage.
    inputs: 1 2 2 1 1 1 1 2 3 4

  - name: percentage-none-won
    description: No wins are 0.0%.
    inputs: 2 3 4

  - name: percentage-all-won
    description: Only wins are 100.0%.
    inputs: 1 1 1 2 3 4

  - name: percentage-halfway
    description: Five wins of sixteen may be 31.2% or 31.3%.
    inputs: 2 2 2 1 1 2 2 2 2 2 2 2 2 2 2 2 2 3 4

  - name: statistics-before-any-game
    description: The handout leaves this open, so it costs no points.
    inputs: 3 4
    advisory: true
