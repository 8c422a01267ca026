about: An LMS added -1 to the file name; a comment holds a Windows-1252 apostrophe. Recursion in place
  of loops.
verdict: pass
score: 100
findings: []
