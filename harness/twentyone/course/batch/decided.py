"""The instructor's decisions, once each has found the submission that it is about."""

from collections.abc import Mapping, Sequence
from datetime import datetime
from typing import NamedTuple

from twentyone.course.decision_log import Decision
from twentyone.course.gradebook.book import Enrolment
from twentyone.course.marks import MarksRow
from twentyone.course.people import Seat
from twentyone.model import Extension, Override, Relative


class Decided(NamedTuple):
    """One submission, with all that the instructor has said about it."""

    seat: Seat
    submitted_at: datetime | None
    time_is_missing: bool  # the sheet of times should have had it
    marked_on_time: bool  # by an LMS that marks what is late
    entry: str | None
    extension: Extension | None
    adjustments: Sequence[Relative]
    override: Override | None
    marks: Mapping[str, float]
    comment: str
    on_sheet: MarksRow  # the marks and the comment as the sheet has them
    reviewed: Sequence[Decision] = ()  # those from `review` that are in force for it


class Decisions(NamedTuple):
    submissions: Sequence[Decided]  # those to grade
    absent: Sequence[Decided]  # they sent nothing, and have no override
    rows: Sequence[Enrolment]  # the gradebook's rows to fill
    reviewed: Sequence[Decision]  # all from `review` that are in force
    unmatched: Sequence[str]
    warnings: Sequence[str]
