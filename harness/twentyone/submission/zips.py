"""Lists and reads a zip without trusting it and without extracting it."""

import errno
import io
import re
import stat
import struct
import unicodedata
import zipfile
import zlib
from collections import defaultdict
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from functools import partial
from pathlib import Path
from typing import IO

from twentyone.submission.entries import (
    IS_LINK,
    IS_SPECIAL,
    IS_TOO_DEEP,
    MAX_FOLDER_DEPTH,
    Entry,
    Refused,
    disk_faults,
    environment_folders,
    is_debris,
)

ESCAPES = "its path leads out of the folder"

_ENCRYPTED_FLAG = 0x1
_UTF8_FLAG = 0x800
_ABSOLUTE = re.compile(r"/|[A-Za-z]:/")
_DAMAGE = (
    zipfile.BadZipFile,
    zlib.error,
    struct.error,
    EOFError,
    NotImplementedError,
    OverflowError,
    ValueError,
)


def open_zip(file: IO[bytes], max_index_bytes: int) -> zipfile.ZipFile:
    with _refusing_damage("it is damaged or is not a zip"):
        if _index_size(file) > max_index_bytes:
            raise Refused("it holds too many files")
        return zipfile.ZipFile(file)


def zip_entries(archive: zipfile.ZipFile) -> list[Entry]:
    """Every member but the debris. Folders are listed too, with a closing slash."""
    entries = []
    for member in archive.infolist():
        name = _name(member)
        parts = [part for part in name.split("/") if part not in ("", ".")]
        if not parts:
            continue
        if ".." in parts or _ABSOLUTE.match(name):
            entries.append(Entry(name, refusal=ESCAPES))
        elif len(parts) > MAX_FOLDER_DEPTH:
            if not any(map(is_debris, parts[:MAX_FOLDER_DEPTH])):
                entries.append(Entry("/".join(parts[:MAX_FOLDER_DEPTH]), refusal=IS_TOO_DEEP))
        elif name.endswith("/"):
            entries.append(Entry("/".join(parts) + "/"))
        else:
            read = partial(_read, archive, member)
            path = "/".join(parts)
            entries.append(
                Entry(path, member.file_size, read, _refusal(member), member.compress_size)
            )
    return _without_debris(entries)


def _without_debris(entries: list[Entry]) -> list[Entry]:
    children: defaultdict[str, set[str]] = defaultdict(set)
    for entry in entries:
        folder = ""
        for part in [] if entry.refusal == ESCAPES else entry.path.split("/"):
            children[folder].add(part)
            folder += part + "/"
    skipped = {
        folder: environment_folders(folder[:-1].rpartition("/")[2], names)
        for folder, names in children.items()
    }

    def prune(entry: Entry) -> Entry:
        folder = ""
        for part in [] if entry.refusal == ESCAPES else entry.path.split("/"):
            if is_debris(part) or part in skipped[folder]:
                # The folder stays: a student who sent only debris still sent something.
                return Entry(folder)
            folder += part + "/"
        return entry

    # Of two members with one name the later wins, as it does when unzipping.
    return list({entry.path: entry for entry in map(prune, entries) if entry.path}.values())


def _name(member: zipfile.ZipInfo) -> str:
    name = member.filename.replace("\\", "/")
    if name.isascii():
        return name
    if not member.flag_bits & _UTF8_FLAG:
        # macOS writes UTF-8 without saying so.
        with suppress(UnicodeError):
            name = name.encode("cp437").decode("utf-8")
    return unicodedata.normalize("NFC", name)


def _refusal(member: zipfile.ZipInfo) -> str:
    kind = stat.S_IFMT(member.external_attr >> 16)
    if kind == stat.S_IFLNK:
        return IS_LINK
    if kind in (stat.S_IFIFO, stat.S_IFCHR, stat.S_IFBLK, stat.S_IFSOCK):
        return IS_SPECIAL
    if member.flag_bits & _ENCRYPTED_FLAG:
        return "it is encrypted"
    return ""


def _read(archive: zipfile.ZipFile, member: zipfile.ZipInfo) -> bytes:
    if member.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED):
        # zipfile puts no bound on what the other methods unpack to.
        raise Refused("it is compressed by a method other than the usual one, Deflate")
    with (
        disk_faults(Path(archive.filename or member.filename)),
        _refusing_damage("it is damaged"),
        archive.open(member) as file,
    ):
        # One more than the stated size, so that the checksum is always reached.
        return file.read(member.file_size + 1)


def _index_size(file: IO[bytes]) -> int:
    """The stated size of the central directory, all of which zipfile would parse."""
    file.seek(max(0, file.seek(0, io.SEEK_END) - 66_000))
    tail = file.read()
    end = tail.rfind(b"PK\x05\x06", 0, len(tail) - 18)
    if end < 0:
        raise zipfile.BadZipFile
    if tail[end - 20 : end - 16] == b"PK\x06\x07":  # Zip64 keeps it in an earlier record
        return int.from_bytes(tail[end - 36 : end - 28], "little")
    return int.from_bytes(tail[end + 12 : end + 16], "little")


@contextmanager
def _refusing_damage(reason: str) -> Iterator[None]:
    try:
        yield
    except _DAMAGE as error:
        raise Refused(reason) from error
    except OSError as error:
        if error.errno == errno.EINVAL:  # a damaged offset, not a fault of the disk
            raise Refused(reason) from error
        raise
