about: Makes a new Scanner for every read; its path has a space and a directory named Blackjack.java.
verdict: pass
score: 100
findings: []
