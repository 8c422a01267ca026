"""Fills the scores into the instructor's own gradebook export."""

import hashlib
import html
import re
from collections import Counter
from collections.abc import Sequence
from decimal import ROUND_HALF_UP, Decimal
from typing import NamedTuple, TypedDict

from twentyone.course.gradebook.book import Enrolment, Gradebook
from twentyone.course.gradebook.formats import plain
from twentyone.course.gradebook.matching import describe
from twentyone.report.grades_csv import as_text
from twentyone.report.recorded import why_ungraded
from twentyone.result import ClassResult, GradebookScore
from twentyone.score import tidy
from twentyone.text import quote

NOT_FOUND = "no submission was found"


class Known(TypedDict):
    """What the gradings into one folder know of one cell, to tell their grades from a person's."""

    first: str  # what it held when they first read it
    grades: list[str]  # those that they wrote
    comments: list[str]  # a digest of each


Ledger = dict[str, Known]


class Filled(NamedTuple):
    data: bytes
    filled: int  # rows that now hold our score
    commented: int
    left: Sequence[str]  # the other rows, a sentence each
    obstacles: Counter[str]  # why they were left
    replaced: Sequence[str]  # a sentence each, with those that were not ours first
    not_ours: int  # how many of those
    predates_import: bool  # we filled this column before, and the export shows none of that


