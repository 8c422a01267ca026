"""Ends a run without ending its process."""

from __future__ import annotations

import gc
import os
import sys
from _thread import _count as other_threads

from . import chance, probes
from .run import Run
from .wire import SCRATCH, frame, get_frame, real_exit

TYPE_CHECKING = False
if TYPE_CHECKING:
    from types import FrameType
    from typing import Any, NoReturn

    from .home import PrivateCopy

MOST_STOPS = 20
RESERVE_BYTES = 2**21
RESERVE = [bytes(RESERVE_BYTES)]  # Freed to report running out of memory.


class Stopped(BaseException):
    """Unwinds a program whose inputs have run out. Nothing that it does from then on is heard."""


def unwind() -> NoReturn:
    run = Run.current
    run.stops += 1
    if run.stops > MOST_STOPS:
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


def finish(run: Run, status: int) -> None:
    sys.settrace(None)
    sys.setprofile(None)
    if not run.over:
        run.conclude(frame(f"X{status}"))
    run.over = True
    if run.held is not None:
        run.held.close()  # What it printed after its end must not come out in a later run.
    if run.sampler.locked() and not run.sampler.acquire(timeout=1):
        real_exit(0)
    while other_threads():  # The sampler has nothing left to do but end.
        chance.real_sleep(0)


def clear_up(status: int, modules: set[str], copy: PrivateCopy) -> None:
    """After a run that shares its process. `modules` are those that were there before it."""
    try:
        finish(Run.current, status)
        Run.usual_streams = None
        probes.reset()
        vars(sys).pop("last_value", None)
        vars(sys.modules["__main__"]).clear()
        for name in sys.modules.keys() - modules:
            del sys.modules[name]
        gc.collect()  # Its memory must not count against the next run.
        RESERVE[:] = RESERVE or [bytes(RESERVE_BYTES)]
        os.chdir(SCRATCH)
        copy.restore()
    except BaseException:
        real_exit(0)
