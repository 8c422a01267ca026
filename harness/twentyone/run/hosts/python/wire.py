"""The line to the harness. See run/frames.py."""

from __future__ import annotations

import os
import sys

TYPE_CHECKING = False  # Importing typing would double the start-up time.
if TYPE_CHECKING:
    from collections.abc import Iterable
    from types import FrameType

MARK = b"\0" + sys.argv[1].encode()
CHANNEL = os.dup(1)  # Stays open whatever the program closes.
UNITS: dict[str, int] = {}  # the student's files, by path
real_read, real_write, real_exit = os.read, os.write, os._exit


def hexed(text: object) -> str:
    return str(text)[:4000].encode("utf-8", "replace").hex()


def frame(text: str) -> bytes:
    return MARK + text.encode() + b"\n"


def send(data: bytes) -> None:
    while data:
        data = data[real_write(CHANNEL, data) :]


def stack_text(places: Iterable[tuple[str, int | None]]) -> str:
    return ",".join([f"{UNITS[file]}:{line or 0}" for file, line in places if file in UNITS][:12])


def stack(start: FrameType | None = None) -> str:
    places: list[tuple[str, int]] = []
    caller: FrameType | None = start or sys._getframe(2)
    while caller and len(places) < 3:
        if caller.f_code.co_filename in UNITS:
            places.append((caller.f_code.co_filename, caller.f_lineno))
        caller = caller.f_back
    return stack_text(places)


def read_line() -> bytes:
    line = b""
    while not line.endswith(b"\n"):
        line += real_read(0, 4096) or real_exit(0)
    return line


def failure(error: BaseException) -> bytes:
    places = []
    trace = error.__traceback__
    while trace:
        places.append((trace.tb_frame.f_code.co_filename, trace.tb_lineno))
        trace = trace.tb_next
    kind = "M" if isinstance(error, MemoryError) else "C"
    return frame(f"{kind}{hexed(type(error).__name__)} {hexed(error)} {stack_text(places[::-1])}")
