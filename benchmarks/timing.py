"""Clocks: repeated short jobs, and one long command with its memory."""

import contextlib
import subprocess
import threading
import time
from collections.abc import Callable, Mapping
from pathlib import Path
from typing import NamedTuple

import psutil

from benchmarks.machine import INTERPRETER, BenchmarkError

SAMPLE_SECONDS = 0.2


class Timed(NamedTuple):
    seconds: float
    passed: bool


class Usage(NamedTuple):
    seconds: float
    peak_mb: float


def timed(job: Callable[[], bool]) -> Timed:
    start = time.perf_counter()
    passed = job()
    return Timed(time.perf_counter() - start, passed)


def in_rotation(jobs: Mapping[str, Callable[[], bool]], repeats: int) -> dict[str, list[Timed]]:
    """Taking turns spreads any drift in the machine evenly. The first round only warms up."""
    rounds = [{name: timed(job) for name, job in jobs.items()} for _ in range(repeats + 1)]
    return {name: [times[name] for times in rounds[1:]] for name in jobs}


def watched(command: list[str], log: Path) -> Usage:
    samples = [0]
    ended = threading.Event()

    def sample(main: psutil.Process) -> None:
        earlier = {main.pid}
        while not ended.wait(SAMPLE_SECONDS):
            sizes = _harness_sizes(main)
            # Between fork and exec, a student's process looks like a second copy of its worker.
            samples.append(sum(size for pid, size in sizes.items() if pid in earlier))
            earlier = set(sizes)

    with log.open("w") as output:
        start = time.perf_counter()
        process = subprocess.Popen(command, stdin=subprocess.DEVNULL, stdout=output, stderr=output)
        sampler = threading.Thread(target=sample, args=[psutil.Process(process.pid)])
        sampler.start()
        try:
            status = process.wait()
            seconds = time.perf_counter() - start
        finally:
            ended.set()
            sampler.join()
    if status:
        said = log.read_text("utf-8", "replace")[-2000:]
        raise BenchmarkError(f"{' '.join(command)} ended with {status}:\n{said}")
    return Usage(seconds, max(samples) / 1e6)


def _harness_sizes(main: psutil.Process) -> dict[int, int]:
    """Resident bytes by process. Shared pages count once for each, so the sum errs high."""
    sizes = {}
    with contextlib.suppress(psutil.Error):
        for process in (main, *main.children(recursive=True)):
            with contextlib.suppress(psutil.Error):
                # Students' Python runs on the same interpreter, inside the host.
                is_host = "from _twentyone" in " ".join(process.cmdline())
                if process.exe() == str(INTERPRETER) and not is_host:
                    sizes[process.pid] = process.memory_info().rss
    return sizes
