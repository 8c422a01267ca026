"""Keeps the folder's files up with the decisions, and runs programs, outside the server's process.

Grading forks, which a process with a web server's threads must not do.
"""

import gc
import multiprocessing
import threading
import time
from collections.abc import Callable
from concurrent.futures import ProcessPoolExecutor
from concurrent.futures.process import BrokenProcessPool
from pathlib import Path
from typing import Literal, NamedTuple, ParamSpec, TypeVar

from twentyone.course.batch import rescore
from twentyone.course.batch.rescoring import Reusable
from twentyone.course.batch.store import Busy
from twentyone.course.review.desk import Desk
from twentyone.course.workers import leave_with_parent
from twentyone.errors import HarnessError, TwentyoneError

Arguments = ParamSpec("Arguments")
Value = TypeVar("Value")
PAUSE = 0.15  # seconds; longer than `grade` waits between tries for the folder, so it gets its turn
PAUSE_AFTER_TROUBLE = 3


def _become_worker(gc_threshold: int) -> None:
    gc.set_threshold(gc_threshold)
    parent = multiprocessing.parent_process()
    assert parent is not None
    leave_with_parent(parent.join)


class Aside:
    """One other process, which takes calls in turn."""

    def __init__(self) -> None:
        self._pool = self._new_pool()

    @staticmethod
    def _new_pool() -> ProcessPoolExecutor:
        context = multiprocessing.get_context("spawn")
        return ProcessPoolExecutor(1, context, _become_worker, (gc.get_threshold()[0],))

    def call(
        self, work: Callable[Arguments, Value], *given: Arguments.args, **named: Arguments.kwargs
    ) -> Value:
        try:
            return self._pool.submit(work, *given, **named).result()
        except BrokenProcessPool:
            self._pool = self._new_pool()
            raise HarnessError("The grader's worker died. Nothing is lost; try again.") from None


class Status(NamedTuple):
    state: Literal["current", "updating", "waiting", "trouble"]
    message: str


CURRENT = Status("current", "The gradebook and the feedback are up to date.")
UPDATING = Status("updating", "Updating the gradebook and the feedback…")
WAITING = Status("waiting", "A grading is under way. Decisions are saved, and it will apply them.")


_reusable: Reusable = {}  # in the process that rewrites


def _rewrite(out: Path) -> None:
    rescore(out, _reusable)


class Rewriter:
    """Rewrites the outputs whenever they are behind, and once at the start, as they may be."""

    def __init__(self, desk: Desk) -> None:
        self._desk, self._aside = desk, Aside()
        self._written = ""
        self._obstacle: Status | None = None
        threading.Thread(target=self._keep_up, daemon=True).start()

    def status(self) -> Status:
        return CURRENT if self._written == self._desk.stamp() else self._obstacle or UPDATING

    def settled(self) -> Status:
        """Waits until the files are up to date, or something keeps them from it."""
        while (status := self.status()) is UPDATING:
            time.sleep(0.02)
        return status

    def _keep_up(self) -> None:
        while True:
            time.sleep(PAUSE)
            try:
                if (stamp := self._desk.stamp()) != self._written:
                    self._aside.call(_rewrite, self._desk.out)
                self._written, self._obstacle = stamp, None
            except Busy:
                self._obstacle = WAITING
            except Exception as error:  # This thread must outlive it, or the files would go stale.
                why = error if isinstance(error, TwentyoneError | OSError) else repr(error)
                message = f"Decisions are saved, but the files are not up to date. {why}"
                self._obstacle = Status("trouble", message)
                time.sleep(PAUSE_AFTER_TROUBLE)


def stop_workers() -> None:
    """Python would wait for them at its exit, however long their work takes."""
    for worker in multiprocessing.active_children():
        worker.terminate()
