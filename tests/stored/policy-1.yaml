format: 1
points: {spacing: 2}
scoring: rules
whitespace: ignore
accept:
  - {expected: a ACE, also: an ACE}
waive: {wrong-case: The slides had it.}
late: {due: "2027-03-01 23:59-05:00", percent_per_day: 10, max_percent: 50, grace_minutes: 5}
generated_games: 2
