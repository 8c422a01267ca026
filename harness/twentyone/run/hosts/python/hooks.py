"""What stands in for input(), open(), sleep(), import and random."""

from __future__ import annotations

import _thread
import builtins
import io
import os
import sys
import time

from .run import PROVIDED, Module, Run, Terminal
from .wire import real_read

TYPE_CHECKING = False  # Importing typing would double the start-up time.
if TYPE_CHECKING:
    from typing import Any

SKIPPED_PAUSE_SECONDS = 30
real_open, real_import, real_sleep = open, __import__, time.sleep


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
    if (
        0 <= seconds <= SKIPPED_PAUSE_SECONDS - Run.current.skipped
        and _thread._count() <= Run.current.own_threads
    ):
        Run.current.skipped += max(seconds, 0.001)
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
        module = Run.current.provided(parts[-1])
        for part in [] if fromlist else reversed(parts[1:]):
            module = holder(part, module)
        return module
    if fromlist and len(fromlist) == 1 and fromlist[0] in PROVIDED:
        return holder(fromlist[0], Run.current.provided(fromlist[0]))
    return real_import(name, globals, locals, fromlist, level)


def tame_random(random: Any) -> None:
    """Make the standard generator repeatable, and record who uses it."""
    seed = random.Random.seed

    def fixed_seed(self: Any, a: Any = None, *args: Any, **options: Any) -> None:
        Run.current.seeds += 1
        seed(
            self, Run.current.draws * 1000 + Run.current.seeds if a is None else a, *args, **options
        )

    def recording(method: Any) -> Any:
        def recorded(*args: Any, **options: Any) -> Any:
            Run.current.record(0, 0, 0)
            return method(*args, **options)

        return recorded

    random.Random.seed = fixed_seed
    random._urandom = random._inst.randbytes
    for name in ("random", "randint", "randrange", "choice", "choices", "shuffle", "sample"):
        setattr(random.Random, name, recording(getattr(random.Random, name)))
        setattr(random, name, getattr(random._inst, name))
    random.seed = random._inst.seed


def prepare(folder: str, entry: str, library: list[str]) -> list[Any]:
    """Put our hooks in place. Returns the modules that outlive a run."""
    shared = [builtins, *[real_import(name) for name in library]]
    leave = real_import("_sitebuiltins").Quitter  # What the slower `site` would install.
    vars(builtins).update(exit=leave("exit", "Ctrl-D"), quit=leave("quit", "Ctrl-D"))
    hooks: Any = Module("twentyone_host")
    hooks.recorder = lambda: Run.current.recorder()
    sys.modules[hooks.__name__] = hooks
    vars(builtins).update(input=keyboard_input, open=keyboard_open, __import__=import_provided)
    vars(io).update(open=keyboard_open)
    vars(os).update(read=lambda fd, size: real_read(fd, size) if fd else Run.current.read(size))
    vars(time).update(sleep=short_sleep)
    if "random" in library:
        tame_random(sys.modules["random"])
    sys.argv = [entry]
    sys.path[:1] = [os.path.dirname(entry), folder]
    sys.setrecursionlimit(sys.getrecursionlimit() + 10)  # Our own frames are not the student's.
    return shared
