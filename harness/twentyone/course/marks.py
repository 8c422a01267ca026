"""The sheet of a person's marks: a row for each student, a column for each manual item."""

import csv
import io
import re
from collections.abc import Iterable, Mapping, Sequence
from pathlib import Path
from typing import NamedTuple

from twentyone.course.gradebook.formats import HEADERS, plain
from twentyone.course.gradebook.sheets import Record
from twentyone.course.keyed_sheet import read_keyed_sheet
from twentyone.course.roster import HandIn
from twentyone.errors import InputError
from twentyone.report.grades_csv import as_text
from twentyone.score import tidy
from twentyone.text import listing, quote

MAX_COMMENT_LENGTH = 20_000

_COMMENTS = ("comment", "comments", "feedback")
_NOT_MARKS = {"", "section", "total", *(name for names in HEADERS.values() for name in names)}
_SUMMING_ROWS = ("total", "totals", "average", "mean")
_UNMARKED = ("", "-", "\N{EN DASH}", "\N{EM DASH}", "n/a", "na")
_NUMBER = r"\d{1,9}(?:[.,]\d*)?|[.,]\d+"
_MARK = re.compile(rf"\+?({_NUMBER})(?:(%)|/({_NUMBER}))?")
_STATED_MAXIMUM = re.compile(r"\s*[(\[/].*", re.DOTALL)  # as in "Style (10)" or "style /10"


class MarksRow(NamedTuple):
    line: int
    who: str
    points: Mapping[str, float]  # without the items that are not marked yet
    comment: str


class MarksSheet(NamedTuple):
    path: Path
    rows: Sequence[MarksRow]
    ignored: Sequence[str]  # columns that may have been meant as marks


def load_marks(path: Path, manual: Mapping[str, float]) -> MarksSheet:
    wanted = ["id", *manual, "comment"]
    header, rows = read_keyed_sheet(path, wanted)
    names = list(map(plain, header.cells))
    items = {item: _column_of(path, header, item) for item in manual}
    comments = [at for at, name in enumerate(names) if name in _COMMENTS]
    comments = [at for at in comments if at not in items.values()]
    if not items and not comments:
        problem = "there is no column comment, and the policy has no manual items"
        remedy = "Give --policy a file that names them, as in manual: {style: 10}"
        raise InputError.at(path, header.line, problem, remedy)
    marked = []
    for who, row in rows:
        if plain(who or next(filter(None, row.cells), "")) in _SUMMING_ROWS:
            continue
        points = {
            item: _mark(path, row.line, item, row.cells[at], manual[item])
            for item, at in items.items()
            if row.cells[at].casefold() not in _UNMARKED
        }
        comment = "\n".join(
            line.rstrip() for at in comments for line in row.cells[at].splitlines()
        ).strip()
        if len(comment) > MAX_COMMENT_LENGTH:
            problem = f"the comment is over {MAX_COMMENT_LENGTH:,} characters long"
            raise InputError.at(path, row.line, problem, "Shorten it")
        if not who and (points or comment):
            raise InputError.at(path, row.line, "these marks have no id", "Say whose they are")
        if points or comment:
            marked.append(MarksRow(row.line, who, points, comment))
    used = {*items.values(), *comments}
    ignored = [
        header.cells[at]
        for at, name in enumerate(names)
        if at not in used and name not in _NOT_MARKS and not name.endswith("id")
        if any(_MARK.fullmatch(row.cells[at]) for _, row in rows)
    ]
    return MarksSheet(path, marked, ignored)


def _column_of(path: Path, header: Record, item: str) -> int:
    cells = list(enumerate(header.cells))
    found = [at for at, cell in cells if plain(cell) == plain(item)]
    found = found or [at for at, c in cells if plain(_STATED_MAXIMUM.sub("", c)) == plain(item)]
    if len(found) == 1:
        return found[0]
    if found:
        raise InputError.at(path, header.line, f"two columns are called {quote(item)}", "Keep one")
    others = listing(quote(cell) for cell in header.cells[:12] if cell)
    problem = f"there is no column for the policy's manual item {quote(item)}, only {others}"
    raise InputError.at(path, header.line, problem, "Add it, even if it is still empty")


def mark_in(cell: str, most: float) -> float | None:
    """None unless it is a mark from 0 to `most`."""
    if match := _MARK.fullmatch("".join(cell.lstrip("'").split())):
        points, is_percent, out_of = float(match[1].replace(",", ".")), match[2], match[3]
        points = points * most / 100 if is_percent else points
        if points <= most and (not out_of or float(out_of.replace(",", ".")) == most):
            return tidy(points)
    return None


def _mark(path: Path, line: int, item: str, cell: str, most: float) -> float:
    if (points := mark_in(cell, most)) is not None:
        return points
    remedy = f"Write a number from 0 to {most:g}, or leave it empty until it is marked"
    raise InputError.at(path, line, f"{quote(item)} is {quote(cell)}", remedy)


def blank_sheet(handins: Iterable[HandIn], items: Iterable[str]) -> bytes:
    text = io.StringIO()
    writer = csv.DictWriter(text, list(dict.fromkeys(["id", "name", *items, "comment"])))
    writer.writeheader()
    for handin in handins:
        names = "; ".join(who["name"] for who in handin.students)
        writer.writerow({"id": as_text(handin.id), "name": as_text(names)})
    return text.getvalue().encode("utf-8-sig", "replace")
