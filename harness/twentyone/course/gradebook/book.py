"""A gradebook as it was read: its students, and the column that their scores go into."""

from decimal import Decimal
from pathlib import Path
from typing import Literal, NamedTuple

from twentyone.course.gradebook.sheets import Sheet
from twentyone.result import Student

Lms = Literal["canvas", "moodle", "blackboard", "brightspace"]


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
