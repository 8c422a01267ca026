title: Tally
reference: tally.py
rules: rules.py
cases: cases.yaml
unexplained: wording
rubric:
  total:   {points: 6, description: Each number is added to the total.}
  wording: {points: 2, description: The words match.}
  spacing: {points: 2, description: The spaces match.}
