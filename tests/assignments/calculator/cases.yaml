cases:
  - {name: add, inputs: 1 2 3 0, rule: arithmetic}
  - {name: subtract, inputs: 2 5 3 0, rule: arithmetic}
  - {name: multiply, inputs: 3 20000 5000 0, rule: arithmetic}
  - {name: divide, inputs: 4 7 2 0, rule: arithmetic}
  - {name: average, inputs: 1 2 3 1 4 4 5 0, rule: average}
  - {name: secret, inputs: 3 1.5 8 1 9 8 1 1 1 5 0, rule: average, hidden: true}
  - {name: by-zero, inputs: 4 1 0 0, rule: errors}
  - {name: invalid, inputs: 9 0, rule: errors}
  - {name: exit, inputs: 0}
