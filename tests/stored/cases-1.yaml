cases:
  - name: every-key
    description: Format 1, as a user would have stored it.
    inputs: [2, 010, 4]
    points: 2.5
    hidden: false
    advisory: false
  - inputs: 1 4
    hidden: true
