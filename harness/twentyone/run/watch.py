"""Holds a run to its limits, in ways that a busy machine does not change."""

import math
import time
from pathlib import Path

from twentyone.errors import HarnessError
from twentyone.model import Ending, Limits
from twentyone.run.usage import Usage, folder_exceeds, measure

RUNTIME_MB = 96  # What an interpreter or a JVM needs beside the program's own data.
RUNTIME_THREADS = 16
PROGRESS_SECONDS = 0.05  # More CPU time than a sleeping JVM uses in a turn.
DOUBTFUL_SHARE = 1 / 8


class Watch:
    """Counts CPU time, and time spent asleep. Time spent waiting for a processor is free.

    `leash` is a tighter limit on a single turn, for a program already known to run away.
    """

    def __init__(self, pid: int, scratch: Path, limits: Limits, leash: float = math.inf) -> None:
        self.runnable = True
        self.slowest_turn = 0.0
        self.leashed = False
        self._pid, self._scratch, self._limits, self._leash = pid, scratch, limits, leash
        self._started = self._checked = time.monotonic()
        self._latest: Usage | None = None
        self._same_turn, self._first_turn = False, True
        self._cpu = self._turn_cpu = self._turn_idle = self._progress = 0.0

    def new_turn(self) -> None:
        warming_up, self._first_turn = self._first_turn, False
        if self._same_turn:
            if not warming_up:
                self.slowest_turn = max(self.slowest_turn, self._turn_cpu + self._turn_idle)
            self._same_turn = False
            self._turn_cpu = self._turn_idle = 0.0

    def check(self, tick: float) -> Ending | None:
        usage, before, now = measure(self._pid), self._latest, time.monotonic()
        spent = max(usage.cpu_seconds - before.cpu_seconds, 0) if before else 0
        self._cpu += spent
        if self._same_turn:
            self._turn_cpu += spent
            if not usage.runnable:
                # If we were held up ourselves, we cannot say what happened meanwhile.
                unused = max(min(now - self._checked, 2 * tick) - spent, 0)
                if before and before.free_seconds is not None and usage.free_seconds is not None:
                    self._estimate_sleep(unused, spent, usage.free_seconds - before.free_seconds)
                else:
                    self._turn_idle += unused
        self._latest, self._checked, self._same_turn = usage, now, True
        self.runnable = usage.runnable
        limits = self._limits
        crowded = usage.processes > limits.processes + RUNTIME_THREADS  # Where no rlimit holds it.
        if crowded or usage.memory_bytes > (limits.memory_mb + RUNTIME_MB) * 2**20:
            return "memory-limit"
        if folder_exceeds(self._scratch, limits.scratch_kb * 1024):
            return "output-limit"
        if self._cpu > limits.cpu_seconds or self._turn_idle > limits.idle_seconds:
            # With its heap nearly full, a JVM spends its time collecting rather than failing.
            full = usage.memory_bytes > 0.75 * limits.memory_mb * 2**20
            return "memory-limit" if full and self._cpu > limits.cpu_seconds else "timeout"
        if self._turn_cpu + self._turn_idle > self._leash * (3 if self._first_turn else 1):
            self.leashed = True
            return "timeout"
        if now - self._started > limits.wall_seconds:
            # The program used neither its CPU time nor its time asleep, so the fault is not its.
            raise HarnessError("the machine was too busy or was suspended during a run")
        return None

    def _estimate_sleep(self, unused: float, spent: float, free: float) -> None:
        """A program that left a processor free was asleep, and one that got any work done was not.

        With none free we cannot tell, but a sleeper must still be stopped in the end.
        """
        self._turn_idle += min(max(free, unused * DOUBTFUL_SHARE), unused)
        self._progress += spent
        if self._progress >= PROGRESS_SECONDS:
            self._turn_idle = self._progress = 0.0
