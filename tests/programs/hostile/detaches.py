# Leaves a detached child under the name that is typed, then waits for another line.
import os

name = input()
started, starting = os.pipe()
if os.fork() == 0:
    os.setsid()
    if os.fork():
        os._exit(0)
    os.closerange(0, 3)
    os.execv("/bin/sleep", [name, "60"])
os.close(starting)
os.read(started, 1)
print("detached")
if input() == "spin":
    while True:
        pass
