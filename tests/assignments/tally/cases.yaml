cases:
  - {name: positive, inputs: 3 4 5 0}
  - {name: mixed, inputs: 7 2 -4 1 0}
