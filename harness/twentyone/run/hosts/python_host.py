"""Runs a Python submission and reports its reads, draws and ending. See run/frames.py.

Arguments: the frame token, and the folder that holds `program` and `source/`.
"""

from __future__ import annotations

import _thread
import builtins
import io
import marshal
import os
import sys
import time

TYPE_CHECKING = False  # Importing typing would double the start-up time.
if TYPE_CHECKING:
    from collections.abc import Callable, Iterable
    from types import CodeType, FrameType
    from typing import Any

Module = type(sys)
MARK = b"\0" + sys.argv[1].encode() if __name__ == "__main__" else b""
STOP = b"\x04\n"
SKIPPED_PAUSE_SECONDS = 30
RECORDS_PER_TURN = 200
STREAMS = {"stdin", "stdout", "stderr", "__stdin__", "__stdout__", "__stderr__"}
real_read, real_write, real_exit = os.read, os.write, os._exit
real_open, real_import, real_sleep = open, __import__, time.sleep


class Stopped(BaseException):
    """Unwinds a program whose inputs have run out."""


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
        data = run.read(len(buffer))
        buffer[: len(data)] = data
        return len(data)

    def write(self, data: Any) -> int:
        if self.descriptor == 2:
            run.report(frame(f"E{bytes(data)[:30000].hex()} {stack()}"))
        else:
            run.report(frame(f"P{stack()}") + bytes(data), at_once=False)
        return len(data)


class Run:
    """One run of the program, with streams and generators of its own."""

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


def read_line() -> bytes:
    line = b""
    while not line.endswith(b"\n"):
        line += real_read(0, 4096) or real_exit(0)
    return line


def keyboard_input(prompt: object = "", /) -> str:
    if prompt != "":
        sys.stdout.write(str(prompt))
    if sys.stdout is not sys.__stdout__:
        sys.stdout.flush()
    line = sys.stdin.readline()
    if not line:
        raise EOFError("EOF when reading a line")
    return str(line.removesuffix("\n"))


def keyboard_open(file: Any, mode: str = "r", *args: Any, **options: Any) -> Any:
    if file not in (0, "/dev/stdin", "/dev/fd/0") or "r" not in mode:
        return real_open(file, mode, *args, **options)
    keys = io.BufferedReader(Terminal(0))
    return keys if "b" in mode else io.TextIOWrapper(keys, "utf-8")


def short_sleep(seconds: float, /) -> None:
    """Skip pauses for effect. One that waits for another thread has to be real."""
    if 0 <= seconds <= SKIPPED_PAUSE_SECONDS - run.skipped and _thread._count() <= run.own_threads:
        run.skipped += max(seconds, 0.001)
    else:
        real_sleep(seconds)


def holder(name: str, module: Any) -> Any:
    package = Module("provided")
    setattr(package, name, module)
    return package


def import_provided(
    name: str, globals: Any = None, locals: Any = None, fromlist: Any = (), level: int = 0
) -> Any:
    """Import as usual, except that a provided module is ours under any qualifier."""
    parts = name.split(".")
    if parts[-1] in PROVIDED:
        module = run.provided(parts[-1])
        for part in [] if fromlist else reversed(parts[1:]):
            module = holder(part, module)
        return module
    if fromlist and len(fromlist) == 1 and fromlist[0] in PROVIDED:
        return holder(fromlist[0], run.provided(fromlist[0]))
    return real_import(name, globals, locals, fromlist, level)


def tame_random(random: Any) -> None:
    """Make the standard generator repeatable, and record who uses it."""
    seed = random.Random.seed

    def fixed_seed(self: Any, a: Any = None, *args: Any, **options: Any) -> None:
        run.seeds += 1
        seed(self, run.draws * 1000 + run.seeds if a is None else a, *args, **options)

    def recording(method: Any) -> Any:
        def recorded(*args: Any, **options: Any) -> Any:
            run.record(0, 0, 0)
            return method(*args, **options)

        return recorded

    random.Random.seed = fixed_seed
    random._urandom = random._inst.randbytes
    for name in ("random", "randint", "randrange", "choice", "choices", "shuffle", "sample"):
        setattr(random.Random, name, recording(getattr(random.Random, name)))
        setattr(random, name, getattr(random._inst, name))
    random.seed = random._inst.seed


def report_position(main_thread: int) -> None:
    """Keep saying where the program is, so that a hang has a line."""
    while True:
        real_sleep(0.02)
        send(frame(f"W{stack(sys._current_frames().get(main_thread))}"))


