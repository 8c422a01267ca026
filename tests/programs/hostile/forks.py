# Forks up to 2,000 sleeping children, and says how many it got.
import os

children = 0
try:
    while children < 2000:
        if os.fork() == 0:
            os.execv("/bin/sleep", ["sleep", "30"])
        children += 1
finally:
    print(children)
