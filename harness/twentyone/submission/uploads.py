"""Reads one student's file, folder or zip into memory."""

import io
import os
import re
from collections.abc import Collection, Iterable
from pathlib import Path, PurePosixPath

from twentyone.errors import InputError
from twentyone.model import SUFFIXES, Limits, SourceFile, Upload
from twentyone.submission.entries import Entry, Refused, disk_entries, disk_faults, join, tidy_name
from twentyone.text import count, decode, one_line, quote

MAX_ZIPS = 20
MAX_ZIP_DEPTH = 4
MAX_ZIP_MB = 128  # all the zips of one upload together
MAX_ZIP_INDEX_MB = 8  # all their lists of files together: about 60,000 names
BOMB_RATIO = 100
MAX_NAME_BYTES = 255
MAX_PATH_BYTES = 800
MAX_OTHER_FILES = 50
MAX_PROBLEMS = 20

_INDEX_RECORD_BYTES = 46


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
    upload_id = name if is_folder else PurePosixPath(name).stem
    try:
        entries = disk_entries(location, "" if is_folder else name)
    except Refused as reason:
        return Upload(upload_id, (), problems=(refusal(name, reason),))
    return gather(upload_id, entries, limits, provided)


def with_neighbours(upload: Upload, path: Path, limits: Limits) -> Upload:
    """Add to one named source file the files beside it that it mentions, and so on."""
    sources = list(upload.sources)
    beside = {file.stem: file for file in path.parent.glob(f"*{path.suffix}") if file != path}
    for source in sources:
        for word in sorted(beside.keys() & set(re.findall(r"\w+", decode(source.data)))):
            file = beside.pop(word)
            if file.is_file() and not file.is_symlink() and len(sources) < limits.source_files:
                sources += read_upload(file, limits).sources
    return upload._replace(sources=tuple(sources))


def gather(
    upload_id: str, entries: Iterable[Entry], limits: Limits, provided: Collection[str]
) -> Upload:
    """Choose and read the sources among one student's files."""
    gathering = _Gathering(limits, provided)
    gathering.add(entries, depth=0)
    sources = gathering.read_sources()
    problems = gathering.problems
    if len(problems) > MAX_PROBLEMS:
        rest = count(len(problems) - MAX_PROBLEMS + 1, "more file")
        problems[MAX_PROBLEMS - 1 :] = [f"{rest} could not be read either."]
    others = tuple(sorted(gathering.other_files)[:MAX_OTHER_FILES])
    return Upload(upload_id, sources, others, tuple(problems))


def refusal(path: str, reason: object) -> str:
    return f"{quote(path)} was not read: {reason}."


def suffix_of(path: str) -> str:
    _, dot, suffix = path.rpartition("/")[2].rpartition(".")
    return dot + suffix.lower() if dot else ""


class _Gathering:
    def __init__(self, limits: Limits, provided: Collection[str]) -> None:
        self.limits = limits
        self.provided = {name.lower() for name in provided}
        self.sources: dict[str, Entry] = {}
        self.other_files: list[str] = []
        self.problems: list[str] = []
        self.zips_left = MAX_ZIPS
        self.zip_bytes_left = MAX_ZIP_MB << 20
        self.index_bytes_left = MAX_ZIP_INDEX_MB << 20

    def add(self, entries: Iterable[Entry], depth: int) -> None:
        files = [entry for entry in entries if not entry.path.endswith("/")]
        zips = []
        has_program = False
        for entry in sorted(files, key=lambda entry: entry.path):
            suffix = suffix_of(entry.path)
            reason = entry.refusal or (self._source_refusal(entry) if suffix in SUFFIXES else "")
            if reason:
                self.problems.append(refusal(entry.path, reason))
            elif suffix in SUFFIXES:
                self.sources[entry.path] = entry
                has_program |= entry.path.rpartition("/")[2].lower() not in self.provided
            elif suffix == ".zip":
                zips.append(entry)
            else:
                self.other_files.append(entry.path)
        if has_program:
            self.other_files += [entry.path for entry in zips]
            return
        for entry in zips:
            # Several zips each get a folder, so that their files cannot collide.
            folder = entry.path[: -len(".zip")] if len(zips) > 1 or depth else ""
            try:
                self.add(self._unpack(entry, folder, depth), depth + 1)
            except Refused as refused:
                self.problems.append(refusal(entry.path, refused))

    def read_sources(self) -> tuple[SourceFile, ...]:
        """All or none: part of an oversized program would be graded as if it were the whole."""
        number = len(self.sources)
        size = sum(entry.size for entry in self.sources.values())
        excess = ""
        if number > self.limits.source_files:
            excess = f"there are {number:,}, and the limit is {self.limits.source_files:,}"
        elif size > self.limits.source_kb << 10:
            kilobytes = -(-size // 1024)
            excess = f"they come to {kilobytes:,} KB, and the limit is {self.limits.source_kb:,} KB"
        if excess:
            self.problems.insert(0, f"The source files were not read: {excess}.")
            return ()
        folders = {str(parent) for path in self.sources for parent in PurePosixPath(path).parents}
        sources = []
        for path, entry in sorted(self.sources.items()):
            try:
                if path in folders:
                    raise Refused("a folder has the same name")
                sources.append(SourceFile(path, entry.read()))
            except Refused as reason:
                self.problems.append(refusal(path, reason))
        return tuple(sources)

    def _source_refusal(self, entry: Entry) -> str:
        if (
            entry.packed_size is not None
            and entry.size > self.limits.source_kb << 10
            and entry.size > entry.packed_size * BOMB_RATIO
        ):
            return f"it unpacks to {entry.size >> 10:,} KB, over {BOMB_RATIO} times its packed size"
        path = entry.path.encode()
        if len(path) > MAX_PATH_BYTES or max(map(len, path.split(b"/"))) > MAX_NAME_BYTES:
            return "its name is too long"
        return ""

    def _unpack(self, entry: Entry, folder: str, depth: int) -> list[Entry]:
        from twentyone.submission.zips import open_zip, zip_entries

        if depth >= MAX_ZIP_DEPTH:
            raise Refused(f"zips may be nested only {MAX_ZIP_DEPTH} deep")
        if not self.zips_left:
            raise Refused(f"only {MAX_ZIPS} zips are opened for one submission")
        if entry.size > self.zip_bytes_left:
            raise Refused(f"the zips of one submission may come to only {MAX_ZIP_MB} MB")
        self.zips_left -= 1
        self.zip_bytes_left -= entry.size
        archive = open_zip(io.BytesIO(entry.read()), self.index_bytes_left)
        self.index_bytes_left -= sum(_INDEX_RECORD_BYTES + len(name) for name in archive.namelist())
        return [inner._replace(path=join(folder, inner.path)) for inner in zip_entries(archive)]
