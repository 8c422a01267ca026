"""Confinement without namespaces: Landlock for files and signals, seccomp for the rest."""

import functools
import os
import stat
import struct
from collections.abc import Iterator

from twentyone.errors import MachineError
from twentyone.run.channel import Launch
from twentyone.run.sandbox import user
from twentyone.run.sandbox.cell import DEVICES, Cell
from twentyone.run.sandbox.kernel import call

CREATE_RULESET, ADD_RULE, RESTRICT_SELF = 444, 445, 446
EXECUTE, WRITE_FILE, READ_FILE, READ_DIR = 1, 2, 4, 8
REMOVE_DIR, REMOVE_FILE, MAKE_DIR, MAKE_REG, REFER, TRUNCATE = 16, 32, 128, 256, 2**13, 2**14
READ = EXECUTE | READ_FILE | READ_DIR
USE_FILE = READ_FILE | WRITE_FILE | TRUNCATE
OWN = USE_FILE | READ_DIR | REMOVE_DIR | REMOVE_FILE | MAKE_DIR | MAKE_REG | REFER
SCOPED_SINCE = 6


@functools.cache
def abi() -> int:
    """The kernel's Landlock version. TWENTYONE_LANDLOCK_ABI lowers it, to act as older ones do."""
    try:
        version = call("syscall", CREATE_RULESET, None, 0, 1)
    except OSError as error:
        raise MachineError(f"this kernel has no Landlock ({error.strerror})") from error
    version = min(version, int(os.environ.get("TWENTYONE_LANDLOCK_ABI", version)))
    if version < 1:
        raise MachineError("this kernel has no Landlock")
    return version


def _handled() -> int:
    return (1 << {1: 13, 2: 14}.get(abi(), 15)) - 1


def _allow(ruleset: int, path: str, access: int) -> None:
    descriptor = os.open(path, os.O_PATH)
    try:
        if not stat.S_ISDIR(os.fstat(descriptor).st_mode):
            access &= EXECUTE | USE_FILE
        rule = struct.pack("=Qi", access & _handled(), descriptor)
        call("syscall", ADD_RULE, ruleset, 1, rule, 0)
    finally:
        os.close(descriptor)


def _around(folder: str, holes: list[str]) -> Iterator[tuple[str, int]]:
    """Landlock only allows, so a hole is made by allowing everything beside it."""
    if not any(hole.startswith(folder + "/") for hole in holes):
        yield folder, READ
        return
    yield folder, READ_DIR
    for entry in os.scandir(folder):
        if entry.path not in holes and not entry.is_symlink():
            yield from _around(entry.path, holes)


def confine(launch: Launch, cell: Cell) -> Launch:
    scoped = abi() >= SCOPED_SINCE
    attributes = struct.pack("QQQ", _handled(), 0, 3 if scoped else 0)
    ruleset = call("syscall", CREATE_RULESET, attributes, len(attributes), 0)
    for root in cell.roots():
        holes = [str(hole) for hole in cell.holes(root)]
        for path, access in () if root.is_symlink() else _around(str(root), holes):
            _allow(ruleset, path, access)
    for device in DEVICES:
        _allow(ruleset, device, USE_FILE)
    _allow(ruleset, str(cell.scratch), OWN)

    def guard_files() -> None:
        if os.isatty(0):
            _allow(ruleset, os.ttyname(0), USE_FILE)
        call("syscall", RESTRICT_SELF, ruleset, 0)
        os.set_inheritable(ruleset, False)

    return user.confine(launch._replace(descriptors=(ruleset,)), cell, guard_files, scoped)
