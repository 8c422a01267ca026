"""Two transcripts, side by side."""

import functools
from collections.abc import Iterator, Sequence
from typing import Literal, NamedTuple

from twentyone.model import Run, Turn
from twentyone.result import Row
from twentyone.text import count, squash

CONTEXT = 4
WINDOW = 24  # lines aligned after the first difference
WIDEST = 160


class FirstDifference(NamedTuple):
    typed: int  # inputs before it
    offset: int  # of the line, in the actual output
    scene: str
    rows: list[Row]
    repeats: int


class _Sides:
    """The lines to compare, and what was typed after each of the reference's."""

    def __init__(self, expected: Run, actual: Run, exact: bool) -> None:
        self.exact = exact
        self.expected = _lines(expected.output)
        self.actual = _lines(actual.output)
        if self.expected and self.actual and self.actual[-1] == self.expected[-1].rstrip():
            self.actual[-1] = self.expected[-1]
        self.typed: dict[int, list[str]] = {}
        line = 0
        for turn, text in zip(expected.turns, expected.typed, strict=False):
            line += turn.output.count("\n")
            self.typed.setdefault(line - turn.output.endswith("\n"), []).append(text)

    def rows(self, start: int, actual_start: int, span: int | None = None) -> Iterator[Row]:
        expected, actual = self.expected[start:][:span], self.actual[actual_start:][:span]
        for row in _compared(tuple(expected), tuple(actual), self.exact):
            yield row
            left = row["expected"]
            if left is not None:
                yield from (_row("input", text, text) for text in self.typed.get(start, ()))
                start += 1

    def parting(self) -> tuple[int, int]:
        """The first line of each side that differs."""
        left = right = 0
        while left < len(self.expected) and right < len(self.actual):
            ours, theirs = self.expected[left], self.actual[right]
            if ours == theirs or (not self.exact and squash(ours) == squash(theirs)):
                left, right = left + 1, right + 1
            elif self.exact or (ours.strip() and theirs.strip()):
                break
            else:
                left, right = left + (not ours.strip()), right + (not theirs.strip())
        return left, right


@functools.lru_cache(1024)  # One mistake shows alike in many cases, and in many programs.
def _compared(expected: tuple[str, ...], actual: tuple[str, ...], exact: bool) -> list[Row]:
    return [_compare(left, right, exact) for left, right in _align(expected, actual, exact)]


def _lines(output: str) -> list[str]:
    return output.rstrip("\n").split("\n") if output else []


def _row(
    kind: Literal["same", "changed", "missing", "extra", "input", "gap"],
    expected: str | None,
    actual: str | None,
) -> Row:
    return Row(kind=kind, expected=expected, actual=actual, expected_marks=[], actual_marks=[])


def _align(
    expected: Sequence[str], actual: Sequence[str], exact: bool
) -> Iterator[tuple[str | None, str | None]]:
    from rapidfuzz.distance import Indel

    # Blank lines are the cheapest matches, and would pull unrelated lines together.
    blocks = Indel.opcodes(_weighted(expected, exact), _weighted(actual, exact))
    left_lines, right_lines = _owners(expected), _owners(actual)
    left = right = 0
    for block in blocks:
        if block.tag != "equal":
            continue
        for step in range(block.src_end - block.src_start):
            ours, theirs = left_lines[block.src_start + step], right_lines[block.dest_start + step]
            if ours >= left and theirs >= right:
                yield from _pair(expected[left:ours], actual[right:theirs])
                yield expected[ours], actual[theirs]
                left, right = ours + 1, theirs + 1
    yield from _pair(expected[left:], actual[right:])


def _weighted(lines: Sequence[str], exact: bool) -> list[str]:
    """Each line of text twice: once by its letters alone, so that near misses align too."""
    keys = []
    for line in lines:
        if line.strip():
            keys.append(_letters(line[:WIDEST]))
        keys.append(line if exact else squash(line))
    return keys


@functools.lru_cache(4096)
def _letters(line: str) -> str:
    return "".join(filter(str.isalpha, line)).lower() + "\n"


def _owners(lines: Sequence[str]) -> list[int]:
    """The line that each key of `_weighted` stands for."""
    return [index for index, line in enumerate(lines) for _ in range(2 if line.strip() else 1)]


