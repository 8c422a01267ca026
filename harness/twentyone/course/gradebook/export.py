"""Reads the instructor's gradebook export, and settles which column is to be filled."""

import re
from collections.abc import Iterator, Sequence
from decimal import Decimal
from pathlib import Path

from twentyone.course.gradebook.book import Enrolment, Gradebook, Lms
from twentyone.course.gradebook.formats import (
    GROUP_HEADER,
    HEADERS,
    PARTICIPANT,
    Column,
    comment_columns,
    find,
    grade_columns,
    id_column,
    moodle_maximum_column,
    plain,
    which_lms,
)
from twentyone.course.gradebook.sheets import Record, read_sheet
from twentyone.course.identifiers import is_rounded, unformatted
from twentyone.course.roster import student
from twentyone.errors import InputError
from twentyone.text import listing, quote

_PLACEHOLDERS = {"", "needsgrading", "needsmarking", "inprogress"}
_NUMBER = re.compile(r"([0-9]{1,3}(?:[.,' ][0-9]{3})+?|[0-9]{1,9})(?:[.,]([0-9]{1,9}))?")
_THOUSANDS_OR_DECIMALS = re.compile(r"[1-9][0-9]{0,2}[.,][0-9]{3}")
_RESUBMITTED = re.compile(r"[^\d()]+\((\d+[.,]?\d*)\)")  # Blackboard's "Needs Grading(40.00)"
_STATE_MAXIMUM = {
    "canvas": "Export it again with its Points Possible row, and a value above 0 for this column",
    "moodle": "Grade the assignment in points, and keep the worksheet's Maximum Grade column",
    "blackboard": "Give the column its points in Blackboard and download it again",
    "brightspace": "End the column's header with its points, as in <Numeric MaxPoints:50>",
}


def load_gradebook(path: Path, column: str | None, title: str) -> Gradebook:
    """Without `column`, the assignment's `title` picks it."""
    sheet = read_sheet(path, lambda row, following: bool(which_lms(row, following)))
    records = sheet.records
    if len(records) == 1:
        raise InputError.at(path, None, "it lists no students", "Export the whole class")
    lms = which_lms(records[0].cells, records[1].cells) if records else None
    if not lms:
        raise InputError.at(
            path,
            1,
            "this is not the header of a gradebook that twentyone knows",
            "Give a Canvas gradebook export, a Moodle assignment's grading worksheet, or a "
            "Blackboard or Brightspace export with the Username column and points",
        )
    header = records[0]
    columns = grade_columns(lms, records)
    if lms == "moodle" and column and plain(column) not in map(plain, header.cells):
        column = None  # a worksheet is for one assignment, and never states its title
    chosen = _choose(path, header, columns, column, title)
    if not chosen.takes_points:
        problem = f"{quote(header.cells[chosen.position])} is not shown as points"
        remedy = "Set its primary display to Score and download it again"
        raise InputError.at(path, header.line, problem, remedy)
    enrolments = tuple(_enrolments(path, lms, records, chosen))
    if not enrolments:
        raise InputError.at(path, None, "it lists no students", "Export the whole class")
    typed = (find(header.cells, meaning) for meaning in ("name", "first", "last", "typed"))
    comment_index, comment_format_index = comment_columns(lms, header.cells, chosen.position)
    return Gradebook(
        path=path,
        lms=lms,
        sheet=sheet,
        column=header.cells[chosen.position],
        title=chosen.title,
        column_index=chosen.position,
        comment_index=comment_index,
        comment_format_index=comment_format_index,
        typed_columns=tuple(at for at in typed if at is not None),
        decimal_mark=_decimal_mark(records, [chosen, *columns]),
        enrolments=enrolments,
    )


