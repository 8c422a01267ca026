"""What a process and its descendants are using."""

import contextlib
import errno
import os
import sys
from pathlib import Path
from typing import NamedTuple

from twentyone.run.channel import has_terminals

# Elsewhere a process that waits for input counts as running too.
STATUS_TELLS = sys.platform == "linux"


class Usage(NamedTuple):
    cpu_seconds: float
    memory_bytes: int
    processes: int
    runnable: bool  # running, or waiting only for a processor or a disk
    # Where the system does not say which threads are runnable: how long processors have been free.
    free_seconds: float | None = None


def measure(pid: int) -> Usage:
    if has_terminals() and os.path.exists("/proc/thread-self/children"):
        return _from_proc(pid)
    return _from_psutil(pid)


def _read(path: str) -> bytes:
    with open(path, "rb", buffering=0) as file:
        return file.read(65536)


def _from_proc(root: int) -> Usage:
    """psutil would scan every process of the machine, and sees only a main thread's state."""
    ticks = pages = processes = 0
    runnable = False
    waiting = [root]
    while waiting:
        pid = waiting.pop()
        processes += 1
        try:
            fields = _read(f"/proc/{pid}/stat").rpartition(b")")[2].split()
            ticks += sum(map(int, fields[11:15]))
            memory = _read(f"/proc/{pid}/statm").split()
            pages += int(memory[1]) - int(memory[2])  # Resident, less mapped files.
            for thread in os.listdir(f"/proc/{pid}/task"):
                task = f"/proc/{pid}/task/{thread}"
                runnable |= _read(f"{task}/stat").rpartition(b") ")[2][:1] in b"RD"
                waiting += map(int, _read(f"{task}/children").split())
        except (OSError, IndexError):
            runnable = True  # It ended just now, so it was not asleep.
    return Usage(
        ticks / os.sysconf("SC_CLK_TCK"), pages * os.sysconf("SC_PAGE_SIZE"), processes, runnable
    )


def _from_psutil(root: int) -> Usage:
    import psutil

    seconds, memory, processes, runnable = 0.0, 0, 0, False
    with contextlib.suppress(psutil.Error):
        parent = psutil.Process(root)
        for process in (parent, *parent.children(recursive=True)):
            with contextlib.suppress(psutil.Error):
                seconds += sum(process.cpu_times()[:4])
                processes += 1
                memory += process.memory_info().rss
                for thread in process.threads() if STATUS_TELLS else ():
                    with contextlib.suppress(psutil.Error):
                        status = psutil.Process(thread.id).status()
                        runnable |= status in (psutil.STATUS_RUNNING, psutil.STATUS_DISK_SLEEP)
    free_seconds = None if STATUS_TELLS else psutil.cpu_times().idle
    return Usage(seconds, memory, processes, runnable, free_seconds)


def folder_exceeds(folder: Path, limit: int) -> bool:
    waiting = [str(folder)]
    while waiting and limit >= 0:
        try:
            with os.scandir(waiting.pop()) as entries:
                for entry in entries:
                    limit -= max(entry.stat(follow_symlinks=False).st_size, 4096)
                    if limit < 0:
                        break
                    if entry.is_dir(follow_symlinks=False):
                        waiting.append(entry.path)
        except FileNotFoundError:
            continue
        except OSError as error:
            if error.errno in (errno.EMFILE, errno.ENFILE, errno.ENOMEM):
                raise
            return True  # What cannot be measured could be any size.
    return limit < 0
