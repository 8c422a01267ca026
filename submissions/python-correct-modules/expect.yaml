about: Three modules and a test script, in a folder with spaces in its name.
verdict: pass
score: 100
findings: []
