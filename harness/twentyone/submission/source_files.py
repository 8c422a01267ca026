"""The source files of an upload, each read and parsed only when it matters."""

from collections.abc import Collection, Iterator
from functools import cached_property
from pathlib import PurePosixPath

from twentyone.model import SUFFIXES, Limits, ListedFile, Upload
from twentyone.submission.documents import BINARY, kind_by_content, kind_by_name
from twentyone.submission.paths import is_archive, may_be_unnamed_source, source_name, suffix_of
from twentyone.submission.refusals import Refused
from twentyone.submission.syntax import Outline, outline
from twentyone.submission.uploads import loaded_files
from twentyone.text import decode

MAX_SNIFFED_FILES = 50
MAX_SNIFFED_KB = 100


class Source:
    def __init__(self, listed: ListedFile, path: str, limits: Limits) -> None:
        """`path` is the name that it should have had."""
        self.saved_as, self.size, self._read = listed.path, listed.size, listed.read
        self.path, self.place = path, PurePosixPath(path)
        self.language = SUFFIXES[suffix_of(path)]
        self.is_too_large = listed.size > limits.source_kb << 10
        self.refusal = ""

    @cached_property
    def data(self) -> bytes:
        try:
            return b"" if self.is_too_large else self._read()
        except Refused as reason:
            self.refusal = str(reason)
            return b""

    @cached_property
    def disguise(self) -> str | None:
        """What it really is, if not text."""
        return kind_by_content(self.data)

    @cached_property
    def text(self) -> str:
        return "" if self.disguise else decode(self.data)

    @cached_property
    def outline(self) -> Outline:
        return outline(self.text, self.language)

    def is_copy_of(self, provided: Collection[str]) -> bool:
        """Of a provided file. In Java that goes by the class, whatever its file."""
        name = self.place.name
        if self.language == "java" and any(each[: -len(".java")] in self.text for each in provided):
            name = f"{min(self.outline.types)}.java" if len(self.outline.types) == 1 else name
        return name in provided and not self.outline.reads


def named_sources(files: Collection[ListedFile], limits: Limits) -> list[Source]:
    """Those that their names give away. `a.py.txt` yields to `a.py`."""
    paths = {listed.path for listed in files}
    return [
        Source(listed, path, limits)
        for listed in files
        if (path := source_name(listed.path)) and (path == listed.path or path not in paths)
    ]


def unnamed_sources(
    upload: Upload, languages: Collection[str], limits: Limits, is_last_hope: bool
) -> Iterator[Source]:
    """Programs that were saved as plain text, or with no suffix.

    As a last hope any unknown suffix will do, and a document counts too, so that it can be named.
    """
    taken = {file.path for file in (*loaded_files(upload), *upload.others)}
    files = [
        listed
        for listed in upload.others
        if (may_be_unnamed_source(listed.path) or (is_last_hope and _is_unknown(listed.path)))
        and not listed.skipped
        and listed.size <= MAX_SNIFFED_KB << 10
    ]
    for listed in sorted(files, key=lambda listed: listed.path.count("/"))[:MAX_SNIFFED_FILES]:
        has_suffix = suffix_of(listed.path)[1:2].isalpha()
        stem = listed.path.rpartition(".")[0] if has_suffix else listed.path
        for suffix in (".java", ".py"):
            path = listed.path + suffix if stem + suffix in taken else stem + suffix
            file = Source(listed, path, limits)
            is_document = is_last_hope and file.disguise not in (None, BINARY)
            if file.language in languages and (is_document or _is_code(file)):
                yield file
                break


def _is_unknown(path: str) -> bool:
    return not (source_name(path) or kind_by_name(path) or is_archive(path))


def _is_code(file: Source) -> bool:
    """Notes may quote a line or two, so what does not parse must be very like a program."""
    if "print" not in file.text:
        return False
    outline = file.outline
    if outline.is_broken and not may_be_unnamed_source(file.saved_as):
        return False
    if file.language == "java":
        return outline.can_start and outline.prints and "void" in file.text.split()
    return outline.prints and (not outline.is_broken or (outline.reads and bool(outline.imports)))
