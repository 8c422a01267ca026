about: The generator is pasted as a nested class; results are an enum and option 4 calls System.exit.
verdict: pass
score: 100
findings: []
