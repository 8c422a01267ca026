"""Who handed in what."""

from datetime import datetime
from pathlib import Path
from typing import NamedTuple

from twentyone.result import Note, Student


def student(
    *, name: str = "", lms_id: str = "", username: str = "", sid: str = "", email: str = ""
) -> Student:
    return Student(name=name, lms_id=lms_id, username=username, sid=sid, email=email)


class Part(NamedTuple):
    """A file or folder of the download."""

    location: str  # within the download, with forward slashes
    name: str  # within the upload; empty for a folder that is the upload itself


class HandIn(NamedTuple):
    """Where one submission lies. It holds no contents, so it is cheap to send to a worker."""

    id: str
    source: Path
    parts: tuple[Part, ...]
    students: tuple[Student, ...] = ()  # empty when `id` is all that is known
    submitted_at: datetime | None = None  # naive when the download gives no time zone
    late: bool = False
    attempts: int = 1
    notes: tuple[Note, ...] = ()
    problems: tuple[str, ...] = ()  # passed on to its Upload


class ClassList(NamedTuple):
    layout: str
    handins: tuple[HandIn, ...]
    unmatched: tuple[str, ...]
