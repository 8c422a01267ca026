"""The machine as a program sees it: one user, and a fresh copy of its files for each run."""

from __future__ import annotations

import builtins
import io
import os
import stat
from time import time_ns

from .wire import SCRATCH, replace

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable
    from typing import Any

USER, MACHINE = "student", "computer"
HOME = os.path.join(SCRATCH, USER)
PROJECT = os.path.join(HOME, "project")
real_open, real_stat, real_listdir = open, os.stat, os.listdir


def read(path: str) -> bytes:
    with real_open(path, "rb", buffering=0) as file:
        return file.read()


class PrivateCopy:
    def __init__(self, staged: str) -> None:
        self.originals: dict[str, str] = {}
        self.folders = [SCRATCH, HOME, *(os.path.join(HOME, n) for n in ("Desktop", "Documents"))]
        for folder, _, names in os.walk(staged):
            copy = PROJECT + folder.removeprefix(staged)
            self.folders.append(copy)
            self.originals |= {os.path.join(copy, n): os.path.join(folder, n) for n in names}
        self.modes: dict[str, int] = {SCRATCH: real_stat(SCRATCH).st_mode}
        self.stamps: dict[str, tuple[int, int]] = {}  # of the files known to be unchanged

    def restore(self) -> None:
        """Undo whatever a run did in the scratch folder."""
        kept = {SCRATCH}
        self.clear(SCRATCH, kept)
        for path in (*self.folders, *self.originals):
            if path in kept:
                continue
            if path in self.originals:
                with real_open(path, "wb") as file:
                    file.write(read(self.originals[path]))
            else:
                os.mkdir(path)
            self.modes[path] = real_stat(path).st_mode

    def clear(self, folder: str, kept: set[str]) -> None:
        for name in real_listdir(folder):
            path = folder + os.sep + name
            status = os.lstat(path)
            ours = folder in kept and status.st_mode == self.modes.get(path)
            if stat.S_ISDIR(status.st_mode):
                if ours:
                    kept.add(path)
                self.clear(path, kept)
                if not ours:
                    os.rmdir(path)
            elif ours and self.is_unchanged(path, status):
                kept.add(path)
            else:
                os.unlink(path)

    def is_unchanged(self, path: str, status: os.stat_result) -> bool:
        changed = status.st_mtime_ns if os.name == "nt" else status.st_ctime_ns
        stamp = (status.st_ino, changed)
        if self.stamps.get(path) == stamp:
            return True
        if status.st_nlink > 1 or read(path) != read(self.originals[path]):
            return False
        # A change within the same tick of the file system's clock would leave the same stamp.
        tick = 5 * 10**7 if changed % 10**9 else 2 * 10**9
        if time_ns() - changed > tick:
            self.stamps[path] = stamp
        return True


def install_files(copy: PrivateCopy) -> None:
    spellings = {path.lower(): path for path in (*copy.folders, *copy.originals)}

    def as_uploaded(path: Any) -> Any:
        """Windows and macOS ignore case in a name, and Windows has backslashes."""
        name = os.fspath(path) if hasattr(path, "__fspath__") else path
        if not isinstance(name, str) or os.path.lexists(name):
            return path
        return spellings.get(os.path.abspath(name.replace("\\", "/")).lower(), path)

    def lenient(function: Callable[..., Any], keyword: str) -> Callable[..., Any]:
        def call(*args: Any, **options: Any) -> Any:
            path = args[0] if args else options.pop(keyword, ".")
            return function(as_uploaded(path), *args[1:], **options)

        return call

    def pretended(function: Callable[..., None]) -> Callable[..., None]:
        """No sandbox lets a file's mode or time be set, which shutil.copy does in passing."""

        def call(path: Any, *args: Any, **options: Any) -> None:
            try:
                function(path, *args, **options)
            except PermissionError:
                place = "" if isinstance(path, int) else os.path.abspath(os.fsdecode(path))
                if not place.startswith(SCRATCH):
                    raise
                real_stat(path)

        return call

    for module in (builtins, io):
        replace(module, open=lenient(module.open, "file"))
    replace(os, stat=lenient(os.stat, "path"), listdir=lenient(os.listdir, "path"))
    replace(os, chmod=pretended(os.chmod), utime=pretended(os.utime))


def install_user() -> None:
    os.environ.update(HOME=HOME, USERPROFILE=HOME, USER=USER, LOGNAME=USER, USERNAME=USER)
    replace(os, getlogin=lambda: USER)
    if hasattr(os, "uname"):
        system, _, *rest = os.uname()
        replace(os, uname=lambda: os.uname_result((system, MACHINE, *rest)))


def adapt_pwd(pwd: Any) -> None:
    entry = pwd.struct_passwd((USER, "x", 1000, 1000, USER.title(), HOME, "/bin/sh"))
    replace(pwd, getpwuid=lambda _: entry, getpwnam=lambda _: entry, getpwall=lambda: [entry])


def adapt_socket(socket: Any) -> None:
    replace(socket, gethostname=lambda: MACHINE)
