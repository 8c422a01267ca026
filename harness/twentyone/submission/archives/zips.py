"""Lists and reads a zip."""

import errno
import io
import stat
import struct
import zipfile
import zlib
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from functools import partial
from pathlib import Path
from typing import IO

from twentyone.model import ListedFile
from twentyone.submission.archives.unpacked import as_unpacked
from twentyone.submission.paths import tidy_name
from twentyone.submission.refusals import IS_LINK, IS_SPECIAL, Refused, disk_faults

_ENCRYPTED_FLAG = 0x1
_UTF8_FLAG = 0x800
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


def list_zip(archive: zipfile.ZipFile) -> list[ListedFile]:
    return as_unpacked(
        ListedFile(
            _name(member),
            member.file_size,
            partial(_read, archive, member),
            _refusal(member),
            member.compress_size,
        )
        for member in archive.infolist()
    )


def _name(member: zipfile.ZipInfo) -> str:
    name = member.filename.replace("\\", "/")
    if not member.flag_bits & _UTF8_FLAG:
        # macOS writes UTF-8 without saying so.
        with suppress(UnicodeError):
            name = name.encode("cp437").decode("utf-8")
    return tidy_name(name)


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
