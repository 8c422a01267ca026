about: An unfinished draft with a missing colon.
verdict: build-error
findings: []
