cases:
  - name: exit-at-once
    description: Option 4 as the very first input.
    inputs: 4

  - name: exit-mid-game
    description: Option 4 with a game unfinished.
    inputs: 1 1 4

  - name: exit-after-a-result
    description: Option 4 as a new game starts.
    inputs: 2 4
