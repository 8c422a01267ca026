"""Lists one student's file, folder or archive, and reads its sources into memory."""

import io
import os
from collections import Counter
from collections.abc import Collection, Iterable
from functools import partial
from pathlib import Path, PurePosixPath

from twentyone.errors import InputError
from twentyone.model import Limits, ListedFile, SourceFile, Upload
from twentyone.submission.disk import list_disk
from twentyone.submission.paths import (
    is_archive,
    join,
    name_of,
    source_name,
    suffix_of,
    tidy_name,
    without_suffix,
)
from twentyone.submission.refusals import Refused, disk_faults, refusal
from twentyone.text import count, one_line

MAX_ARCHIVES = 20
MAX_ARCHIVE_DEPTH = 4
MAX_ARCHIVE_MB = 128  # all the archives of one upload together; a tar counts as unpacked
MAX_INDEX_MB = 8  # all their lists of files together: about 60,000 names, or 16,000 in a tar
MAX_SEARCHED_FILES = 2_000  # the sources among which the program is looked for
MAX_SEARCHED_MB = 16
BOMB_RATIO = 100
MAX_NAME_BYTES = 255
MAX_PATH_BYTES = 800
MAX_PROBLEMS = 20

_ZIP_RECORD_BYTES = 46
_TAR_RECORD_BYTES = 512


def read_upload(path: Path, limits: Limits, provided: Collection[str] = ()) -> Upload:
    """`provided` names the course's own files, whose copies do not count as a program."""
    with disk_faults(path):
        if not path.exists():
            raise InputError.at(
                one_line(str(path)),
                None,
                "there is no such file or folder",
                "Give the path of a program, its folder or its zip",
            )
        is_folder = path.is_dir()
        # A link named on the command line is the user's own choice.
        location = path.resolve()
    name = tidy_name(Path(os.path.abspath(path)).name)
    upload_id = name if is_folder else without_suffix(name)
    try:
        files = list_disk(location, "" if is_folder else name)
    except Refused as reason:
        return Upload(upload_id, (), problems=(refusal(name, reason),))
    return gather(upload_id, files, limits, provided)


def gather(
    upload_id: str, files: Iterable[ListedFile], limits: Limits, provided: Collection[str]
) -> Upload:
    """Archives are opened only where no source lies beside them."""
    return _Gathering(limits, provided, open_all=False).upload(upload_id, files)


def with_archives_opened(upload: Upload, limits: Limits) -> Upload:
    """The same upload, for when its loose sources turn out not to be the work."""
    files = [*loaded_files(upload), *upload.others]
    opened = _Gathering(limits, (), open_all=True).upload(upload.id, files)
    return opened._replace(problems=upload.problems + opened.problems)


def loaded_files(upload: Upload) -> list[ListedFile]:
    """Its sources, listed like its other files."""
    return [ListedFile(path, len(data), partial(bytes, data)) for path, data in upload.sources]


def _is_zip(path: str, packed: bytes) -> bool:
    """By its first bytes, since `tar -czf work.zip` makes a tar. The name settles any doubt."""
    is_tar = packed.startswith((b"\x1f\x8b", b"BZh", b"\xfd7zXZ")) or packed[257:262] == b"ustar"
    return packed.startswith(b"PK\x03\x04") or (suffix_of(path) == ".zip" and not is_tar)


