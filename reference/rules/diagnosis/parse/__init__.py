"""From a turn's text to its facts. This is the only part of the diagnosis that guesses at words."""
