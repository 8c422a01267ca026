cases:
  - name: sample
    description: The input of the course's sample output.
    inputs: 1 1 1 2 1 1 1 1 2 1 1 1 2 1 1 6 3 4
