"""What one confined process may touch and use, whichever sandbox enforces it."""

import functools
from collections.abc import Mapping
from pathlib import Path
from typing import NamedTuple

from twentyone.model import Limits
from twentyone.run.watch import RUNTIME_MB, RUNTIME_THREADS

SYSTEM = tuple(
    map(Path, ("/usr/bin", "/usr/lib", "/usr/lib64", "/bin", "/lib", "/lib64", "/etc/ld.so.cache"))
)
DEVICES = ("/dev/null", "/dev/zero", "/dev/random", "/dev/urandom")


class Cell(NamedTuple):
    readable: tuple[Path, ...]
    hidden: tuple[Path, ...]
    scratch: Path
    scratch_kb: int
    rlimits: Mapping[str, int]  # by prlimit's names

    def roots(self) -> list[Path]:
        """The readable paths that exist and are not inside another."""
        found: list[Path] = []
        for path in sorted(self.readable, key=lambda path: len(path.parts)):
            if path.exists() and not any(_inside(path, root) for root in found):
                found.append(path)
        return found

    def holes(self, root: Path) -> list[Path]:
        """What must stay unreadable inside a root. Installed packages may include this one."""
        if root.is_symlink():
            return []
        holes = list(_package_folders(root)) if root.name != "code" else []
        for path in sorted(self.hidden):
            is_new = _inside(path, root) and not any(_inside(path, hole) for hole in holes)
            if is_new and path.exists() and not any(_inside(r, path) for r in self.readable):
                holes.append(path)
        return holes


def _inside(path: Path, folder: Path) -> bool:
    return path.parts[: len(folder.parts)] == folder.parts


@functools.cache
def _package_folders(root: Path) -> frozenset[Path]:
    found = (path.resolve() for path in root.glob("python*/*-packages"))
    return frozenset(path for path in found if _inside(path, root))


def resource_limits(limits: Limits, limit_address_space: bool) -> dict[str, int]:
    rlimits = {
        "core": 0,
        "nofile": 256,
        "fsize": limits.file_kb * 1024,
        "nproc": limits.processes + RUNTIME_THREADS,
    }
    if limit_address_space:
        rlimits["as"] = (limits.memory_mb + RUNTIME_MB // 2) * 2**20
    return rlimits


def apply_limits(rlimits: Mapping[str, int]) -> None:
    import resource

    for name, value in rlimits.items():
        which = getattr(resource, f"RLIMIT_{name.upper()}")
        ceiling = resource.getrlimit(which)[1]
        if ceiling != resource.RLIM_INFINITY:
            value = min(value, ceiling)
        resource.setrlimit(which, (value, value))
