"""Leaves marked, in a finding's transcript, only the lines that are that finding's."""

import re
from collections.abc import Sequence

from rapidfuzz import fuzz

from twentyone.compare.rows import differs
from twentyone.diagnose.text import SPACING, WORDING
from twentyone.judging import Fault
from twentyone.mend.speech import ALIKE, letters
from twentyone.model import Run
from twentyone.result import Row
from twentyone.text import squash


def with_own_marks(rows: Sequence[Row], fault: Fault, run: Run) -> list[Row]:
    """If it cannot be told which lines those are, all stay marked."""
    anchor = _row_printed_at(rows, fault.offset, run.output)
    printed = set() if anchor is None else {anchor}
    if fault.rule == WORDING:
        own = printed
    elif fault.rule == SPACING:
        own = _white_space_from(rows, anchor) if anchor is not None else set()
    else:
        last_input = max((n for n, row in enumerate(rows) if row["kind"] == "input"), default=0)
        own = {n for n in range(last_input, len(rows)) if not _is_slip(rows[n])}
        if not any(differs(rows[n]) for n in own):
            own = printed
    if not any(differs(rows[n]) for n in own):
        return list(rows)
    return [
        row if n in own or not differs(row) else _as_printed(row)
        for n, row in enumerate(rows)
        if n in own or row["kind"] != "missing"
    ]


def _as_printed(row: Row) -> Row:
    text = row["actual"]
    return Row(kind="same", expected=text, actual=text, expected_marks=[], actual_marks=[])


def _row_printed_at(rows: Sequence[Row], offset: int | None, output: str) -> int | None:
    """Of the line with text that the offset lies in, or follows."""
    if offset is None:
        return None
    start = output.rfind("\n", 0, len(output[: offset + 1].rstrip())) + 1
    line, *later = output[start:].split("\n")
    alike = [n for n, row in enumerate(rows) if row["kind"] != "input" and row["actual"] == line]
    return next(reversed(alike[: len(alike) - later.count(line)]), None)


def _white_space_from(rows: Sequence[Row], anchor: int) -> set[int]:
    """Up to the next line that has the right text."""
    own: set[int] = set()
    for n, row in enumerate(rows[anchor:], anchor):
        expected, actual = squash(row["expected"] or ""), squash(row["actual"] or "")
        if n > anchor and row["kind"] != "input" and expected and actual:
            return own | {n} if expected == actual and not own else own
        if differs(row) and (expected == actual or not _is_slip(row)):
            own.add(n)
    return own


def _is_slip(row: Row) -> bool:
    """Whether the sides state the same thing, in however different a form."""
    expected, actual = row["expected"] or "", row["actual"] or ""
    numbers, other_numbers = (re.findall(r"\d+", text) for text in (expected, actual))
    names, other_names = (re.findall(r"\b[A-Z]{3,}\b", text) for text in (expected, actual))
    is_renamed = names and other_names and names != other_names
    is_alike = fuzz.ratio(letters(expected), letters(actual)) >= ALIKE
    return numbers == other_numbers and is_alike and not is_renamed
