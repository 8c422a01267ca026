"""Paths within an upload, which have forward slashes, and what their names tell."""

import re
import unicodedata
from pathlib import PurePosixPath

_SOURCE = re.compile(r"(.*\.(?:py|java))(?:\.txt)?|(.*\.py)w", re.IGNORECASE | re.DOTALL)
_ARCHIVE = re.compile(r"\.(zip|tar|tgz|tbz2?|txz|tar\.(gz|bz2|xz))\Z", re.IGNORECASE)


def tidy_name(name: str) -> str:
    """A name from the disk as valid text, spelt the same on every system."""
    raw = name.encode("utf-8", "surrogateescape")
    try:
        return unicodedata.normalize("NFC", raw.decode())
    except UnicodeDecodeError:  # A name is too short to guess at.
        return raw.decode("latin-1")


def name_of(path: str) -> str:
    return path.rpartition("/")[2]


def suffix_of(path: str) -> str:
    _, dot, suffix = name_of(path).rpartition(".")
    return dot + suffix.lower() if dot else ""


def join(folder: str, name: str) -> str:
    return f"{folder}/{name}" if folder and name else folder or name


def distance(path: PurePosixPath, other: PurePosixPath) -> int:
    """How many folders lie between two files."""
    return len(set(path.parents) ^ set(other.parents))


def source_name(path: str) -> str | None:
    """The name that a source file should have had: `a.py` for `a.py`, `a.pyw` or `a.py.txt`."""
    found = _SOURCE.fullmatch(path)
    return found and (found[1] or found[2])


def is_archive(path: str) -> bool:
    """Whether it is one that we can open."""
    return bool(_ARCHIVE.search(path))


def without_suffix(path: str) -> str:
    if found := _ARCHIVE.search(path):
        return path[: found.start()]
    name = source_name(path) or path
    return name.removesuffix(PurePosixPath(name).suffix)


def may_be_unnamed_source(path: str) -> bool:
    suffix = suffix_of(path)
    return not source_name(path) and (suffix in (".txt", ".text") or not suffix[1:2].isalpha())
