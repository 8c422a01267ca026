"""Confinement by an unprivileged user, seccomp and resource limits. Landlock builds on it."""

import contextlib
import ctypes
import os
import resource  # noqa: F401  (loaded now: apply_limits runs once files are out of reach)
import struct
from collections.abc import Callable
from pathlib import Path

from twentyone.errors import MachineError
from twentyone.run.channel import Launch
from twentyone.run.sandbox import seccomp
from twentyone.run.sandbox.cell import Cell, apply_limits
from twentyone.run.sandbox.kernel import adopt_orphans, call

SET_SECCOMP, SET_SECUREBITS, SET_NO_NEW_PRIVS, AMBIENT = 22, 28, 38, 47
CAP_DAC_OVERRIDE, CAP_DAC_READ_SEARCH = 1, 2
OTHERS_THREADS = 512


def _is_walled_off(path: Path) -> bool:
    parts = (path, *path.parents)
    return not all(part.stat().st_mode & (1 if part.is_dir() else 4) for part in parts)


def _keep_capability_to_reach_files(user: int) -> None:
    """Change user, keeping only the right to pass closed folders. Landlock still decides."""
    sets = ctypes.create_string_buffer(24)
    header = ctypes.create_string_buffer(struct.pack("Ii", 0x20080522, 0))
    call("capget", header, sets)
    held = struct.unpack_from("I", sets, 4)[0]
    wanted = CAP_DAC_READ_SEARCH if held >> CAP_DAC_READ_SEARCH & 1 else CAP_DAC_OVERRIDE
    call("prctl", SET_SECUREBITS, 4, 0, 0, 0)  # Changing user keeps capabilities.
    os.setuid(user)
    call("capset", header, struct.pack("6I", *[1 << wanted] * 3, 0, 0, 0))
    call("prctl", AMBIENT, 2, wanted, 0, 0)


def _threads_of_this_user() -> int:
    total = 0
    for entry in os.scandir("/proc"):
        with contextlib.suppress(OSError):
            if entry.name.isdigit() and entry.stat().st_uid == os.getuid():
                total += os.stat(f"{entry.path}/task").st_nlink - 2
    return total


def confine(
    launch: Launch, cell: Cell, guard_files: Callable[[], None] | None = None, scoped: bool = False
) -> Launch:
    """`guard_files` runs in the new process. `scoped` says that it keeps signals inside too."""
    rules = seccomp.program(allow_signals=scoped)
    rules_buffer = ctypes.create_string_buffer(rules)
    rlimits, user = dict(cell.rlimits), launch.user
    walled_off = None
    if user is not None:
        os.chown(cell.scratch, user, user)
        cell.scratch.parent.chmod(0o711)
        walled_off = next(filter(_is_walled_off, [*cell.roots(), cell.scratch.parent]), None)
    elif guard_files:
        # The limit counts the user's other programs too, and they come and go.
        rlimits["nproc"] += _threads_of_this_user() + OTHERS_THREADS
    else:
        raise MachineError("only root can run a program as another user")
    if walled_off and not guard_files:
        raise MachineError(f"other users cannot read {walled_off}")

    def enter() -> None:
        adopt_orphans()
        call("prctl", SET_NO_NEW_PRIVS, 1, 0, 0, 0)
        if guard_files:
            guard_files()
        if user is not None:
            os.setgroups([])
            os.setgid(user)
            if walled_off:
                _keep_capability_to_reach_files(user)
            else:
                os.setuid(user)
        header = struct.pack("HP", len(rules) // 8, ctypes.addressof(rules_buffer))
        call("prctl", SET_SECCOMP, 2, header, 0, 0)
        apply_limits(rlimits)

    return launch._replace(before_exec=enter)
