"""Lists and reads a tar without trusting it and without extracting it."""

import bz2
import gzip
import io
import itertools
import lzma
import tarfile
import zlib
from functools import partial

from twentyone.model import Entry
from twentyone.submission.entries import IS_LINK, IS_SPECIAL, Refused, tidy_name
from twentyone.submission.members import tidy_members

IS_DAMAGED = "it is damaged or is not a tar"


def decompressed(data: bytes, most_bytes: int) -> bytes:
    try:
        if data.startswith(b"\x1f\x8b"):
            return gzip.open(io.BytesIO(data)).read(most_bytes)
        if data.startswith(b"BZh"):
            return bz2.open(io.BytesIO(data)).read(most_bytes)
        if data.startswith(b"\xfd7zXZ"):
            return lzma.LZMADecompressor(memlimit=256 << 20).decompress(data, most_bytes)
    except (OSError, EOFError, zlib.error, lzma.LZMAError) as error:
        raise Refused(IS_DAMAGED) from error
    return data


def tar_entries(data: bytes, most_members: int) -> list[Entry]:
    try:
        with tarfile.open(fileobj=io.BytesIO(data), mode="r:", encoding="utf-8") as archive:
            members = list(itertools.islice(archive, most_members + 1))
            if len(members) > most_members:
                raise Refused("it holds too many files")
            # tarfile takes a damaged header for the end, and part of the work would be graded.
            if data[archive.offset : archive.offset + tarfile.BLOCKSIZE].strip(b"\0"):
                raise Refused(IS_DAMAGED)
    except (tarfile.TarError, ValueError, IndexError, OverflowError, RecursionError) as error:
        raise Refused(IS_DAMAGED) from error
    return tidy_members(_entry(member, memoryview(data)) for member in members)


def _entry(member: tarfile.TarInfo, data: memoryview) -> Entry:
    name = tidy_name(member.name).replace("\\", "/").replace("\0", "")
    if member.isdir():
        return Entry(name + "/")
    if member.issym() or member.islnk():
        return Entry(name, refusal=IS_LINK)
    if not member.isreg() or member.issparse():
        return Entry(name, refusal=IS_SPECIAL)
    content = data[member.offset_data : member.offset_data + member.size]
    return Entry(name, len(content), partial(bytes, content))
