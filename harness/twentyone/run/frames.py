"""The host's messages, which travel among the program's own output and so keep their order.

A frame is a NUL, a token that is new for each host, a letter, fields and a line feed. Texts are
hexadecimal; a stack is `unit:line,...`, where a unit is the index of a source file.

    K  ready for an order (see host.py)            R  about to block on a read
    D  generator limit value stack: a draw         P  stack: who prints what follows
    E  text stack: standard error                  W  stack: where the program is now
    C  kind message stack: a crash                 M  the same, for lack of memory
    X  status: the program ended                   B  unit line column text: a compile error
    O  unit name base64: a compiled class          Q  condition:outcome:distance:turn ...
    Y  status: its process ended, without an X     H  1 or 0: what follows was held back, or not

A probed run sends Q before it ends, crashes or makes the read that has no input. The latest counts.

Printing cannot make a frame without the token. A program that digs the token out of its host can
claim only what it could have done anyway, since the expected output never enters the sandbox.
"""

from collections.abc import Sequence
from typing import NamedTuple

from twentyone.model import Place, Stack

STOP = b"\x04\n"  # Answers a read when the inputs have run out.
LONGEST_FRAME = 2**21


class Frame(NamedTuple):
    kind: str  # empty for the program's own output
    body: bytes


class FrameReader:
    """Splits a byte stream into output and frames, however it was chunked."""

    def __init__(self, token: str) -> None:
        self._mark = b"\0" + token.encode()
        self._held = b""

    def feed(self, data: bytes) -> list[Frame]:
        output, *pieces = (self._held + data).split(self._mark)
        self._held = b""
        frames = []
        for position, piece in enumerate(pieces, 1):
            if output:
                frames.append(Frame("", output))
            message, complete, output = piece.partition(b"\n")
            if complete:
                frames.append(Frame(chr(message[0]) if message else "?", message[1:]))
            elif position == len(pieces) and len(piece) < LONGEST_FRAME:
                self._held = self._mark + piece
            else:
                output = piece
        start = output.rfind(b"\0", -len(self._mark))
        if start >= 0 and not self._held and self._mark.startswith(output[start:]):
            output, self._held = output[:start], output[start:]
        if output:
            frames.append(Frame("", output))
        return frames

    def finish(self) -> list[Frame]:
        """Output that only looked like the start of a frame."""
        held, self._held = self._held, b""
        return [Frame("", held)] if held and not held.startswith(self._mark) else []


def read_text(field: bytes) -> str:
    return bytes.fromhex(field.decode("ascii")).decode("utf-8", "replace")


def read_stack(field: bytes, files: Sequence[str]) -> Stack:
    places = (place.split(b":") for place in field.split(b",")[:12] if place)
    return tuple([Place(files[int(unit)], int(line)) for unit, line in places])
