"""A gradebook as it was read: its students, and the column that their scores go into."""

from decimal import Decimal
from pathlib import Path
from typing import Literal, NamedTuple

from twentyone import output_names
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
    section: str = ""
    earlier_attempt: str = ""  # the grade of one, when a later attempt waits for its own
    comment: str = ""

    @property
    def key(self) -> str:
        return self.student["lms_id"] or self.student["username"] or self.student["sid"]


class Gradebook(NamedTuple):
    path: Path
    lms: Lms
    sheet: Sheet
    column: str  # the header of the column to fill
    title: str  # that header without its id or its points
    column_index: int
    comment_index: int | None
    comment_format_index: int | None
    typed_columns: tuple[int, ...]  # those holding text that students chose
    decimal_mark: str
    enrolments: tuple[Enrolment, ...]

    @property
    def usernames(self) -> frozenset[str]:
        """What a download's file names may call a student: usernames, LMS ids and emails."""
        students = [enrolment.student for enrolment in self.enrolments]
        keys = (key for s in students for key in (s["username"], s["lms_id"], s["email"]))
        return frozenset(filter(None, keys))

    @property
    def upload_name(self) -> str:
        """Blackboard takes a tab-separated file only under the name of a workbook."""
        is_tabbed = self.lms == "blackboard" and self.sheet.separator == "\t"
        return output_names.TABBED_GRADEBOOK if is_tabbed else output_names.GRADEBOOK
