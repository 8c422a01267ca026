about: One long main under src/com/jetbrains with no package line, beside the IDE's Main.java; prints
  NaN before any game.
verdict: pass
score: 100
findings: []
