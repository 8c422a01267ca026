"""A side-by-side transcript as both HTML pages show it."""

from collections.abc import Iterator, Sequence
from functools import lru_cache
from typing import NamedTuple

from twentyone.result import Finding, Row
from twentyone.text import count, one_line, visible

SPACE = "\N{MIDDLE DOT}"
BEFORE, AFTER = 13, 2  # matching rows kept around a difference
FEWEST_FOLDED = 4
DIFFERING = ("changed", "missing", "extra")

# Pieces of text, of which every second one is marked. Null where that side lacks the line.
Cell = tuple[str, ...] | None


class Line(NamedTuple):
    kind: str
    expected: Cell
    actual: Cell


def transcript_lines(rows: Sequence[Row]) -> Iterator[Line]:
    """The rows ready to show, with long stretches of matching ones left out."""
    stops = [index for index, row in enumerate(rows) if row["kind"] in DIFFERING] or [len(rows)]
    start, kept = 0, 0
    for stop in [*stops, len(rows) + BEFORE]:
        if stop - BEFORE - kept >= FEWEST_FOLDED:
            yield from map(_line, rows[start:kept])
            start = stop - BEFORE
            left_out = sum(row["kind"] != "input" for row in rows[kept:start])
            earlier = kept == 0 and rows[0]["kind"] == "gap"
            words = "earlier lines" if earlier else count(left_out, "matching line")
            yield _plain("gap", f"{words} not shown")
        kept = stop + 1 + AFTER
    yield from map(_line, rows[start:])


def every_line(rows: Sequence[Row]) -> Iterator[Line]:
    return map(_line, rows)


def source_lines(finding: Finding) -> Iterator[tuple[int, tuple[str, ...], bool]]:
    """Each line's number, its pieces (every second one marked), and whether it is the one."""
    for line in finding["source"]:
        text, is_here = line["text"], line["line"] == finding["line"]
        pieces = [text]
        if is_here and (mark := finding.get("mark")):
            pieces = [text[: mark[0]], text[mark[0] : mark[1]], text[mark[1] :]]
        yield line["line"], tuple(one_line(piece.expandtabs(4)) for piece in pieces), is_here


def _line(row: Row) -> Line:
    kind, expected, actual = row["kind"], row["expected"], row["actual"]
    if kind not in DIFFERING:
        return (
            _plain(kind, expected) if expected == actual else _plain(kind, expected, actual or "")
        )
    return Line(kind, _cell(expected, row["expected_marks"]), _cell(actual, row["actual_marks"]))


@lru_cache(maxsize=4096)
def _plain(kind: str, expected: str | None, actual: str | None = None) -> Line:
    cell = (one_line(expected or ""),)
    return Line(kind, cell, cell if actual is None else (one_line(actual),))


def _cell(text: str | None, marks: Sequence[Sequence[int]]) -> Cell:
    if text is None:
        return None
    # A space is a dot only where it could be overlooked: in a mark, or at either end.
    body = text.strip(" ")
    text = (SPACE * (len(text) - len(text.lstrip(" "))) + body).ljust(len(text), SPACE)
    pieces, done = [], 0
    for start, end in marks:
        pieces += [text[done:start], text[start:end].replace(" ", SPACE)]
        done = end
    return tuple(map(visible, [*pieces, text[done:]]))
