"""Tells the machine's failures from the program's, so that none of ours becomes a grade."""

import re
import shutil
import tempfile
import threading
from pathlib import Path

from twentyone.errors import HarnessError
from twentyone.model import Limits, Run
from twentyone.run.watch import RUNTIME_THREADS

LEAST_FREE_BYTES = 2**18
FROM_OUTSIDE = ("1", "9", "15")  # SIGHUP, SIGKILL and SIGTERM
_NO_ROOM = re.compile("No space left on device|not enough space on the disk")
_NEVER_THEIRS = re.compile("(?:Disk|Disc) quota exceeded|Too many open files in system")
_NO_TASK = re.compile(
    "Resource temporarily unavailable|can't start new thread|create (?:new )?native thread"
)


def _complaints(run: Run) -> str:
    """Standard error counts, since the program may have caught the error and reported it."""
    stderr = [text for turn in run.turns if turn.stderr for _, text, _ in turn.stderr]
    return "".join([run.crash.message if run.crash else "", *stderr])


def may_be_ours(run: Run) -> bool:
    """Whether the run ended in a way that the machine can cause, and so must happen twice."""
    if run.crash is not None and run.crash.kind == "signal":
        return True
    said = _complaints(run)
    return bool(said) and any(words.search(said) for words in (_NO_ROOM, _NEVER_THEIRS, _NO_TASK))


def require_room(folder: Path) -> None:
    """A program may catch its failure to write, so a full disk need not show in its run."""
    if shutil.disk_usage(folder).free < LEAST_FREE_BYTES:
        raise _disk_full(folder)


def _disk_full(folder: Path) -> HarnessError:
    return HarnessError(
        f"{folder.parent} is full. Free some space, or set TMPDIR to another folder"
    )


def rule_out_machine(run: Run, folder: Path, limits: Limits, own_disk: bool) -> None:
    """For a run that ended badly twice. `own_disk` says that its scratch folder was one."""
    if run.crash and run.crash.kind == "signal" and run.crash.message in FROM_OUTSIDE:
        raise HarnessError("something outside keeps killing the program; memory may be short")
    said = _complaints(run)
    if found := _NEVER_THEIRS.search(said):
        raise HarnessError(f"the system refused the program a file: {found[0]}")
    if _NO_ROOM.search(said) and not own_disk:
        raise _disk_full(folder)
    # Either it used up its own allowance, or the machine cannot give that much. Ask for it.
    with tempfile.TemporaryFile(dir=folder) as file:
        file.write(bytes(LEAST_FREE_BYTES))
    done = threading.Event()
    try:
        for _ in range(limits.processes + RUNTIME_THREADS):
            threading.Thread(target=done.wait, daemon=True).start()
    except RuntimeError:
        raise HarnessError("the machine cannot start more processes. Run fewer jobs") from None
    finally:
        done.set()
