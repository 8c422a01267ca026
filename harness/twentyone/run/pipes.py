"""A process on plain pipes, for systems without a pty or /proc. Nothing here is POSIX-only."""

import contextlib
import queue
import subprocess
import threading
from typing import IO

import psutil

from twentyone.run.channel import Launch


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
        # Bounded, so that a flood waits in the pipe rather than in our memory.
        self._chunks: queue.Queue[bytes] = queue.Queue(16)
        self._closed = False
        self._ended = False
        threading.Thread(target=self._pump, daemon=True).start()

    def _pump(self) -> None:
        assert self.process.stdout is not None
        with self.process.stdout as output:
            while not self._closed:
                chunk = output.read(65536)
                self._chunks.put(chunk)
                if not chunk:
                    return

    def send(self, data: bytes) -> None:
        assert self.process.stdin is not None
        with contextlib.suppress(OSError):
            self.process.stdin.write(data)

    def receive(self, timeout: float) -> bytes | None:
        if self._ended:
            return b""
        try:
            chunk = self._chunks.get(timeout=timeout)
        except queue.Empty:
            return None
        self._ended = not chunk
        return chunk

    def input_is_pending(self) -> bool:
        return False

    def is_being_read(self) -> bool:
        return False

    def close(self) -> None:
        self._closed = True
        if self.process.poll() is None:
            with contextlib.suppress(psutil.Error):
                for child in psutil.Process(self.process.pid).children(recursive=True):
                    with contextlib.suppress(psutil.Error):
                        child.kill()
            self.process.kill()
        self.process.wait()
        assert self.process.stdin is not None
        self.process.stdin.close()
        while not self._chunks.empty():  # Frees the pump if it waits for room.
            self._chunks.get()
