"""Many runs in one process, for systems that cannot fork.

A run starts only on an interpreter that is as it was before the first: heap.py vouches for its
objects, and tripwires.py for the rest. After any other run this process ends as `python` would,
and the harness starts another.
"""

from __future__ import annotations

import os
import sys
from _contextvars import Context

from . import chance, ending, reuse, tripwires
from .heap import Heap
from .run import Run
from .wire import SCRATCH, real_exit

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable
    from typing import Any, NoReturn

    from .home import PrivateCopy


def is_renewable() -> bool:
    return bool(Run.current.reuse) and not tripwires.TRIPPED


def stop() -> NoReturn:
    if not is_renewable():
        real_exit(0)
    reuse.unwind()


def is_bookkeeping(callback: Any) -> bool:
    """Whether a weak reference's callback only tidies our own table, or a cache of subclasses."""
    if type(callback) is tripwires.BUILT_IN:
        return bool(callback.__name__ == "_destroy")
    return getattr(callback, "__globals__", None) is vars(chance)


def serve(play: Callable[[], int], copy: PrivateCopy) -> NoReturn:
    Run.stop = staticmethod(stop)
    recursion_limit, heap = sys.getrecursionlimit(), Heap()
    tripwires.TRIPPED.clear()
    while True:
        status = Context().run(play)
        run = Run.current
        if not is_renewable() or ending.anything_to_finalize(is_bookkeeping):
            if run.over:
                real_exit(0)
            raise SystemExit(status)
        sys.setrecursionlimit(recursion_limit)
        try:
            reuse.finish(run, status)
            del run, vars(sys)["last_word"]
            if not heap.restore() or sys.exc_info()[0] or tripwires.TRIPPED:
                real_exit(0)
            for descriptor in (0, 1, 2):
                os.fstat(descriptor)  # Fails if the program closed it.
            os.chdir(SCRATCH)
            copy.restore()
        except BaseException:
            real_exit(0)
