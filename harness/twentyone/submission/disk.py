"""Lists the files below a folder, to be read only on demand."""

import os
import stat
from contextlib import suppress
from functools import partial
from pathlib import Path

from twentyone.model import ListedFile
from twentyone.submission.debris import environment_folders, is_debris, may_hold_work
from twentyone.submission.paths import join, tidy_name
from twentyone.submission.refusals import (
    IS_LINK,
    IS_SPECIAL,
    IS_TOO_DEEP,
    MAX_FOLDER_DEPTH,
    Refused,
    disk_faults,
)

MAX_LISTED = 20_000
MAX_GLANCED = 1_000  # files of skipped folders, in which work may have been saved by mistake


def list_disk(location: Path, path: str) -> list[ListedFile]:
    """The file at `location`, or all below it, named from `path`. No link is followed."""
    files: list[ListedFile] = []
    pending = [(location, path)]
    aside: list[tuple[Path, str]] = []
    room = MAX_LISTED
    while pending:
        location, path = pending.pop()
        with disk_faults(location):
            status = location.lstat()
            if not stat.S_ISDIR(status.st_mode):
                files.append(_listed(location, path, status))
                continue
            if path.count("/") >= MAX_FOLDER_DEPTH:
                files.append(ListedFile(path, refusal=IS_TOO_DEEP))
                continue
            names = os.listdir(location)
        room -= len(names)
        if room < 0:
            raise Refused(f"it holds more than {MAX_LISTED:,} files and folders")
        skipped = environment_folders(location.name, names)
        for name in sorted(names):
            queue = aside if name in skipped or is_debris(name) else pending
            queue.append((location / name, join(path, tidy_name(name))))
    return files + [file._replace(skipped=True) for file in glance(aside)]


def glance(places: list[tuple[Path, str]]) -> list[ListedFile]:
    """The readable files at or below these locations, nearest first, as far as a bound allows."""
    files = []
    pending = list(places)
    for location, path in pending:
        if not may_hold_work(path):
            continue
        with suppress(OSError):
            status = location.lstat()
            if stat.S_ISREG(status.st_mode):
                files.append(_listed(location, path, status))
            elif stat.S_ISDIR(status.st_mode) and len(pending) < MAX_GLANCED:
                names = sorted(os.listdir(location))[:MAX_GLANCED]
                pending += [(location / name, join(path, tidy_name(name))) for name in names]
    return files


def _listed(location: Path, path: str, status: os.stat_result) -> ListedFile:
    if stat.S_ISLNK(status.st_mode):
        return ListedFile(path, refusal=IS_LINK)
    if not stat.S_ISREG(status.st_mode):
        return ListedFile(path, refusal=IS_SPECIAL)
    return ListedFile(path, status.st_size, partial(_read_file, location, status.st_size))


def _read_file(location: Path, size: int) -> bytes:
    with disk_faults(location), location.open("rb") as stream:
        return stream.read(size)
