"""A class's folder or zip, browsed alike."""

import os
import weakref
from collections import defaultdict
from functools import lru_cache
from pathlib import Path
from typing import NamedTuple

from twentyone.errors import InputError
from twentyone.model import ListedFile
from twentyone.submission.archives.zips import list_zip, open_zip
from twentyone.submission.debris import is_debris
from twentyone.submission.disk import list_disk
from twentyone.submission.paths import join, tidy_name
from twentyone.submission.refusals import ESCAPES, Refused, disk_faults, refusal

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

    def files(self, location: str, name: str) -> list[ListedFile]:
        path = self.path / location
        if "/" not in location and os.path.exists(path):
            path = path.resolve()
        return list_disk(path, name)


class ZipDownload:
    def __init__(self, path: Path) -> None:
        self.path = path
        self.refused: list[str] = []
        self._files: dict[str, ListedFile] = {}
        self._folders: defaultdict[str, set[str]] = defaultdict(set)
        self._skipped: defaultdict[str, list[ListedFile]] = defaultdict(list)  # by nearest folder
        stream = path.open("rb")
        weakref.finalize(self, stream.close)
        files = list_zip(open_zip(stream, MAX_INDEX_MB << 20))
        for file in (file for file in files if not file.skipped):
            if file.refusal == ESCAPES:
                self.refused.append(refusal(file.path, ESCAPES))
                continue
            folder = ""
            for name in file.path.split("/"):
                self._folders[folder].add(name)
                folder = join(folder, name)
            if not file.path.endswith("/"):
                self._files[file.path] = file
        for file in (file for file in files if file.skipped):
            folder = file.path
            while folder and folder not in self._folders:
                folder = folder.rpartition("/")[0]
            self._skipped[folder].append(file)

    def items(self, folder: str) -> list[Item]:
        return [
            Item(name, join(folder, name), join(folder, name) in self._folders)
            for name in sorted(self._folders.get(folder, ()))
            if name
        ]

    def files(self, location: str, name: str) -> list[ListedFile]:
        found = [self._files[location]._replace(path=name)] if location in self._files else []
        for file in self._skipped.get(location, ()):
            found.append(file._replace(path=join(name, file.path[len(location) + 1 :])))
        for item in self.items(location):
            found += self.files(item.location, join(name, item.name))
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
    (file,) = download.files(item.location, item.name)
    if file.refusal:
        raise Refused(file.refusal)
    if file.size > max_bytes:
        raise Refused(f"it is larger than {max_bytes >> 10:,} KB")
    return file.read()


@lru_cache(maxsize=1)
def _open_zip_once(path: Path, _version: tuple[int, int, int]) -> ZipDownload:
    # The process id is in the key because a forked worker would share its parent's file offset.
    return ZipDownload(path)
