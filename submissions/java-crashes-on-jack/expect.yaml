about: A JACK indexes one place before its table of face names; the percentage uses integer division.
verdict: crash
findings:
  - rule: cards
    mistake: Throws ArrayIndexOutOfBoundsException when a JACK is dealt.
    line: 9
  - rule: percentage
    mistake: Uses integer division for the percentage.
    line: 35
