"""Spreads submissions over worker processes, which never outlive the command."""

import multiprocessing
import os
import sys
from collections import deque
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import FIRST_COMPLETED, Future, ProcessPoolExecutor, wait
from concurrent.futures.process import BrokenProcessPool
from typing import Any

from twentyone.course.batch.job import Job, Worker
from twentyone.course.batch.store import Assessed
from twentyone.course.roster import HandIn
from twentyone.course.workers import leave_with_parent
from twentyone.errors import TwentyoneError
from twentyone.run.folders import sweep

DIED_TWICE = "The grader's worker died twice on this submission."
# A worker's memory grows with each program, so new ones take over after so many each.
MOST_PER_WORKER = 50
_worker: Worker


def _become_worker(job: Job, watched: Any, held: Any) -> None:
    """`watched` and `held` are a pipe's ends. The parent closes its `held` to stop the workers."""
    global _worker
    held.close()
    leave_with_parent(watched.recv)
    _worker = Worker(job)


def _grade(handin: HandIn) -> Assessed:
    try:
        return _worker.grade(handin)
    except (TwentyoneError, OSError):
        raise  # A bad reference or a full disk is everyone's problem.
    except Exception as error:
        return _worker.grade(handin, repr(error))


def _cores() -> int:
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1


def run_all(
    job: Job,
    handins: Sequence[HandIn],
    jobs: int | None,
    progress: Callable[[int, int], None] | None,
) -> Iterator[tuple[int, Assessed]]:
    """Each submission's index and result, as they finish."""
    waiting = deque(range(len(handins)))
    finished = 0
    report = progress or (lambda done, total: None)
    report(0, len(handins))
    while waiting:
        suspects: list[int] = []
        size = min(jobs or _cores(), len(waiting), 61)  # Windows allows no more.
        for done in _one_pool(job, handins, waiting, size, suspects):
            finished += 1
            report(finished, len(handins))
            yield done
        # A worker died. Each submission that it may have had gets one more try, alone.
        for index in suspects:
            retried = list(_one_pool(job, handins, deque([index]), 1, []))
            finished += 1
            report(finished, len(handins))
            yield retried[0] if retried else (index, Worker(job).grade(handins[index], DIED_TWICE))


def _one_pool(
    job: Job, handins: Sequence[HandIn], waiting: deque[int], size: int, suspects: list[int]
) -> Iterator[tuple[int, Assessed]]:
    """Takes some of `waiting`. If a worker dies, it ends and adds the unfinished to `suspects`."""
    context = multiprocessing.get_context(
        "fork" if sys.platform == "linux" and hasattr(os, "fork") else "spawn"
    )
    watched, held = context.Pipe(duplex=False)
    pool = ProcessPoolExecutor(size, context, _become_worker, (job, watched, held))
    running: dict[Future[Assessed], int] = {}
    left_over = max(len(waiting) - MOST_PER_WORKER * size, 0)
    try:
        while len(waiting) > left_over or running:
            while len(waiting) > left_over and len(running) < 3 * size:
                future = pool.submit(_grade, handins[waiting[0]])
                running[future] = waiting.popleft()
            for future in wait(running, return_when=FIRST_COMPLETED).done:
                yield running[future], future.result()
                del running[future]
    except BrokenProcessPool:
        suspects += running.values()
    finally:
        if running:
            held.close()
        pool.shutdown(cancel_futures=True)
        held.close()
        watched.close()
        sweep()
