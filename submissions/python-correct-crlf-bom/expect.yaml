about: Recursion in place of loops, saved with CRLF line ends and a UTF-8 byte order mark.
verdict: pass
score: 100
findings: []
