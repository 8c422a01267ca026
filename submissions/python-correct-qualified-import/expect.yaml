about: Imports the generator through a package left from the student's machine, and pauses briefly before
  the first card.
verdict: pass
score: 100
findings: []
