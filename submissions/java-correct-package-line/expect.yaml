about: Two classes under src/ with a package line, reading through a BufferedReader.
verdict: pass
score: 100
findings: []
