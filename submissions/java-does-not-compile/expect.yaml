about: An unfinished draft that uses a variable outside its block.
verdict: build-error
findings: []
