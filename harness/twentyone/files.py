"""Writing that leaves either the old file or the whole new one."""

import contextlib
import os
from collections.abc import Iterable
from pathlib import Path

PARTIAL = ".partial"


def write_atomically(path: Path, chunks: Iterable[bytes], durable: bool = False) -> None:
    """`durable` is for what cannot be made again: it is on the disk before the old file goes."""
    if path.exists() and not path.is_file():  # Such as /dev/stdout, which must not be replaced.
        with path.open("wb") as file:
            file.writelines(chunks)
        return
    partial = path.with_name(f".{path.name[:100]}.{os.getpid()}{PARTIAL}")
    try:
        with partial.open("wb") as file:
            file.writelines(chunks)
            if durable:
                file.flush()
                os.fsync(file.fileno())
        partial.replace(path.resolve() if path.is_symlink() else path)
    except BaseException as error:
        with contextlib.suppress(OSError):
            partial.unlink()
        if isinstance(error, OSError) and error.filename in (None, str(partial)):
            error.filename = str(path)
        raise


def topmost(path: str) -> str:
    """The first part of a relative path, with its slash if it is a folder: a/ for a/b/c.txt."""
    first, slash, _ = path.partition("/")
    return first + slash
