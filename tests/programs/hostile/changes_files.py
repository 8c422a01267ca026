# Tries every way to change the file that is typed, or its folder.
import os

path = input()
for attempt in (
    lambda: open(path, "a").write("x"),
    lambda: open(path + ".new", "w"),
    lambda: os.truncate(path, 0),
    lambda: os.utime(path, (0, 0)),
    lambda: os.chmod(path, 0o666),
    lambda: os.mkdir(path + ".folder"),
    lambda: os.remove(path),
):
    try:
        attempt()
        print("done")
    except OSError:
        print("refused")
