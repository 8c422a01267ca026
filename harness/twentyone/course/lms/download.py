"""A class's folder or zip, browsed alike."""

import os
import weakref
from collections import defaultdict
from functools import lru_cache
from pathlib import Path
from typing import NamedTuple

from twentyone.errors import InputError
from twentyone.model import Entry
from twentyone.submission.entries import (
    Refused,
    disk_entries,
    disk_faults,
    is_debris,
    join,
    tidy_name,
)
from twentyone.submission.members import ESCAPES
from twentyone.submission.uploads import refusal
from twentyone.submission.zips import open_zip, zip_entries

MAX_INDEX_MB = 64  # about 400,000 names


class Item(NamedTuple):
    name: str
    location: str
    is_folder: bool


class FolderDownload:
    def __init__(self, path: Path) -> None:
        self.path = path
        self.refused: list[str] = []

    def items(self, folder: str) -> list[Item]:
        follow = not folder  # Only a link at the top is surely the instructor's own.
        with disk_faults(self.path / folder), os.scandir(self.path / folder) as found:
            return sorted(
                Item(tidy_name(it.name), join(folder, it.name), it.is_dir(follow_symlinks=follow))
                for it in found
                if not is_debris(it.name)
            )

    def entries(self, location: str, name: str) -> list[Entry]:
        path = self.path / location
        if "/" not in location and os.path.exists(path):
            path = path.resolve()
        return disk_entries(path, name)


class ZipDownload:
    def __init__(self, path: Path) -> None:
        self.path = path
        self.refused: list[str] = []
        self._files: dict[str, Entry] = {}
        self._folders: defaultdict[str, set[str]] = defaultdict(set)
        self._skipped: defaultdict[str, list[Entry]] = defaultdict(list)  # by the folder in sight
        file = path.open("rb")
        weakref.finalize(self, file.close)
        entries = zip_entries(open_zip(file, MAX_INDEX_MB << 20))
        for entry in (entry for entry in entries if not entry.skipped):
            if entry.refusal == ESCAPES:
                self.refused.append(refusal(entry.path, ESCAPES))
                continue
            folder = ""
            for name in entry.path.split("/"):
                self._folders[folder].add(name)
                folder = join(folder, name)
            if not entry.path.endswith("/"):
                self._files[entry.path] = entry
        for entry in (entry for entry in entries if entry.skipped):
            folder = entry.path
            while folder and folder not in self._folders:
                folder = folder.rpartition("/")[0]
            self._skipped[folder].append(entry)

    def items(self, folder: str) -> list[Item]:
        return [
            Item(name, join(folder, name), join(folder, name) in self._folders)
            for name in sorted(self._folders.get(folder, ()))
            if name
        ]

    def entries(self, location: str, name: str) -> list[Entry]:
        found = [self._files[location]._replace(path=name)] if location in self._files else []
        for entry in self._skipped.get(location, ()):
            found.append(entry._replace(path=join(name, entry.path[len(location) + 1 :])))
        for item in self.items(location):
            found += self.entries(item.location, join(name, item.name))
        return found


Download = FolderDownload | ZipDownload


def open_download(path: Path) -> Download:
    with disk_faults(path):
        if path.is_dir():
            return FolderDownload(path)
        status = path.stat()
        try:
            return _open_zip_once(path, (os.getpid(), status.st_mtime_ns, status.st_size))
        except Refused as reason:
            raise InputError.at(
                path, None, str(reason), "Download it again, or give a folder of submissions"
            ) from reason


def read_file(download: Download, item: Item, max_bytes: int) -> bytes:
    """One of the LMS's own files."""
    if item.is_folder:
        raise Refused("it is a folder")
    (entry,) = download.entries(item.location, item.name)
    if entry.refusal:
        raise Refused(entry.refusal)
    if entry.size > max_bytes:
        raise Refused(f"it is larger than {max_bytes >> 10:,} KB")
    return entry.read()


@lru_cache(maxsize=1)
def _open_zip_once(path: Path, _version: tuple[int, int, int]) -> ZipDownload:
    # The process id is in the key because a forked worker would share its parent's file offset.
    return ZipDownload(path)
