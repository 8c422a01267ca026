# Tries to read each path that is typed.
while True:
    try:
        open(input(), "rb").read(1)
        print("done")
    except OSError:
        print("refused")
