"""Many runs in one process, for systems that cannot fork.

A run starts only on an interpreter that is as it was before the first: heap.py vouches for its
objects, and tripwires.py for the rest. After any other run this process ends as `python` would,
and the harness starts another.
"""

from __future__ import annotations

import os
import sys
from _contextvars import Context
from _thread import _count as other_threads

from . import chance, ending, tripwires
from .heap import Heap
from .run import Run
from .wire import SCRATCH, frame, get_frame, real_exit

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable
    from types import FrameType
    from typing import Any, NoReturn

    from .home import PrivateCopy

MOST_STOPS = 20


class Stopped(BaseException):
    """Unwinds a program whose inputs have run out. Nothing that it does from then on is heard."""


def is_renewable() -> bool:
    return bool(Run.current.reuse) and not tripwires.TRIPPED


def stop() -> NoReturn:
    run = Run.current
    run.stops += 1
    if not is_renewable() or run.stops > MOST_STOPS:
        real_exit(0)
    run.over = True
    if run.stops > 1:  # It catches everything and asks again, so its handler must fail too.
        caller: FrameType | None = get_frame(1)
        while caller and caller.f_code.co_name != "execute":
            caller.f_trace, caller = fail_at_next_line, caller.f_back
        sys.settrace(lambda *_: None)
    raise Stopped


def fail_at_next_line(_: FrameType, event: str, __: object) -> Any:
    if event == "line":
        raise Stopped
    return fail_at_next_line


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
        sys.settrace(None)
        sys.setprofile(None)
        sys.setrecursionlimit(recursion_limit)
        if not run.over:
            run.conclude(frame(f"X{status}"))
        try:
            forget(run)
            del run
            if not heap.restore() or sys.exc_info()[0] or tripwires.TRIPPED:
                real_exit(0)
            for descriptor in (0, 1, 2):
                os.fstat(descriptor)  # Fails if the program closed it.
            os.chdir(SCRATCH)
            copy.restore()
        except BaseException:
            real_exit(0)


def forget(run: Run) -> None:
    run.over = True
    del vars(sys)["last_word"]
    if run.held is not None:
        run.held.close()  # What it printed after its end must not come out in a later run.
    if run.sampler.locked() and not run.sampler.acquire(timeout=1):
        real_exit(0)
    while other_threads():  # The sampler has nothing left to do but end.
        chance.real_sleep(0)
