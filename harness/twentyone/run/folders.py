"""Temporary folders that do not outlive their use, whatever a program did to them."""

import contextlib
import functools
import os
import shutil
import tempfile
from pathlib import Path

from twentyone.run.channel import has_terminals
from twentyone.run.processes import run_tool

REMOVAL_SECONDS = 120


def new_folder() -> Path:
    """A private folder with an empty `code` folder in it."""
    _sweep_once()
    folder = Path(tempfile.mkdtemp(prefix=f"{_prefix()}{os.getpid()}-")).resolve()
    (folder / "code").mkdir()
    (folder / "code").chmod(0o755)
    return folder


def stage(folder: Path, name: str, data: bytes) -> Path:
    """Write a file that a host may read, whatever the umask is."""
    path = folder / "code"
    *parents, file_name = name.split("/")
    for part in parents:
        path /= part
        path.mkdir(exist_ok=True)
        path.chmod(0o755)
    path /= file_name
    path.write_bytes(data)
    path.chmod(0o644)
    return path


def remove_folder(folder: Path) -> None:
    with contextlib.suppress(RecursionError):
        shutil.rmtree(folder, ignore_errors=True)
    if os.name == "nt" and folder.exists():  # It deletes no read-only file.
        with contextlib.suppress(OSError, RecursionError):
            for path in folder.rglob("*"):
                if not path.is_symlink():
                    path.chmod(0o700)
            shutil.rmtree(folder, ignore_errors=True)
    if os.name == "posix" and folder.exists():  # Nested too deep, or made unreadable.
        for command in (["chmod", "-R", "u+rwx"], ["rm", "-rf"]):
            with contextlib.suppress(OSError):
                run_tool([*command, folder], REMOVAL_SECONDS)


def sweep() -> None:
    """Remove the folders of processes that are gone, such as a harness that was killed."""
    for folder in Path(tempfile.gettempdir()).glob(f"{_prefix()}*-*"):
        owner = folder.name.removeprefix(_prefix()).partition("-")[0]
        with contextlib.suppress(OSError, ValueError):
            ours = os.name != "posix" or folder.lstat().st_uid == os.geteuid()
            if ours and not _is_running(int(owner)):
                remove_folder(folder)


_sweep_once = functools.cache(sweep)


def _is_running(pid: int) -> bool:
    if has_terminals():
        return os.path.exists(f"/proc/{pid}")
    import psutil

    return psutil.pid_exists(pid)


@functools.cache
def _prefix() -> str:
    """Containers may share a temporary folder without sharing process ids."""
    namespace = Path("/proc/self/ns/pid")
    return f"twentyone-run-{namespace.stat().st_ino if namespace.exists() else 0:x}-"
