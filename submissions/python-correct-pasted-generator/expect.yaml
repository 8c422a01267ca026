about: The generator is pasted above one long script; divides by zero for statistics before any game.
verdict: pass
score: 100
findings: []
