"""A run ends by the interpreter's own shutdown, cut short once no code is left to run."""

from __future__ import annotations

import _weakref
import atexit
import gc
import sys

from .chance import Chance, real_pid
from .run import Run
from .wire import frame, real_exit

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable


class LastWord:
    """Kept in `sys`, which is cleared after threads, atexit and the program's modules."""

    def __init__(self, status: int) -> None:
        self.status = status

    def __del__(self) -> None:
        if Run.current.over:
            return
        if Run.current.held is None:  # It may have buffers of its own, which are flushed last.
            Run.current.conclude()
        elif real_pid() == Chance.current.real_pid:
            Run.current.conclude(frame(f"X{self.status}"))
            real_exit(self.status)


def anything_to_finalize(is_harmless: Callable[[object], bool] = lambda callback: False) -> bool:
    """Whether freeing what the run made could run code. The host's objects are frozen."""
    streams = Run.current.streams
    if sys.stdout is not streams[1] or sys.stderr is not streams[2]:
        return True
    made = gc.get_objects()
    kinds = {*map(type, made)}
    final = {kind for kind in kinds if hasattr(kind, "__del__") or issubclass(kind, _weakref.ref)}
    ours = [*streams, vars(sys)["last_word"]]
    return any(
        type(thing) is not _weakref.ref
        or not (thing.__callback__ is None or is_harmless(thing.__callback__))
        for thing in made
        if type(thing) in final and not any(thing is own for own in ours)
    )


def after_last_exit_handler() -> None:
    """Freeing the modules would copy most of the host's memory, which is slower than a game."""
    if Run.current.held is not None and "last_word" in vars(sys) and not anything_to_finalize():
        del vars(sys)["last_word"]


def at_once_if_nothing_is_left() -> None:
    """Before our exit handler, the interpreter only waits for threads and calls other handlers."""
    if "threading" not in sys.modules and atexit._ncallbacks() == 1:
        after_last_exit_handler()


def install() -> None:
    atexit.register(after_last_exit_handler)
