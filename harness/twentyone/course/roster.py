"""Who handed in what, and the gradebook that their scores go into."""

from datetime import datetime
from decimal import Decimal
from pathlib import Path
from typing import Literal, NamedTuple

from twentyone.result import Note, Student

Lms = Literal["canvas", "moodle", "blackboard", "brightspace"]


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


class Record(NamedTuple):
    """A row of a CSV file."""

    line: int
    cells: tuple[str, ...]  # unquoted and trimmed
    raw: tuple[str, ...]  # as written, so that it can be written back untouched


class Sheet(NamedTuple):
    """A CSV file from its header on, and how it was saved."""

    records: tuple[Record, ...]
    separator: str
    newline: str
    byte_order_mark: bytes
    codec: str


class Enrolment(NamedTuple):
    """A student's row in a gradebook."""

    line: int
    student: Student
    groups: tuple[str, ...]
    grade: str  # what the column holds already; empty for a mere placeholder
    maximum: Decimal
    locked: bool = False


class Gradebook(NamedTuple):
    path: Path
    lms: Lms
    sheet: Sheet
    column: str  # the header of the column to fill
    column_index: int
    typed_columns: tuple[int, ...]  # those holding text that students chose
    decimal_mark: str
    enrolments: tuple[Enrolment, ...]

    @property
    def usernames(self) -> frozenset[str]:
        """What a download's file names may call a student: usernames and LMS ids."""
        students = [enrolment.student for enrolment in self.enrolments]
        return frozenset(key for s in students for key in (s["username"], s["lms_id"]) if key)
