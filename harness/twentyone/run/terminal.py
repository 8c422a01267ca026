"""A process on a pty of its own. Linux only."""

import contextlib
import fcntl
import os
import select
import signal
import subprocess
import tty
from collections.abc import Iterator
from typing import IO

from twentyone.run.channel import LARGEST_READ, Launch


class Terminal:
    def __init__(self, launch: Launch, log: IO[bytes]) -> None:
        master, slave = os.openpty()
        try:
            # Raw: no echo to race with, no line-length limit, no translated line ends.
            tty.setraw(slave)
            self._name = os.ttyname(slave)
            if launch.user is not None:
                os.fchown(slave, launch.user, -1)
            # pexpect.spawn would merge standard error, and fork where vfork will do.
            self.process = subprocess.Popen(
                launch.argv,
                stdin=slave,
                stdout=slave,
                stderr=log,
                cwd=launch.folder,
                env=launch.environment,
                pass_fds=launch.descriptors,
                preexec_fn=launch.before_exec,
                start_new_session=True,
            )
        except BaseException:
            os.close(master)
            raise
        finally:
            os.close(slave)
        self._lifeline = _lifeline(self.process.pid)
        os.set_blocking(master, False)
        # Imported only now, while the process starts.
        from pexpect.fdpexpect import fdspawn

        self.spawn: fdspawn[bytes] = fdspawn(master, maxread=LARGEST_READ, use_poll=True)

    @contextlib.contextmanager
    def _program_side(self) -> Iterator[int]:
        descriptor = os.open(self._name, os.O_RDONLY | os.O_NONBLOCK | os.O_NOCTTY)
        try:
            yield descriptor
        finally:
            os.close(descriptor)

    def input_is_pending(self) -> bool:
        with contextlib.suppress(OSError), self._program_side() as descriptor:
            poll = select.poll()
            poll.register(descriptor, select.POLLIN)
            return bool(poll.poll(0))
        return False

    def is_being_read(self) -> bool:
        # A blocked reader holds the terminal's read lock, so a read of nothing is refused.
        # Unlike /proc/PID/syscall this needs no right to trace the process.
        try:
            with self._program_side() as descriptor:
                os.read(descriptor, 0)
        except OSError as error:
            return isinstance(error, BlockingIOError)
        return False

    def close(self) -> None:
        if self.process.returncode is None:
            os.killpg(self.process.pid, signal.SIGKILL)
        for end in self._lifeline:
            os.close(end)
        self.process.wait()
        self.spawn.close()


def _lifeline(group: int) -> tuple[int, int]:
    """A pipe whose closing makes the kernel kill a process group, even if we die by SIGKILL."""
    ends = os.pipe()
    for end in ends:  # Whichever end closes first, the other one signals.
        fcntl.fcntl(end, fcntl.F_SETOWN, -group)
        fcntl.fcntl(end, fcntl.F_SETSIG, signal.SIGKILL)
        fcntl.fcntl(end, fcntl.F_SETFL, os.O_ASYNC)
    return ends
