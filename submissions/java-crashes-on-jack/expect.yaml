about: A JACK indexes one place before its table of face names; the percentage uses integer division.
verdict: crash
score: 80
findings:
- code: crash
  rule: cards
  mistake: Throws ArrayIndexOutOfBoundsException when a JACK is dealt.
  line: 9
  inputs: 2 2 2 2 2 2 2 2 2 2 2 2 2 2 2 2 2 1
- code: percentage-integer-division
  rule: percentage
  mistake: Uses integer division for the percentage.
  line: 35
  inputs: 1 2 2 2 3
