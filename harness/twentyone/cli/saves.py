"""Notices when a program, its cases or its policy are saved. Polling works on every system."""

import contextlib
import os
import time
from collections.abc import Iterator, Sequence
from pathlib import Path

from twentyone.submission.debris import environment_folders, is_debris
from twentyone.submission.disk import MAX_LISTED
from twentyone.submission.paths import is_archive, source_name

POLL_SECONDS = 0.2
WATCHED_SUFFIXES = (".yaml", ".yml", ".ipynb")


def each_save(paths: Sequence[Path]) -> Iterator[None]:
    """Yields at once, then after each change, even one made while the caller was busy."""
    seen = _snapshot(paths)
    while True:
        yield
        previous = seen
        # An editor may save in several steps, so wait for two looks that agree.
        while (current := _snapshot(paths)) == seen or current != previous:
            previous = current
            time.sleep(POLL_SECONDS)
        seen = current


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
    if source_name(path.name):  # It may import the files beside it.
        yield from path.parent.glob(f"*{path.suffix}")
    room = MAX_LISTED
    for folder, folders, names in os.walk(path):
        room -= len(folders) + len(names)
        if room < 0:
            return
        skipped = environment_folders(os.path.basename(folder), folders + names)
        folders[:] = [name for name in folders if name not in skipped and not is_debris(name)]
        for name in names:
            is_work = source_name(name) or is_archive(name)
            if (is_work or name.lower().endswith(WATCHED_SUFFIXES)) and not is_debris(name):
                yield Path(folder, name)
