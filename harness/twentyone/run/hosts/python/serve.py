"""Compiles a Python submission and runs it for each order.

Arguments: the frame token, and the folder that holds `program` and `source/`.
"""

from __future__ import annotations

import _thread
import io
import marshal
import os
import sys

from .hooks import keyboard_open, prepare, real_open, real_sleep
from .run import PROVIDED, Module, Run, Terminal
from .wire import UNITS, failure, frame, hexed, read_line, real_exit, send, stack

TYPE_CHECKING = False  # Importing typing would double the start-up time.
if TYPE_CHECKING:
    from types import CodeType
    from typing import Any

STREAMS = {"stdin", "stdout", "stderr", "__stdin__", "__stdout__", "__stderr__"}


def report_position(main_thread: int) -> None:
    """Keep saying where the program is, so that a hang has a line."""
    while True:
        real_sleep(0.02)
        send(frame(f"W{stack(sys._current_frames().get(main_thread))}"))


def execute(code: CodeType) -> int:
    """Run the program as `python` would, and return its exit status."""
    streams: Any = sys
    streams.stdin = streams.__stdin__ = keyboard_open(0)
    streams.stdout = streams.__stdout__ = text_stream(Run.current.screen)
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
        Run.current.report(failure(error))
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


def fingerprint(modules: list[Any]) -> list[dict[str, int]]:
    return [
        {name: id(value) for name, value in vars(module).items() if name not in STREAMS}
        for module in modules
    ]


def serve(folder: str, files: list[str], library: list[str]) -> int:
    code = build(files)
    shared = prepare(folder, files[0], library)
    clean = fingerprint(shared)
    sampling = False
    while fingerprint(shared) == clean:
        send(frame("K"))
        order, *script = read_line()[:-1].split(b"\x1f")
        draws, trace, sample, reuse, ahead, *_ = map(int, order.split())
        Run.current = Run(draws, trace, sample, script if ahead else None)
        if sample and not sampling:
            sampling = True
            _thread.start_new_thread(report_position, (_thread.get_ident(),))
        if "random" in library:
            sys.modules["random"].seed()
        status = execute(code)
        if not reuse:
            Run.current.report(b"")
            return status
        Run.current.report(frame(f"X{status}"))
        vars(sys.modules["__main__"]).clear()
        for name, module in list(sys.modules.items()):
            if name in PROVIDED or getattr(module, "__file__", None) in UNITS:
                del sys.modules[name]
    return 0


def main() -> None:
    with open(os.path.join(sys.argv[2], "program"), "rb") as manifest:
        names, library, provided = marshal.load(manifest)
    folder = os.path.join(sys.argv[2], "source")
    paths = [os.path.join(folder, *name.split("/")) for name in names]
    PROVIDED.update(provided)
    UNITS.update({path: index for index, path in enumerate(paths)})
    sys.exit(serve(folder, paths, library))
