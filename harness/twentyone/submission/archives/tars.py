"""Lists and reads a tar."""

import bz2
import gzip
import io
import itertools
import lzma
import tarfile
import zlib
from functools import partial

from twentyone.model import ListedFile
from twentyone.submission.archives.unpacked import as_unpacked
from twentyone.submission.paths import tidy_name
from twentyone.submission.refusals import IS_LINK, IS_SPECIAL, Refused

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


def list_tar(data: bytes, most_members: int) -> list[ListedFile]:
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
    return as_unpacked(_listed(member, memoryview(data)) for member in members)


def _listed(member: tarfile.TarInfo, data: memoryview) -> ListedFile:
    name = tidy_name(member.name).replace("\\", "/").replace("\0", "")
    if member.isdir():
        return ListedFile(name + "/")
    if member.issym() or member.islnk():
        return ListedFile(name, refusal=IS_LINK)
    if not member.isreg() or member.issparse():
        return ListedFile(name, refusal=IS_SPECIAL)
    content = data[member.offset_data : member.offset_data + member.size]
    return ListedFile(name, len(content), partial(bytes, content))