class _Gathering:
    def __init__(self, limits: Limits, provided: Collection[str], open_all: bool) -> None:
        self.limits = limits
        self.provided = {name.lower() for name in provided}
        self.open_all = open_all
        self.files: dict[str, ListedFile] = {}
        self.problems: list[str] = []
        self.archives_left = MAX_ARCHIVES
        self.archive_bytes_left = MAX_ARCHIVE_MB << 20
        self.index_bytes_left = MAX_INDEX_MB << 20

    def upload(self, upload_id: str, files: Iterable[ListedFile]) -> Upload:
        self._add(files, depth=0)
        sources = self._take_sources()
        problems = self.problems
        if len(problems) > MAX_PROBLEMS:
            rest = count(len(problems) - MAX_PROBLEMS + 1, "more file")
            problems[MAX_PROBLEMS - 1 :] = [f"{rest} could not be read either."]
        others = tuple(self.files[path] for path in sorted(self.files))
        return Upload(upload_id, sources, others, tuple(problems))

    def _add(self, files: Iterable[ListedFile], depth: int) -> None:
        archives = []
        has_program = False
        for file in sorted(files, key=lambda file: file.path):
            if file.path.endswith("/"):
                continue
            name = source_name(file.path)
            if reason := file.refusal or self._refusal(file):
                if not file.skipped and (name or file.refusal):
                    self.problems.append(refusal(file.path, reason))
            elif is_archive(file.path) and not file.skipped:
                archives.append(file)
            else:
                self.files[file.path] = file
                if name and not file.skipped:
                    has_program |= name_of(name).lower() not in self.provided
        if has_program and not self.open_all:
            self.files |= {file.path: file for file in archives}
            return
        for file in archives:
            # Each gets a folder if its files could collide with others.
            apart = len(archives) > 1 or depth or has_program
            folder = without_suffix(file.path) if apart else ""
            if name_of(folder) in (".", ".."):
                folder = file.path
            try:
                self._add(self._unpack(file, folder, depth), depth + 1)
            except Refused as refused:
                self.problems.append(refusal(file.path, refused))

    def _take_sources(self) -> tuple[SourceFile, ...]:
        """Those past the bounds stay among the other files, to be read if a program needs them."""
        folders = {str(parent) for path in self.files for parent in PurePosixPath(path).parents}
        for path in sorted(folders & self.files.keys()):
            del self.files[path]
            self.problems.append(refusal(path, "a folder has the same name"))
        found = [
            file for file in self.files.values() if source_name(file.path) and not file.skipped
        ]
        # A library is a crowded folder, so it comes last.
        crowds = Counter(parent for file in found for parent in PurePosixPath(file.path).parents)

        def crowding(file: ListedFile) -> tuple[list[int], int]:
            return [crowds[p] for p in reversed(PurePosixPath(file.path).parents)], file.size

        sources = []
        room = max(MAX_SEARCHED_MB << 20, self.limits.source_kb << 10)
        small = [file for file in found if file.size <= self.limits.source_kb << 10]
        for file in sorted(small, key=crowding)[:MAX_SEARCHED_FILES]:
            if file.size > room:
                continue
            room -= file.size
            del self.files[file.path]
            try:
                sources.append(SourceFile(file.path, file.read()))
            except Refused as reason:
                self.problems.append(refusal(file.path, reason))
        return tuple(sorted(sources))

    def _refusal(self, file: ListedFile) -> str:
        if (
            source_name(file.path)
            and file.packed_size is not None
            and file.size > self.limits.source_kb << 10
            and file.size > file.packed_size * BOMB_RATIO
        ):
            return f"it unpacks to {file.size >> 10:,} KB, over {BOMB_RATIO} times its packed size"
        path = file.path.encode()
        if len(path) > MAX_PATH_BYTES or max(map(len, path.split(b"/"))) > MAX_NAME_BYTES:
            return "its name is too long"
        return ""

    def _unpack(self, file: ListedFile, folder: str, depth: int) -> list[ListedFile]:
        if depth >= MAX_ARCHIVE_DEPTH:
            raise Refused(f"archives may be nested only {MAX_ARCHIVE_DEPTH} deep")
        if not self.archives_left:
            raise Refused(f"only {MAX_ARCHIVES} archives are opened for one submission")
        too_large = f"the archives of one submission may come to only {MAX_ARCHIVE_MB} MB"
        if file.size > self.archive_bytes_left:
            raise Refused(too_large)
        self.archives_left -= 1
        packed = file.read()
        if _is_zip(file.path, packed):
            from twentyone.submission.archives.zips import list_zip, open_zip

            self.archive_bytes_left -= file.size
            archive = open_zip(io.BytesIO(packed), self.index_bytes_left)
            self.index_bytes_left -= sum(_ZIP_RECORD_BYTES + len(n) for n in archive.namelist())
            members = list_zip(archive)
        else:
            from twentyone.submission.archives.tars import decompressed, list_tar

            data = decompressed(packed, self.archive_bytes_left + 1)
            self.archive_bytes_left -= len(data)
            if self.archive_bytes_left < 0:
                raise Refused(too_large)
            members = list_tar(data, self.index_bytes_left // _TAR_RECORD_BYTES)
            self.index_bytes_left -= len(members) * _TAR_RECORD_BYTES
        return [inner._replace(path=join(folder, inner.path)) for inner in members]
