about: Right with the course's generator; the copy beside it was edited to use java.util.Random.
verdict: pass
score: 100
findings: []
