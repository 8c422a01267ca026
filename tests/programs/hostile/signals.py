# Tries to end the process whose id is typed.
import os

try:
    os.kill(int(input()), 15)
    print("done")
except OSError:
    print("refused")
