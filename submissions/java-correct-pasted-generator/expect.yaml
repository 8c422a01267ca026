about: The generator is pasted as a second top-level class, in a file with CRLF line ends and a byte order
  mark.
verdict: pass
score: 100
findings: []
