"""The host's messages, which travel among the program's own output and so keep their order.

A frame is a NUL, a token that is new for each host, a letter, fields and a line feed. Texts are
hexadecimal; a stack is `unit:line,...`, where a unit is the index of a source file.

    K  ready for an order (see host.py)            R  about to block on a read
    D  generator limit value stack: a draw         P  stack: who prints what follows
    E  text stack: standard error                  W  stack: where the program is now
    C  kind message stack: a crash                 M  the same, for lack of memory
    X  status: the program ended                   B  unit line column text: a compile error
    O  what building found, such as a class        Q  condition:outcome:distance:turn ...
    Y  status: its process ended, without an X     H  1 or 0: what follows was held back, or not

A probed run sends Q before it ends, crashes or makes the read that has no input. The latest counts.

Printing cannot make a frame without the token. A program that digs the token out of its host can
claim only what it could have done anyway, since the expected output never enters the sandbox.
"""

import functools
import re
from collections.abc import Sequence
from typing import NamedTuple

from twentyone.model import Place, Stack

STOP = "\x04"  # Answers a read when the inputs have run out. As an order, it ends the process.
LONGEST_FRAME = 2**21
LONGEST_FAMILIAR = 512


class Frame(NamedTuple):
    kind: str  # empty for the program's own output
    body: bytes


class Framing:
    """Tells one host's frames from the output around them."""

    def __init__(self, token: str) -> None:
        self._mark = b"\0" + token.encode()
        beginnings = "|".join(token[:length] for length in range(len(token)))
        unfinished = rf"\0(?:{beginnings}|{token}[^\0\n]{{0,{LONGEST_FRAME}}})\Z"
        # What to expect: all the output and frames that have come, short of an unfinished frame.
        # One match for each frame would cost more than playing the game does.
        frame = rf"\0{token}[^\0\n]*\n"
        self.whole = re.compile(rf"\A(?:{frame}|[^\0]+|(?!{unfinished})\0)+".encode())

    def split(self, data: bytes) -> list[Frame]:
        """A frame that the host never finished is dropped, as far as the next NUL."""
        output, *pieces = data.split(self._mark)
        frames = [Frame("", output)] if output else []
        for piece in pieces:
            frames += _familiar(piece) if len(piece) < LONGEST_FAMILIAR else _frames_in(piece)
        return frames


def _frames_in(piece: bytes) -> tuple[Frame, ...]:
    """A frame from its letter on, and the output after it."""
    message, complete, output = piece.partition(b"\n")
    if not complete or b"\0" in message:
        output = b"".join(piece.partition(b"\0")[1:])
        return (Frame("", output),) if output else ()
    frame = Frame(chr(message[0]) if message else "?", message[1:])
    return (frame, Frame("", output)) if output else (frame,)


_familiar = functools.lru_cache(4096)(_frames_in)  # Most turns were seen in an earlier run.


def read_text(field: bytes) -> str:
    return bytes.fromhex(field.decode("ascii")).decode("utf-8", "replace")


def read_stack(field: bytes, files: Sequence[str]) -> Stack:
    places = (place.split(b":") for place in field.split(b",")[:12] if place)
    return tuple([Place(files[int(unit)], int(line)) for unit, line in places])