def _pair(
    expected: Sequence[str], actual: Sequence[str]
) -> Iterator[tuple[str | None, str | None]]:
    """Unmatched lines in order, text beside text and blank beside blank."""
    left = right = 0
    while left < len(expected) and right < len(actual):
        ours, theirs = expected[left], actual[right]
        if bool(ours.strip()) == bool(theirs.strip()):
            yield ours, theirs
            left, right = left + 1, right + 1
        elif len(expected) - left > len(actual) - right:
            yield ours, None
            left += 1
        else:
            yield None, theirs
            right += 1
    yield from ((line, None) for line in expected[left:])
    yield from ((None, line) for line in actual[right:])


@functools.lru_cache(4096)
def _compare(expected: str | None, actual: str | None, exact: bool) -> Row:
    if expected == actual or (not exact and squash(expected or "") == squash(actual or "")):
        return _row("same", expected, actual and _cut(actual, 0))
    if expected is None:
        return _row("extra", None, _cut(actual or "", 0))
    if actual is None:
        return _row("missing", expected, None)
    from rapidfuzz.distance import Levenshtein, Prefix

    # A long line is cut around its first difference, never before it.
    start = max(Prefix.similarity(expected, actual) - WIDEST // 2, 0)
    row = _row("changed", expected := _cut(expected, start), actual := _cut(actual, start))
    blocks = [block for block in Levenshtein.opcodes(expected, actual) if block.tag != "equal"]
    row["expected_marks"] = _joined([[b.src_start, b.src_end] for b in blocks])
    row["actual_marks"] = _joined([[b.dest_start, b.dest_end] for b in blocks])
    return row


def _cut(line: str, start: int) -> str:
    return "..." * bool(start) + line[start : start + WIDEST] + "..." * (len(line) > start + WIDEST)


def _joined(ranges: list[list[int]]) -> list[list[int]]:
    """Letters that two different words share by chance are not worth leaving unmarked."""
    joined: list[list[int]] = []
    for start, end in ranges:
        if joined and start - joined[-1][1] <= 2:
            joined[-1][1] = end
        elif start < end:
            joined.append([start, end])
    return joined


def as_on_screen(run: Run, expected: Run) -> Run:
    """With the line break that Enter puts after each of the reference's prompts."""
    breaks = ["\n" * (not turn.output.endswith("\n")) for turn in expected.turns[:-1]]
    pairs = zip(run.turns[:-1], breaks, strict=False)
    ended = [Turn(turn.output + end) for turn, end in pairs]
    return run._replace(turns=(*ended, *run.turns[len(ended) :]))


def differs(row: Row) -> bool:
    return row["kind"] in ("changed", "missing", "extra")


def first_difference(expected: Run, actual: Run, exact: bool, heading: str) -> FirstDifference:
    sides = _Sides(expected, actual, exact)
    left, right = sides.parting()
    back = min(CONTEXT, left, right)
    rows = list(sides.rows(left - back, right - back, back + WINDOW))
    first = next((index for index, row in enumerate(rows) if differs(row)), len(rows))
    rows = _folded(rows[: first + 2 * CONTEXT + 20])[: first + CONTEXT + 1]
    scenes = [line for line in sides.expected[: left + 1] if heading and line.startswith(heading)]
    repeats = 0
    if first < len(rows) and right < len(sides.actual) and rows[first]["kind"] != "missing":
        line = sides.actual[right]
        repeats = sides.actual.count(line) - 1 if line not in sides.expected else 0
    typed = sum(len(texts) for line, texts in sides.typed.items() if line < left)
    offset = sum(len(line) + 1 for line in sides.actual[:right])
    return FirstDifference(typed, offset, scenes[-1] if scenes else "", rows, repeats)


def side_by_side(expected: Run, actual: Run, exact: bool, most: int = 45) -> list[Row]:
    """The end of both transcripts."""
    sides = _Sides(expected, actual, exact)
    del sides.actual[len(sides.expected) + WINDOW :]
    skip = max(min(*sides.parting(), len(sides.expected) - most), 0) if exact else 0
    rows = _folded(list(sides.rows(skip, skip)))
    earlier = skip + sum(row["kind"] != "input" for row in rows[:-most])
    gap = f"{count(earlier, 'earlier line')} not shown"
    return [_row("gap", gap, gap)] * bool(earlier) + rows[-most:]


def _folded(rows: list[Row]) -> list[Row]:
    """A wrong line that repeats is shown twice, and a gap stands for the rest."""
    folded: list[Row] = []
    for index, row in enumerate(rows):
        if not (differs(row) and index >= 2 and row == rows[index - 1] == rows[index - 2]):
            folded.append(row)
        elif folded[-1]["kind"] != "gap":
            folded.append(_row("gap", "the same line again", "the same line again"))
    return folded
