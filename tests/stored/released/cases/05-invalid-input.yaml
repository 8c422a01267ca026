cases:
  - name: invalid-zero-and-five
    description: The numbers next to the menu's are refused, and the same hand goes on.
    inputs: 0 1 5 2 5 1 0 2 0 3 4

  - name: invalid-negative-and-large
    description: So are numbers far from them, several in a row.
    inputs: -1 99 1 -4 11 2 1000000 3 -2 4
