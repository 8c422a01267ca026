"""A process on plain pipes, for systems without a pty or /proc. Nothing here is POSIX-only."""

import contextlib
import queue
import subprocess
import threading
from typing import IO

import psutil
from pexpect import EOF, TIMEOUT
from pexpect.fdpexpect import fdspawn

from twentyone.run.channel import LARGEST_READ, Launch


class _PipeSpawn(fdspawn):  # type: ignore[type-arg]
    """Windows cannot wait on a pipe, so a thread reads it.

    pexpect's PopenSpawn does that too, but it merges standard error, lets a flood fill our
    memory, and spins while it waits, which takes a processor from the program.
    """

    def __init__(self, keys: IO[bytes], screen: IO[bytes]) -> None:
        super().__init__(keys.fileno(), maxread=LARGEST_READ)
        self._keys = keys
        self._chunks: queue.Queue[bytes] = queue.Queue(16)
        threading.Thread(target=self._pump, args=[screen], daemon=True).start()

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
        self._keys.close()
        while not self._chunks.empty():  # Frees the pump if it waits for room.
            self._chunks.get()


class Pipes:
    def __init__(self, launch: Launch, log: IO[bytes]) -> None:
        self.process = subprocess.Popen(
            launch.argv,
            bufsize=0,
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            stderr=log,
            cwd=launch.folder,
            env=launch.environment,
        )
        assert self.process.stdin and self.process.stdout
        self.spawn: fdspawn[bytes] = _PipeSpawn(self.process.stdin, self.process.stdout)

    def input_is_pending(self) -> bool:
        return False

    def is_being_read(self) -> bool:
        return False

    def close(self) -> None:
        if self.process.poll() is None:
            with contextlib.suppress(psutil.Error):
                for child in psutil.Process(self.process.pid).children(recursive=True):
                    with contextlib.suppress(psutil.Error):
                        child.kill()
            self.process.kill()
        self.process.wait()
        self.spawn.close()
