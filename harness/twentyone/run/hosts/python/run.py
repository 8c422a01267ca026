"""One run of the program: its keyboard, its screen and its draws."""

from __future__ import annotations

import _thread
import builtins
import io
import os
import sys
from time import monotonic

from . import probes
from .wire import frame, read_line, real_exit, real_read, replace, send, stack

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable
    from typing import Any

READ, HELD, NOT_HELD = frame("R"), frame("H1"), frame("H0")
STOP = b"\x04\n"
RECORDS_PER_TURN = 200
LONGEST_HOLD_SECONDS = 0.01  # The harness times each turn, so it must hear of slow ones.


class Device(io.RawIOBase):
    descriptor = 1
    closed = False  # Each print asks four times, and the inherited property is slow.

    def close(self) -> None:
        self.closed = True

    def fileno(self) -> int:
        return self.descriptor

    def isatty(self) -> bool:
        return True

    def writable(self) -> bool:
        return self.descriptor != 0


class Keyboard(Device):
    descriptor, name = 0, "<stdin>"

    def readable(self) -> bool:
        return True

    def readinto(self, buffer: Any) -> int:
        data = Run.current.read(len(buffer))
        buffer[: len(data)] = data
        return len(data)


class Screen(Device):
    name = "<stdout>"

    def write(self, data: Any) -> int:
        run = Run.current
        run.report((frame(f"P{stack()}") if run.trace else b"") + bytes(data))
        return len(data)


class Errors(Device):
    descriptor, name = 2, "<stderr>"

    def write(self, data: Any) -> int:
        Run.current.report(frame(f"E{bytes(data)[:30000].hex()} {stack()}"))
        return len(data)


class Batches(Device):
    """Marks what was held back, so that the harness can tell if other output overtook it."""

    name = "<stdout>"

    def write(self, data: Any) -> int:
        send(HELD + bytes(data) + NOT_HELD)
        return len(data)


class Streams:
    """The three standard ones. They belong to whichever run is current."""

    def __init__(self, holds_back: bool, trace: int) -> None:
        self.held = io.BufferedWriter(Batches(), 2**15) if holds_back else None
        screen = Screen() if trace or self.held is None else self.held
        keys = io.TextIOWrapper(io.BufferedReader(Keyboard()), "utf-8")
        out, errors = [
            io.TextIOWrapper(binary, "utf-8", "backslashreplace", "\n", write_through=True)
            for binary in (screen, Errors())
        ]
        self.in_sys = {"stdin": keys, "stdout": out, "stderr": errors}
        self.in_sys |= {"__stdin__": keys, "__stdout__": out, "__stderr__": errors}
        self.layers = [keys, out, errors, keys.buffer, keys.buffer.raw, screen, errors.buffer]
        self.layers += [self.held, self.held.raw] if self.held else []


class Run:
    current: Run
    usual_streams: Streams | None = None  # made before the fork, where that is cheaper
    stop = staticmethod(lambda: real_exit(0))  # when the inputs have run out

    def __init__(self, draws: int, trace: int, script: list[bytes] | None, reuse: int = 0) -> None:
        self.reuse, self.over, self.stops = reuse, False, 0  # See reuse.py.
        self.shares = False  # Whether the next run follows in this process, with no more checks.
        self.sampler = _thread.allocate_lock()  # held while its position is being reported
        self.draws = self.draw_state = draws
        self.trace = trace
        self.generators = self.turn = 0
        self.unread = b""
        self.records: list[bytes] = []
        self.script = script
        self.held: Any = None  # the buffer in which output is held back, if it is
        self.flushed = monotonic()
        self.streams: list[Any] = []  # the three standard ones, and what lies beneath them

    def open_streams(self) -> None:
        holds_back = self.script is not None
        usual = self.usual_streams if holds_back and not self.trace else None
        streams = usual or Streams(holds_back, self.trace)
        self.held, self.streams = streams.held, streams.layers
        vars(sys).update(streams.in_sys)

    def report(self, frames: bytes) -> None:
        """Tell the harness of the draws so far, and then `frames`."""
        if self.records:
            frames = b"".join(self.records) + frames
            self.records.clear()
        if self.held is None:
            send(frames)
        elif self.held.closed:
            Batches().write(frames)
        else:
            self.held.write(frames)

    def flush(self) -> None:
        self.flushed = monotonic()
        if self.held is not None and not self.held.closed:
            self.held.flush()

    def conclude(self, frames: bytes = b"") -> None:
        """Send all that is known of the run, which may be about to end."""
        self.report(probes.news() + frames)
        self.flush()

    def read(self, size: int) -> bytes:
        if self.over:
            self.stop()
        if not self.unread:
            if self.script is None:
                self.conclude(READ)
                self.unread = read_line()
            elif self.turn < len(self.script):
                self.report(READ)
                self.unread = self.script[self.turn] + b"\n"
                if monotonic() - self.flushed > LONGEST_HOLD_SECONDS:
                    self.flush()
            else:
                self.conclude(READ)
                self.unread = STOP
            if self.unread == STOP:
                self.stop()
            self.turn = probes.PROGRESS.turn = self.turn + 1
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


def keyboard_input(prompt: object = "", /) -> str:
    if prompt != "":
        sys.stdout.write(str(prompt))
    if sys.stdout is not sys.__stdout__:
        sys.stdout.flush()
    line = sys.stdin.readline()
    if not line:
        raise EOFError("EOF when reading a line")
    return str(line.removesuffix("\n"))


def install() -> None:
    real_open, real_system = open, os.system

    def keyboard_open(file: Any, mode: str = "r", *args: Any, **options: Any) -> Any:
        if file not in (0, "/dev/stdin", "/dev/fd/0") or "r" not in mode:
            return real_open(file, mode, *args, **options)
        keys = io.BufferedReader(Keyboard())
        return keys if "b" in mode else io.TextIOWrapper(keys, "utf-8")

    def system(command: Any) -> int:
        """Clearing the screen takes nothing from a transcript, and adds nothing."""
        clears = isinstance(command, str) and command.replace("||", " ").lower().split()
        return 0 if clears and {*clears} <= {"cls", "clear"} else real_system(command)

    def read(descriptor: int, size: int, /) -> bytes:
        return real_read(descriptor, size) if descriptor else Run.current.read(size)

    replace(builtins, input=keyboard_input, open=keyboard_open)
    replace(io, open=keyboard_open)
    replace(os, read=read, system=system)
    hooks: Any = type(sys)("twentyone_host")
    hooks.recorder = lambda: Run.current.recorder()
    sys.modules[hooks.__name__] = hooks
