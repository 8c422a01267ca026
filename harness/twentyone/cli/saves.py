"""Notices when a file is saved. It polls, since a shared folder may send no events."""

import contextlib
import os
import time
from collections.abc import Iterator, Sequence
from pathlib import Path

from twentyone.submission.debris import environment_folders, is_debris
from twentyone.submission.disk import MAX_LISTED
from twentyone.submission.paths import is_archive, source_name

POLL_SECONDS = 0.2
WORK_SUFFIXES = (".yaml", ".yml", ".ipynb")


def each_save(paths: Sequence[Path]) -> Iterator[bool]:
    """Yields at once, then after each change, even one made while the caller was busy.

    True if a program, a case or the policy changed; False if only what may be a data file did.
    """
    seen, is_work = _snapshot(paths), True
    while True:
        yield is_work
        previous = seen
        # An editor may save in several steps, so wait for two looks that agree.
        while (current := _snapshot(paths)) == seen or current != previous:
            previous = current
            time.sleep(POLL_SECONDS)
        changed = {file for file, _ in seen.items() ^ current.items()}
        seen, is_work = current, any(file in paths or _is_work(file.name) for file in changed)


def _is_work(name: str) -> bool:
    return bool(source_name(name)) or is_archive(name) or name.lower().endswith(WORK_SUFFIXES)


def _snapshot(paths: Sequence[Path]) -> dict[Path, tuple[int, int, int]]:
    stamps = {}
    for path in paths:
        for file in _files(path):
            with contextlib.suppress(OSError):
                status = file.stat()
                stamps[file] = (status.st_mtime_ns, status.st_size, status.st_ino)
    return stamps


def _files(path: Path) -> Iterator[Path]:
    yield from () if path.is_dir() else [path]
    if source_name(path.name):  # It may import or read the files beside it.
        yield from filter(os.path.isfile, path.parent.glob("[!.]*"))
    room = MAX_LISTED
    for folder, folders, names in os.walk(path):
        room -= len(folders) + len(names)
        if room < 0:
            return
        skipped = environment_folders(os.path.basename(folder), folders + names)
        folders[:] = [name for name in folders if name not in skipped and not is_debris(name)]
        yield from (Path(folder, name) for name in names if not is_debris(name))
