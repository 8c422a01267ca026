about: Holds a plan for the program and no code.
verdict: no-program
findings: []
