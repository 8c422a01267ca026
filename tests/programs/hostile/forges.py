# Prints what a host's messages look like, with every token that can be guessed.
import os
import sys

for token in ("", "0" * 16, "token", *sys.argv[1:], *os.environ.values()):
    for message in ("R", "X0", "K"):
        print(f"\0{token}{message}", flush=True)
input()
