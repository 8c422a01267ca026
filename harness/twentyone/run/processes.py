"""Starts a process so that it can be ended with all that it started, on any system."""

import contextlib
import os
import signal
import subprocess
import sys
import tempfile
import threading
from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Any, NamedTuple


class Family:
    """A process and its descendants. Ctrl-C reaches only us, so it never looks like their crash."""

    def __init__(self, argv: Sequence[str | Path], **options: Any) -> None:
        self.process: subprocess.Popen[bytes]
        if sys.platform == "win32":
            from twentyone.run.windows import Job

            flags = subprocess.CREATE_NEW_PROCESS_GROUP
            self.process = subprocess.Popen(argv, creationflags=flags, **options)
            self._job = Job(self.process.pid)
        else:
            self.process = subprocess.Popen(argv, start_new_session=True, **options)

    def kill(self) -> None:
        if sys.platform == "win32":
            self._job.end()
            with contextlib.suppress(OSError):  # It is ending already.
                self.process.kill()
        else:
            with contextlib.suppress(ProcessLookupError, PermissionError):  # None is left.
                os.killpg(self.process.pid, signal.SIGKILL)


class Answer(NamedTuple):
    status: int
    output: bytes
    errors: bytes


def run_tool(
    argv: Sequence[str | Path],
    seconds: float,
    folder: Path | None = None,
    environment: Mapping[str, str] | None = None,
    typed: bytes = b"",
) -> Answer | None:
    """None if it did not end in time.

    On Windows, subprocess.run waits past its timeout for whatever holds the pipes, such as the
    program behind a launcher. So this uses files.
    """
    with contextlib.ExitStack() as cleanup:
        keys, output, errors = (cleanup.enter_context(tempfile.TemporaryFile()) for _ in range(3))
        keys.write(typed)
        keys.seek(0)
        family = Family(argv, stdin=keys, stdout=output, stderr=errors, cwd=folder, env=environment)
        waiter = threading.Thread(target=family.process.wait, daemon=True)  # `wait(seconds)` polls.
        try:
            waiter.start()
            waiter.join(seconds)
            status = family.process.returncode
        finally:
            family.kill()
        if status is None:
            return None
        output.seek(0)
        errors.seek(0)
        return Answer(status, output.read(), errors.read())
