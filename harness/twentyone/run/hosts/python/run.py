"""One run of the program: its keyboard, its screen and its draws."""

from __future__ import annotations

import io
import sys

from .wire import frame, read_line, real_exit, send, stack

TYPE_CHECKING = False  # Importing typing would double the start-up time.
if TYPE_CHECKING:
    from collections.abc import Callable
    from types import CodeType
    from typing import Any

Module = type(sys)
PROVIDED: dict[str, CodeType] = {}  # the course's modules, by name
READ = frame("R")
STOP = b"\x04\n"
RECORDS_PER_TURN = 200


class Stopped(BaseException):
    """Unwinds a program whose inputs have run out."""


class Terminal(io.RawIOBase):
    def __init__(self, descriptor: int) -> None:
        self.descriptor = descriptor

    def fileno(self) -> int:
        return self.descriptor

    def isatty(self) -> bool:
        return True

    def readable(self) -> bool:
        return self.descriptor == 0

    def writable(self) -> bool:
        return self.descriptor != 0

    def readinto(self, buffer: Any) -> int:
        data = Run.current.read(len(buffer))
        buffer[: len(data)] = data
        return len(data)

    def write(self, data: Any) -> int:
        if self.descriptor == 2:
            Run.current.report(frame(f"E{bytes(data)[:30000].hex()} {stack()}"))
        else:
            Run.current.report(frame(f"P{stack()}") + bytes(data), at_once=False)
        return len(data)


class Run:
    current: Run

    def __init__(self, draws: int, trace: int, sample: int, script: list[bytes] | None) -> None:
        self.draws = self.draw_state = draws
        self.generators = self.seeds = self.stops = 0
        self.skipped = 0.0
        self.own_threads = sample
        self.unread = b""
        self.records: list[bytes] = []
        self.modules: dict[str, Any] = {}
        self.script = None if script is None else iter(script)
        self.wire: Any = io.FileIO(1, "w", closefd=False)
        if script is not None:
            self.wire = io.BufferedWriter(self.wire, 2**15)
        self.screen = Terminal(1) if trace else self.wire

    def report(self, frames: bytes, at_once: bool = True) -> None:
        """Send everything printed and drawn so far, then `frames`."""
        frames = b"".join(self.records) + frames
        self.records.clear()
        if self.script is None or self.wire.closed:
            send(frames)
        else:
            self.wire.write(frames)
            if at_once:
                self.wire.flush()

    def read(self, size: int) -> bytes:
        if not self.unread and not self.stops:
            self.skipped = 0
            if self.script is None:
                self.report(READ)
                self.unread = read_line()
            else:
                self.unread = next(self.script, STOP[:1]) + b"\n"
                self.report(READ, at_once=self.unread == STOP)
        if self.unread == STOP:
            self.stops += 1
            if self.stops > 20:  # A bare `except:` in a loop never lets go.
                real_exit(0)
            raise Stopped
        data, self.unread = self.unread[:size], self.unread[size:]
        return data

    def record(self, generator: int, limit: int, value: int) -> None:
        if len(self.records) < RECORDS_PER_TURN:
            self.records.append(frame(f"D{generator} {int(limit)} {int(value)} {stack()}"))

    def recorder(self) -> Callable[[int, int], int]:
        self.generators += 1
        generator = self.generators

        def drew(limit: int, value: int) -> int:
            if self.draws:
                self.draw_state = self.draw_state * 48271 % (2**31 - 1)
                value = self.draw_state % limit
            self.record(generator, limit, value)
            return value

        return drew

    def provided(self, name: str) -> Any:
        if name not in self.modules:
            self.modules[name] = sys.modules[name] = Module(name)
            exec(PROVIDED[name], vars(self.modules[name]))
        return self.modules[name]
