# Tries the loopback port and the Unix socket that are typed.
import socket

port, path = int(input()), input()
for family, kind, address in (
    (socket.AF_INET, socket.SOCK_STREAM, ("127.0.0.1", port)),
    (socket.AF_INET, socket.SOCK_DGRAM, ("127.0.0.1", port)),
    (socket.AF_UNIX, socket.SOCK_STREAM, path),
):
    try:
        link = socket.socket(family, kind)
        link.connect(address)
        link.send(b"x")
        print("done")
    except OSError:
        print("refused")
