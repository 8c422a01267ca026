"""The files of a folder or zip, listed alike and read only on demand."""

import os
import stat
import unicodedata
from collections.abc import Collection, Iterator
from contextlib import contextmanager, suppress
from functools import partial
from pathlib import Path

from twentyone.errors import HarnessError
from twentyone.model import Entry
from twentyone.text import one_line

MAX_FOLDER_ENTRIES = 20_000
MAX_FOLDER_DEPTH = 40
MAX_GLANCED = 1_000  # entries of skipped folders, in which work may have been saved by mistake

IS_LINK = "it is a link"
IS_SPECIAL = "it is not an ordinary file"
IS_TOO_DEEP = f"it lies more than {MAX_FOLDER_DEPTH} folders deep"

_DEBRIS = {
    "__macosx",
    "__pycache__",
    "conda-meta",
    "desktop.ini",
    "icon\r",
    "node_modules",
    "site-packages",
    "thumbs.db",
}
_NEVER_WORK = {".git", "__macosx", "__pycache__", "conda-meta"}
_LIBRARIES = {"node_modules", "site-packages"}
_ENVIRONMENT_MARKERS = {"pyvenv.cfg", "conda-meta"}
_ENVIRONMENT_FOLDERS = {"bin", "etc", "include", "lib", "lib64", "scripts", "share"}


class Refused(Exception):
    """Why a file will not be read, as a clause: "it is encrypted"."""


def is_debris(name: str) -> bool:
    """Whether a tool, rather than the student, made the file or folder of this name."""
    # ". Name" is how an LMS lists someone who has only one name.
    return (name.startswith(".") and not name.startswith(". ")) or name.lower() in _DEBRIS


def may_hold_work(path: str) -> bool:
    """Whether a student could have saved this skipped file or folder."""
    parts = path.lower().split("/")
    return (
        _NEVER_WORK.isdisjoint(parts)
        and _LIBRARIES.isdisjoint(parts[:-2])
        and not parts[-1].startswith("._")
    )


def environment_folders(parent: str, names: Collection[str]) -> set[str]:
    """Those of a folder's `names` that belong to a virtual environment.

    The environment is not skipped whole, since beginners do save their program in it.
    """
    if parent.lower() != "venv" and _ENVIRONMENT_MARKERS.isdisjoint(names):
        return set()
    return {name for name in names if name.lower() in _ENVIRONMENT_FOLDERS}


def tidy_name(name: str) -> str:
    """A name from the disk as valid text, spelt the same on every system."""
    if name.isascii():
        return name
    raw = name.encode("utf-8", "surrogateescape")
    try:
        return unicodedata.normalize("NFC", raw.decode("utf-8"))
    except UnicodeDecodeError:
        return raw.decode("latin-1")


@contextmanager
def disk_faults(path: Path) -> Iterator[None]:
    """Keep a fault of this machine from passing for something that a student left out."""
    try:
        yield
    except OSError as error:
        raise HarnessError(
            f"{one_line(str(path))} could not be read ({error.strerror or error}). "
            "Check its permissions and the disk, then run the command again."
        ) from error


def disk_entries(location: Path, path: str) -> list[Entry]:
    """The file at `location`, or all below it, named from `path`. No link is followed."""
    entries: list[Entry] = []
    pending = [(location, path)]
    aside: list[tuple[Path, str]] = []
    room = MAX_FOLDER_ENTRIES
    while pending:
        location, path = pending.pop()
        with disk_faults(location):
            status = location.lstat()
            if not stat.S_ISDIR(status.st_mode):
                entries.append(_file_entry(location, path, status))
                continue
            if path.count("/") >= MAX_FOLDER_DEPTH:
                entries.append(Entry(path, refusal=IS_TOO_DEEP))
                continue
            names = os.listdir(location)
        room -= len(names)
        if room < 0:
            raise Refused(f"it holds more than {MAX_FOLDER_ENTRIES:,} files and folders")
        skipped = environment_folders(location.name, names)
        for name in sorted(names):
            queue = aside if name in skipped or is_debris(name) else pending
            queue.append((location / name, join(path, tidy_name(name))))
    return entries + [entry._replace(skipped=True) for entry in glance(aside)]


def glance(places: list[tuple[Path, str]]) -> list[Entry]:
    """The readable files at or below these locations, nearest first, as far as a bound allows."""
    entries = []
    pending = list(places)
    for location, path in pending:
        if not may_hold_work(path):
            continue
        with suppress(OSError):
            status = location.lstat()
            if stat.S_ISREG(status.st_mode):
                entries.append(_file_entry(location, path, status))
            elif stat.S_ISDIR(status.st_mode) and len(pending) < MAX_GLANCED:
                names = sorted(os.listdir(location))[:MAX_GLANCED]
                pending += [(location / name, join(path, tidy_name(name))) for name in names]
    return entries


def suffix_of(path: str) -> str:
    _, dot, suffix = path.rpartition("/")[2].rpartition(".")
    return dot + suffix.lower() if dot else ""


def join(folder: str, name: str) -> str:
    return f"{folder}/{name}" if folder and name else folder or name


def _file_entry(location: Path, path: str, status: os.stat_result) -> Entry:
    if stat.S_ISLNK(status.st_mode):
        return Entry(path, refusal=IS_LINK)
    if not stat.S_ISREG(status.st_mode):
        return Entry(path, refusal=IS_SPECIAL)
    return Entry(path, status.st_size, partial(_read_file, location, status.st_size))


def _read_file(location: Path, size: int) -> bytes:
    with disk_faults(location), location.open("rb") as file:
        return file.read(size)
