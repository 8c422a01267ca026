"""Fills the scores into the instructor's own gradebook export."""

from collections.abc import Iterable, Mapping
from decimal import ROUND_HALF_UP, Decimal
from typing import NamedTuple

from twentyone.course.gradebook.book import Enrolment, Gradebook
from twentyone.course.gradebook.matching import describe, match_rows
from twentyone.course.roster import HandIn
from twentyone.report.grades_csv import as_text
from twentyone.report.recorded import is_left
from twentyone.result import ClassResult
from twentyone.text import quote


class Filled(NamedTuple):
    data: bytes
    filled: int  # rows that now hold our score
    left: tuple[str, ...]  # the other rows, a sentence each
    unmatched: tuple[str, ...]  # submitters without a row, a sentence each


class _Outcome(NamedTuple):
    share: Decimal | None  # of full marks
    why_not: str = ""


def check_matches(book: Gradebook, handins: Iterable[HandIn]) -> None:
    """Raise before grading the InputError that `fill_gradebook` would raise after it."""
    match_rows(book, ((handin.id, handin.students) for handin in handins))


def fill_gradebook(
    book: Gradebook, results: Iterable[ClassResult], replace: bool = False
) -> Filled:
    """A number already in the column may be anyone's work, so it stays unless `replace`."""
    outcomes = {}
    submissions = []
    for result in results:
        outcomes[result["id"]] = _outcome(result)
        submissions.append((result["id"], result["students"]))
    matches = match_rows(book, submissions)
    grades = {}
    left = []
    for row in book.enrolments:
        submission = matches.submission_by_line.get(row.line)
        share, why_not = outcomes[submission] if submission else (None, "no submission was found")
        if share is not None:
            points = (share * row.maximum).quantize(Decimal("0.01"), ROUND_HALF_UP)
            grade = f"{points.normalize():f}".replace(".", book.decimal_mark)
            why_not = _obstacle(book, row, points, replace)
            if why_not:
                why_not += f"; the submission earned {grade}"
            else:
                grades[row.line] = grade
        if why_not:
            left.append(f"{describe(row)}: {why_not}.")
    return Filled(_write(book, grades), len(grades), tuple(left), matches.unmatched)


def _outcome(result: ClassResult) -> _Outcome:
    if is_left(result):
        return _Outcome(None, "the submission holds no program")
    if result["score"] is None or result["max_score"] <= 0:
        return _Outcome(None, "the submission could not be scored")
    return _Outcome(Decimal(str(result["score"])) / Decimal(str(result["max_score"])))


def _obstacle(book: Gradebook, row: Enrolment, points: Decimal, replace: bool) -> str:
    if row.locked:
        return "the grade is locked"
    if book.lms == "moodle" and not 0 <= points <= row.maximum:
        return "Moodle skips a grade outside the assignment's range"
    if not row.grade:
        return ""
    number = row.grade.replace(",", ".", 1)
    is_number = number.replace(".", "", 1).isdecimal()
    if is_number and (replace or Decimal(number) == points):
        return ""
    return f"the gradebook already says {quote(row.grade)}, which was kept"


def _write(book: Gradebook, grades: Mapping[int, str]) -> bytes:
    sheet = book.sheet
    # Canvas reads a blank as "remove the grade", even one entered since the export.
    blank = {row.line for row in book.enrolments if not row.grade and book.lms == "canvas"}
    lines = []
    for record in sheet.records:
        raw = list(record.raw)
        if record.line in grades:
            at = book.column_index
            is_quoted = raw[at].startswith('"') or sheet.separator in grades[record.line]
            raw[at] = _quoted(grades[record.line]) if is_quoted else grades[record.line]
        elif record.line in blank:
            continue
        for at in book.typed_columns:
            if (text := as_text(record.cells[at])) != record.cells[at]:
                raw[at] = _quoted(text)
        lines.append(sheet.separator.join(raw) + sheet.newline)
    return sheet.byte_order_mark + "".join(lines).encode(sheet.codec, "surrogateescape")


def _quoted(text: str) -> str:
    return '"' + text.replace('"', '""') + '"'
