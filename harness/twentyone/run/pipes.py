"""A process on plain pipes, for systems without a pty or /proc."""

import contextlib
import queue
import subprocess
import sys
import threading
from typing import IO

from pexpect import EOF, TIMEOUT
from pexpect.fdpexpect import fdspawn

from twentyone.run.channel import LARGEST_READ, Launch
from twentyone.run.processes import Family

DYING_SECONDS = 30


class _PipeSpawn(fdspawn):  # type: ignore[type-arg]
    """Windows cannot wait on a pipe, so one thread reads and another writes.

    pexpect's PopenSpawn does that too, but it merges standard error, lets a flood fill our
    memory, and spins while it waits, which takes a processor from the program.
    """

    def __init__(self, keys: IO[bytes], screen: IO[bytes]) -> None:
        super().__init__(keys.fileno(), maxread=LARGEST_READ)
        self._lines: queue.SimpleQueue[bytes] = queue.SimpleQueue()
        self._chunks: queue.Queue[bytes] = queue.Queue(16)
        threading.Thread(target=self._pump, args=[screen], daemon=True).start()
        threading.Thread(target=self._type, args=[keys], daemon=True).start()

    def _type(self, keys: IO[bytes]) -> None:
        with contextlib.suppress(OSError), keys:
            while line := self._lines.get():
                while line:
                    line = line[keys.write(line) :]

    def send(self, s: str | bytes) -> int:
        """Never waits, though the program may never read."""
        assert isinstance(s, bytes)
        self._lines.put(s)
        return len(s)

    def _pump(self, screen: IO[bytes]) -> None:
        with screen:
            while not self.closed and (chunk := screen.read(LARGEST_READ)):
                self._chunks.put(chunk)
        self._chunks.put(b"")

    def read_nonblocking(self, size: int = 1, timeout: float | None = None) -> bytes:
        try:
            chunk = b"" if self.flag_eof else self._chunks.get(timeout=timeout)
        except queue.Empty:
            raise TIMEOUT("nothing came") from None
        if not chunk:
            self.flag_eof = True
            raise EOF("the pipe was closed")
        return chunk

    def close(self) -> None:
        self.closed = True
        self._lines.put(b"")
        while not self._chunks.empty():  # Frees the pump if it waits for room.
            self._chunks.get()


class Pipes:
    def __init__(self, launch: Launch, log: IO[bytes]) -> None:
        self._family = Family(
            launch.argv,
            bufsize=0,
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            stderr=log,
            cwd=launch.folder,
            env=launch.environment,
        )
        self.process = self._family.process
        self._lifeline = _lifeline(self.process.pid)
        assert self.process.stdin and self.process.stdout
        self.spawn: fdspawn[bytes] = _PipeSpawn(self.process.stdin, self.process.stdout)

    def input_is_pending(self) -> bool:
        return False

    def is_being_read(self) -> bool:
        return False

    def close(self) -> None:
        self._family.kill()
        if self._lifeline:
            with self._lifeline:
                self._lifeline.kill()
        with contextlib.suppress(subprocess.TimeoutExpired):
            self.process.wait(DYING_SECONDS)
        self.spawn.close()


def _lifeline(group: int) -> "subprocess.Popen[bytes] | None":
    """A shell that kills a process group when we die, even by SIGKILL. Windows has jobs for it."""
    if sys.platform == "win32":
        return None
    return subprocess.Popen(
        ["/bin/sh", "-c", f"read nothing; kill -9 -{group}"],
        stdin=subprocess.PIPE,
        stdout=subprocess.DEVNULL,
        stderr=subprocess.DEVNULL,
        start_new_session=True,
    )
