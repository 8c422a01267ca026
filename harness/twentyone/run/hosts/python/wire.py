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
SCRATCH = os.getcwd()
UNITS: dict[str, int] = {}  # the student's files, by path
real_read, real_write, real_exit, get_frame = os.read, os.write, os._exit, sys._getframe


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
    places: list[str] = []
    caller: FrameType | None = start or get_frame(1)
    while caller and len(places) < 3:
        unit = UNITS.get(caller.f_code.co_filename)
        if unit is not None:
            places.append(f"{unit}:{caller.f_lineno or 0}")
        caller = caller.f_back
    return ",".join(places)


def student_called() -> bool:
    """Whether the hook that asks was called from one of the student's files."""
    caller = get_frame(1).f_back
    return caller is not None and caller.f_code.co_filename in UNITS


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
    message = str(error).replace(SCRATCH, "")  # Its name is new each time.
    return frame(f"{kind}{hexed(type(error).__name__)} {hexed(message)} {stack_text(places[::-1])}")


def replace(module: object, **hooks: object) -> None:
    """Stand in for built-in functions, which do not become methods when a class holds them."""
    for name, hook in hooks.items():
        if hasattr(module, name):
            setattr(module, name, staticmethod(hook))  # type: ignore[arg-type]