class Filler:
    """Takes the results one by one. `ledger` gains what is written."""

    def __init__(self, book: Gradebook, ledger: Ledger, replace: bool) -> None:
        self._book, self._replace = book, replace
        self._known = {
            row.line: ledger.setdefault(
                f"{book.lms}/{book.title}/{row.key}", Known(first=row.grade, grades=[], comments=[])
            )
            for row in book.enrolments
        }
        self._ours = {row.line for row in book.enrolments if self._is_ours(row)}
        self._was_filled = any(known["grades"] for known in self._known.values())
        self._grades: dict[int, str] = {}
        self._comments: dict[int, str] = {}
        self._left: dict[int, tuple[str, str]] = {}  # the obstacle, and the whole sentence
        self._replaced: list[tuple[bool, str]] = []  # whether it was ours, and the sentence

    def enter(self, result: ClassResult, rows: Sequence[Enrolment]) -> GradebookScore | None:
        if not rows:
            return None
        points = None
        for row in rows:
            if why := why_ungraded(result):
                self._left[row.line] = why, why
                continue
            share = Decimal(str(result["score"])) / Decimal(str(result["max_score"]))
            points = (share * row.maximum).quantize(Decimal("0.01"), ROUND_HALF_UP)
            self._fill(row, points)
        # Of a group's rows, none may be shown as if it were everybody's.
        kept = {"" if row.line in self._grades else row.grade for row in rows}
        is_outdated = any(row.line in self._ours for row in rows)
        return GradebookScore(
            points=None if points is None else tidy(float(points)),
            maximum=tidy(float(rows[0].maximum)),
            entered=kept.pop() if len(kept) == 1 and not is_outdated else "",
        )

    def why_left(self, rows: Sequence[Enrolment]) -> list[str]:
        """For each of these that `enter` did not fill in."""
        return [self._left[row.line][1] for row in rows if row.line in self._left]

    def _fill(self, row: Enrolment, points: Decimal) -> None:
        grade = f"{points.normalize():f}".replace(".", self._book.decimal_mark)
        if obstacle := self._obstacle(row, points):
            sentence = obstacle.replace("a grade", quote(row.grade), 1)
            self._left[row.line] = obstacle, f"{sentence}; the submission earned {grade}"
            return
        old = row.grade or row.earlier_attempt
        if old and _number(old) != points:
            is_ours = self._is_ours(row)
            whose = "which we wrote" if is_ours else "which is not on record as ours"
            attempt = " for an earlier attempt" if row.earlier_attempt else ""
            sentence = f"{describe(row)}: {grade} replaces {quote(old)}{attempt}, {whose}."
            self._replaced.append((is_ours, sentence))
        self._grades[row.line] = grade
        if grade not in (written := self._known[row.line]["grades"]):
            written.append(grade)

    def _is_ours(self, row: Enrolment) -> bool:
        number = _number(row.grade or row.earlier_attempt)
        return number is not None and number in map(_number, self._known[row.line]["grades"])

    def _obstacle(self, row: Enrolment, points: Decimal) -> str:
        """Empty if the cell may be filled. It says "a grade", so that like rows can be counted."""
        if row.locked:
            return "the grade is locked"
        if self._book.lms == "moodle" and not 0 <= points <= row.maximum:
            return "Moodle skips any grade outside the assignment's range"
        number = _number(row.grade)
        if not row.grade or number == points:
            return ""
        says = "the gradebook already says a grade"
        if number is None:
            return f"{says}, which was kept"
        if self._is_ours(row):
            return "" if self._replace else f"{says}, which we wrote (--replace-grades replaces it)"
        if number != _number(self._known[row.line]["first"]):
            return f"{says}, which a person entered, so it was kept (empty it to have it replaced)"
        return "" if self._replace else f"{says}, which was kept (--replace-grades replaces it)"

    def comment(self, rows: Sequence[Enrolment], text: str) -> None:
        """Goes only beside a grade of ours, and after anything that a person wrote there."""
        for row in rows:
            if row.line in self._grades:
                known = self._known[row.line]["comments"]
                theirs = _without_ours(row.comment, known)
                self._comments[row.line] = f"{theirs}<br><br>{text}" if theirs else text
                if (digest := _digest(text)) not in known:
                    known.append(digest)

    def finish(self, rows: Sequence[Enrolment]) -> Filled:
        """`rows` are those that were to be graded. The others are not written back."""
        left = [
            (row, *self._left.get(row.line, (NOT_FOUND, NOT_FOUND)))
            for row in rows
            if row.line not in self._grades
        ]
        dropped = {row.line for row in self._book.enrolments} - {row.line for row in rows}
        if self._book.lms == "canvas":
            # It reads a blank as "remove the grade", even one entered since the export.
            dropped |= {row.line for row, _, _ in left if not row.grade}
        return Filled(
            data=self._written(dropped),
            filled=len(self._grades),
            commented=len(self._comments),
            left=[f"{describe(row)}: {why}{self._withdrawn(row, why)}." for row, _, why in left],
            obstacles=Counter(obstacle for _, obstacle, _ in left),
            replaced=[sentence for _, sentence in sorted(self._replaced, key=lambda one: one[0])],
            not_ours=sum(not is_ours for is_ours, _ in self._replaced),
            predates_import=self._was_filled and not self._ours,
        )

    def _withdrawn(self, row: Enrolment, why: str) -> str:
        """No import can take a grade back, so a person must."""
        if row.line not in self._ours or not row.grade or quote(row.grade) in why:
            return ""
        return f"; the gradebook still has the {quote(row.grade)} that we wrote"

    def _written(self, dropped: set[int]) -> bytes:
        book, sheet = self._book, self._book.sheet
        lines = []
        for record in sheet.records:
            if record.line in dropped:
                continue
            raw = list(record.raw)
            if grade := self._grades.get(record.line):
                is_quoted = raw[book.column_index].startswith('"') or sheet.separator in grade
                raw[book.column_index] = _quoted(grade) if is_quoted else grade
            if book.comment_index is not None and record.line in self._comments:
                raw[book.comment_index] = _quoted(self._comments[record.line])
                at = book.comment_format_index
                if at is not None and not record.cells[at]:
                    raw[at] = _quoted("SMART_TEXT")
            for at in book.typed_columns:
                if (text := as_text(record.cells[at])) != record.cells[at]:
                    raw[at] = _quoted(text)
            lines.append(sheet.separator.join(raw) + sheet.newline)
        return sheet.byte_order_mark + "".join(lines).encode(sheet.codec, "surrogateescape")


def _number(cell: str) -> Decimal | None:
    return Decimal(cell.replace(",", ".")) if re.fullmatch(r"\d+[.,]?\d*|[.,]\d+", cell) else None


def _digest(comment: str) -> str:
    """Of its letters and digits alone, since an LMS rewrites the HTML that it stores."""
    letters = plain(html.unescape(re.sub(r"<[^<>]*>", "", comment)))
    return hashlib.sha256(letters.encode("utf-8", "replace")).hexdigest()[:12]


def _without_ours(comment: str, digests: Sequence[str]) -> str:
    """Ours is the end of the cell. One that a person has edited counts as theirs."""
    breaks = list(re.finditer(r"^|(?:<br ?/?>\s*){2}", comment))[:200]
    ours = (found.start() for found in breaks if _digest(comment[found.end() :]) in digests)
    return comment[: next(ours, len(comment))]


def _quoted(text: str) -> str:
    return '"' + text.replace('"', '""') + '"'