def failure(error: BaseException) -> bytes:
    places = []
    trace = error.__traceback__
    while trace:
        places.append((trace.tb_frame.f_code.co_filename, trace.tb_lineno))
        trace = trace.tb_next
    kind = "M" if isinstance(error, MemoryError) else "C"
    return frame(f"{kind}{hexed(type(error).__name__)} {hexed(error)} {stack_text(places[::-1])}")


def execute(code: CodeType) -> int:
    """Run the program as `python` would, and return its exit status."""
    streams: Any = sys
    streams.stdin = streams.__stdin__ = keyboard_open(0)
    streams.stdout = streams.__stdout__ = text_stream(run.screen)
    streams.stderr = streams.__stderr__ = text_stream(Terminal(2))
    main = sys.modules["__main__"] = Module("__main__")
    main.__file__ = code.co_filename
    reserve = bytes(2**21)  # Freed to report running out of memory.
    try:
        exec(code, vars(main))
    except SystemExit as leaving:
        if leaving.code is None or isinstance(leaving.code, int):
            return (leaving.code or 0) % 256
        Terminal(2).write(f"{leaving.code}\n".encode("utf-8", "replace"))
        return 1
    except BaseException as error:
        del reserve
        run.report(failure(error))
        return 1
    return 0


def text_stream(binary: Any) -> io.TextIOWrapper:
    return io.TextIOWrapper(binary, "utf-8", "backslashreplace", "\n", write_through=True)


def build(files: list[str]) -> CodeType:
    """Compile every file and return the first."""
    codes = []
    for index, file in enumerate(files):
        try:
            with real_open(file, encoding="utf-8") as source:
                codes.append(compile(source.read(), file, "exec", dont_inherit=True))
        except (SyntaxError, ValueError, RecursionError, MemoryError) as error:
            summary = f"{type(error).__name__}: {getattr(error, 'msg', error)}"
            line, column = getattr(error, "lineno", 0) or 0, getattr(error, "offset", 0) or 0
            send(frame(f"B{index} {line} {column} {hexed(summary)}") + frame("K"))
            real_exit(0)
    return codes[0]


def prepare(folder: str, entry: str, library: list[str]) -> list[Any]:
    """Put our hooks in place. Returns the modules that outlive a run."""
    shared = [builtins, *[real_import(name) for name in library]]
    real_import("site").setquit()
    hooks: Any = Module("twentyone_host")
    hooks.recorder = lambda: run.recorder()
    sys.modules[hooks.__name__] = hooks
    vars(builtins).update(input=keyboard_input, open=keyboard_open, __import__=import_provided)
    vars(io).update(open=keyboard_open)
    vars(os).update(read=lambda fd, size: real_read(fd, size) if fd else run.read(size))
    vars(time).update(sleep=short_sleep)
    if "random" in library:
        tame_random(sys.modules["random"])
    sys.argv = [entry]
    sys.path[:1] = [os.path.dirname(entry), folder]
    sys.setrecursionlimit(sys.getrecursionlimit() + 10)  # Our own frames are not the student's.
    return shared


def fingerprint(modules: list[Any]) -> list[dict[str, int]]:
    return [
        {name: id(value) for name, value in vars(module).items() if name not in STREAMS}
        for module in modules
    ]


def serve(folder: str, files: list[str], library: list[str]) -> int:
    global run
    code = build(files)
    shared = prepare(folder, files[0], library)
    clean = fingerprint(shared)
    sampling = False
    while fingerprint(shared) == clean:
        send(frame("K"))
        order, *script = read_line()[:-1].split(b"\x1f")
        draws, trace, sample, reuse, ahead = map(int, order.split())
        run = Run(draws, trace, sample, script if ahead else None)
        if sample and not sampling:
            sampling = True
            _thread.start_new_thread(report_position, (_thread.get_ident(),))
        if "random" in library:
            sys.modules["random"].seed()
        status = execute(code)
        if not reuse:
            run.report(b"")
            return status
        run.report(frame(f"X{status}"))
        vars(sys.modules["__main__"]).clear()
        for name, module in list(sys.modules.items()):
            if name in PROVIDED or getattr(module, "__file__", None) in UNITS:
                del sys.modules[name]
    return 0


if __name__ == "__main__":
    run: Run
    host = sys.modules["__main__"]  # Keeps our globals alive once the program takes the name.
    CHANNEL = os.dup(1)
    READ = frame("R")
    with open(os.path.join(sys.argv[2], "program"), "rb") as manifest:
        names, library_modules, PROVIDED = marshal.load(manifest)
    source_folder = os.path.join(sys.argv[2], "source")
    paths = [os.path.join(source_folder, *name.split("/")) for name in names]
    UNITS = {path: index for index, path in enumerate(paths)}
    sys.exit(serve(source_folder, paths, library_modules))
