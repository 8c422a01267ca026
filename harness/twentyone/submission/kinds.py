"""What a file is, by its name and by its first bytes."""

import re
from pathlib import PurePosixPath

from twentyone.submission.entries import suffix_of
from twentyone.text import decode

NOTEBOOK = "a Jupyter notebook"
PDF = "a PDF"
RICH_TEXT = "rich text"
OFFICE = "a word processor's document"
WEB_PAGE = "a web page"
IMAGE = "an image"
COMPILED = "compiled code"
ARCHIVE = "an archive"
UNREAD_ARCHIVE = "a kind of archive that is not read"
BINARY = "binary data"

_SEND_SOURCE = "Send the source file itself, as your code editor saved it"
REMEDIES = {
    NOTEBOOK: "Export it as a Python script (File, Download, .py) and send that",
    RICH_TEXT: "Paste the code into a code editor, save it as plain text and send that",
    ARCHIVE: "Unpack it and send the source files",
    UNREAD_ARCHIVE: "Send the source files themselves, or a .zip or .tar.gz of them",
    **dict.fromkeys((PDF, OFFICE, WEB_PAGE, IMAGE, COMPILED, BINARY), _SEND_SOURCE),
}

_SOURCE = re.compile(r"(.*\.(?:py|java))(?:\.txt)?|(.*\.py)w", re.IGNORECASE | re.DOTALL)
_ARCHIVE = re.compile(r"\.(zip|tar|tgz|tbz2?|txz|tar\.(gz|bz2|xz))\Z", re.IGNORECASE)
_BY_SUFFIX = {
    suffix: kind
    for kind, suffixes in {
        NOTEBOOK: ".ipynb",
        PDF: ".pdf",
        RICH_TEXT: ".rtf",
        OFFICE: ".doc .docx .odt .pages",
        WEB_PAGE: ".htm .html",
        IMAGE: ".gif .heic .jpeg .jpg .png .webp",
        COMPILED: ".class .exe .jar .pyc",
        UNREAD_ARCHIVE: ".7z .bz2 .dmg .gz .rar .sitx .xz .zipx .zst",
    }.items()
    for suffix in suffixes.split()
}
_BY_START = {
    PDF: (b"%PDF-",),
    RICH_TEXT: (b"{\\rtf",),
    OFFICE: (b"\xd0\xcf\x11\xe0",),
    IMAGE: (b"\x89PNG", b"\xff\xd8\xff", b"GIF87a", b"GIF89a"),
    COMPILED: (b"\xca\xfe\xba\xbe", b"\x7fELF"),
    ARCHIVE: (b"PK\x03\x04", b"\x1f\x8b", b"Rar!\x1a", b"7z\xbc\xaf", b"\xfd7zXZ", b"BZh9"),
}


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


def kind_by_name(path: str) -> str | None:
    """For a file that could hold work which only a person can read."""
    return _BY_SUFFIX.get(suffix_of(path))


def kind_by_content(data: bytes) -> str | None:
    """None for plain text."""
    if data.startswith(b"PK\x03\x04") and re.search(rb"word/|opendocument|Index/", data):
        return OFFICE
    for kind, starts in _BY_START.items():
        if data.startswith(starts):
            return kind
    if data[257:262] == b"ustar" and b"\0" in data[:257]:
        return ARCHIVE
    start = decode(data[:4096]).lstrip()
    if start.startswith("{") and re.search(r'"(cells|nbformat)"\s*:', start):
        return NOTEBOOK
    if start.lower().startswith(("<!doctype html", "<html")):
        return WEB_PAGE
    return BINARY if "\0\0" in start or start.count("\ufffd") > len(start) // 4 + 1 else None
