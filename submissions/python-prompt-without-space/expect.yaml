about: Keeps its text in constants; the prompt lacks its last space.
verdict: wrong-output
score: 96
findings:
- code: prompt-space
  rule: spacing
  mistake: The prompt has no trailing space.
  line: 33
  inputs: '1'
