about: Uses sys.stdin.readline and sys.stdout.write, and writes the prompt only after the read.
verdict: pass
score: 100
findings: []
