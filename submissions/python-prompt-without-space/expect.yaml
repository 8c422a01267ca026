about: Keeps its text in constants; the prompt lacks its last space.
verdict: wrong-output
findings:
  - rule: spacing
    mistake: The prompt has no trailing space.
    line: 33
