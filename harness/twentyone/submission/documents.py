"""Files that only a person can read, known by their suffix or their first bytes."""

import re

from twentyone.submission.paths import suffix_of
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
    if start.startswith("<") and re.search(r"<(!doctype html|html)\b", start, re.IGNORECASE):
        return WEB_PAGE
    return BINARY if "\0\0" in start or start.count("\ufffd") > len(start) // 4 + 1 else None