def _choose(
    path: Path, header: Record, columns: Sequence[Column], wanted: str | None, title: str
) -> Column:
    if not columns:
        remedy = "Create the assignment in the LMS, graded in points, and export again"
        raise InputError.at(path, header.line, "no column takes grades", remedy)
    key = plain(wanted or title)
    attempts = [
        [one for one in columns if wanted and header.cells[one.position] == wanted.strip()],
        [one for one in columns if one.title == (wanted or title).strip()],
        [one for one in columns if key in (plain(one.title), plain(header.cells[one.position]))],
    ]
    if not wanted:
        attempts.append([one for one in columns if key in plain(one.title)])
        attempts.append(list(columns) if len(columns) == 1 else [])
    fitting = next(filter(None, attempts), [])
    if len(fitting) == 1:
        return fitting[0]
    choices = listing((quote(header.cells[one.position]) for one in fitting or columns), "or")
    problem = "several columns could be" if fitting else "no column of grades is called"
    raise InputError.at(
        path, header.line, f"{problem} {quote(wanted or title)}", f"Give --column with {choices}"
    )


def _enrolments(
    path: Path, lms: Lms, records: Sequence[Record], column: Column
) -> Iterator[Enrolment]:
    header, *rows = records
    places = {meaning: find(header.cells, meaning) for meaning in HEADERS}
    places["id"] = id_column(lms, records)
    places["maximum"] = moodle_maximum_column(records) if lms == "moodle" else None
    places["comment"] = comment_columns(lms, header.cells, column.position)[0]
    groups = [
        at
        for at, cell in enumerate(header.cells)
        if GROUP_HEADER.fullmatch(cell) and at != column.position
    ]
    for row in rows:
        cell = {meaning: "" if at is None else row.cells[at] for meaning, at in places.items()}
        if row.cells == header.cells:
            continue
        if is_rounded(cell["id"] or cell["username"]):
            problem = f"a spreadsheet has rounded the id to {cell['id'] or cell['username']}"
            raise InputError.at(path, row.line, problem, "Use the export as the LMS wrote it")
        who = student(
            name=cell["name"] or f"{cell['first']} {cell['last']}".strip(),
            lms_id=_lms_id(cell["id"]),
            username=cell["username"].removeprefix("#"),
            sid=cell["sid"].removeprefix("#"),
            email=cell["email"],
        )
        if not (who["lms_id"] or who["username"] or who["sid"]):
            continue  # such as Canvas's rows of points and posting policies
        if lms == "moodle" and not who["lms_id"].isdecimal():
            continue  # such as a row of totals
        stated = column._replace(maximum=cell["maximum"], line=row.line)
        grade = row.cells[column.position]
        resubmitted = _RESUBMITTED.fullmatch(grade) if lms == "blackboard" else None
        yield Enrolment(
            line=row.line,
            student=who,
            groups=tuple(row.cells[at] for at in groups if row.cells[at]),
            grade="" if resubmitted or plain(grade) in _PLACEHOLDERS else grade,
            maximum=_maximum(path, lms, stated if cell["maximum"] else column),
            locked=plain(cell["changeable"]) in ("no", "nein"),
            section=cell["section"],
            earlier_attempt=resubmitted[1] if resubmitted else "",
            comment=cell["comment"],
        )


def _lms_id(cell: str) -> str:
    return match[2] if (match := PARTICIPANT.fullmatch(cell)) else unformatted(cell)


def _maximum(path: Path, lms: Lms, column: Column) -> Decimal:
    written = " ".join(column.maximum.split())
    if _THOUSANDS_OR_DECIMALS.fullmatch(written):
        problem = f"the maximum {written} could be read in two ways"
        raise InputError.at(path, column.line, problem, "Write it with two decimals or none")
    if match := _NUMBER.fullmatch(written):
        maximum = Decimal(f"{plain(match[1])}.{match[2] or 0}")
        if maximum > 0:
            return maximum
    problem = f"{quote(column.title)} has no maximum to scale the scores to"
    if written:
        problem += f", only {quote(written)}"
    raise InputError.at(path, column.line, problem, _STATE_MAXIMUM[lms])


def _decimal_mark(records: Sequence[Record], columns: Sequence[Column]) -> str:
    """Cells come first: a spreadsheet rewrites them, but not a maximum inside a header."""
    cells = [row.cells[column.position] for column in columns for row in records[1:]]
    for text in (*cells, *(column.maximum for column in columns)):
        if match := re.fullmatch(r"\d+([.,])\d\d?|\d+([.,])\d{4,}", text):
            return match[1] or match[2]
    return "."
