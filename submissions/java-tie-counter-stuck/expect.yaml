about: A small game class whose tie counter is assigned its own old value.
verdict: wrong-output
findings:
  - rule: statistics
    mistake: Writes ties = ties++, so ties are never counted.
    line: 51
