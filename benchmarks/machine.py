"""The machine, and the conditions that every grader runs under."""

import os
import platform
import subprocess
import sys
from pathlib import Path

from twentyone.run.languages.java.jdk import find_jdk

CORES = len(os.sched_getaffinity(0)) if sys.platform == "linux" else os.cpu_count() or 1
# Not a version manager's shim, which can take longer than the program.
INTERPRETER = Path(sys.executable).resolve()


class BenchmarkError(Exception):
    """A tool failed, so there is nothing to time."""


def level_environment() -> None:
    """These would slow whoever starts the most interpreters."""
    for name in ("PYTHONDONTWRITEBYTECODE", "PYTHONUNBUFFERED"):
        os.environ.pop(name, None)


def execute(
    *command: str | Path, cwd: Path | None = None, statuses: tuple[int, ...] = (0,)
) -> subprocess.CompletedProcess[str]:
    done = subprocess.run(
        command, cwd=cwd, stdin=subprocess.DEVNULL, capture_output=True, text=True, check=False
    )
    if done.returncode not in statuses:
        words = " ".join(map(str, command))
        raise BenchmarkError(f"{words} ended with {done.returncode}:\n{done.stderr[-2000:]}")
    return done


def describe() -> list[str]:
    info = Path("/proc/cpuinfo")
    lines = info.read_text("utf-8").splitlines() if info.exists() else []
    models = [line.partition(":")[2].strip() for line in lines if line.startswith("model name")]
    model = models[0] if models else platform.processor() or platform.machine()
    return [
        f"{model}, {CORES} cores",
        f"Python {platform.python_version()}",
        f"JDK {find_jdk().version}",
    ]
