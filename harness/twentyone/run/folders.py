"""Temporary folders that do not outlive their use, whatever a program did to them."""

import contextlib
import functools
import os
import shutil
import subprocess
import tempfile
from pathlib import Path

from twentyone.run.channel import has_terminals

PREFIX = "twentyone-run-"


def new_folder() -> Path:
    """A private folder with an empty `code` folder in it."""
    _sweep()
    folder = Path(tempfile.mkdtemp(prefix=f"{PREFIX}{os.getpid()}-")).resolve()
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
    if os.name == "posix" and folder.exists():  # Nested too deep, or made unreadable.
        for command in (["chmod", "-R", "u+rwx"], ["rm", "-rf"]):
            with contextlib.suppress(OSError):
                subprocess.run([*command, folder], capture_output=True, check=False)


@functools.cache
def _sweep() -> None:
    """Remove what a killed harness left behind."""
    if not has_terminals():
        return
    for folder in Path(tempfile.gettempdir()).glob(f"{PREFIX}*-*"):
        owner = folder.name.removeprefix(PREFIX).partition("-")[0]
        with contextlib.suppress(OSError):
            ours = not folder.is_symlink() and folder.stat().st_uid == os.geteuid()
            if ours and not os.path.exists(f"/proc/{owner}"):
                remove_folder(folder)
