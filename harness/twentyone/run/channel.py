"""What the dialogue needs of a started process, and which kind this machine can give."""

import os
import subprocess
import sys
from collections.abc import Callable, Mapping, Sequence
from pathlib import Path
from typing import IO, TYPE_CHECKING, NamedTuple, Protocol

if TYPE_CHECKING:
    from pexpect.fdpexpect import fdspawn

LARGEST_READ = 2**16


class Launch(NamedTuple):
    """A command, ready to start."""

    argv: Sequence[str]
    environment: Mapping[str, str]
    folder: Path
    user: int | None = None  # who must be able to open the terminal
    descriptors: tuple[int, ...] = ()  # passed to the process, then closed here
    before_exec: Callable[[], None] | None = None


class Channel(Protocol):
    process: "subprocess.Popen[bytes]"
    spawn: "fdspawn[bytes]"

    def input_is_pending(self) -> bool: ...

    def is_being_read(self) -> bool:
        """Whether something is blocked reading the input, as far as the system can tell."""

    def close(self) -> None:
        """End the process and all that it started."""


def has_terminals() -> bool:
    """False where the pipes are used instead. TWENTYONE_PORTABLE=1 forces that anywhere."""
    return (
        sys.platform == "linux"
        and not os.environ.get("TWENTYONE_PORTABLE")
        and hasattr(os, "fork")
        and hasattr(os, "openpty")
        and os.path.exists("/dev/ptmx")
        and os.path.exists("/proc/self/stat")
    )


def open_channel(launch: Launch, log: IO[bytes]) -> Channel:
    try:
        if has_terminals():
            from twentyone.run.terminal import Terminal

            return Terminal(launch, log)
        from twentyone.run.pipes import Pipes

        return Pipes(launch, log)
    finally:
        for descriptor in launch.descriptors:
            os.close(descriptor)
