about: Small functions, a dictionary of names and a main guard.
verdict: pass
score: 100
findings: []
