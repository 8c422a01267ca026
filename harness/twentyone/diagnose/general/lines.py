"""The lines of one turn, each beside the one that it stands for."""

import functools
import re
from collections.abc import Sequence
from itertools import zip_longest
from typing import NamedTuple

from rapidfuzz import fuzz

from twentyone.compare.leniency import NUMBER
from twentyone.text import squash

PAIRING = 40  # on top of their likeness, so that the rows of two boards stay level
MOST_JOINED = 10
MOST_COMPARISONS = 4000


class Line(NamedTuple):
    """One that is not blank; or several, where the other side has them as one."""

    text: str
    start: int

    @property
    def end(self) -> int:
        return self.start + len(self.text)


Pair = tuple[Line | None, Line | None]  # what is due, and what is shown


def lines_in(output: str) -> list[Line]:
    found = (Line(each[0], each.start()) for each in re.finditer(r"[^\n]+", output))
    return [line for line in found if not line.text.isspace()]


@functools.lru_cache(8192)
def shape_of(text: str) -> str:
    """The same for one message, whatever its numbers, capitals and spaces."""
    return squash(NUMBER.sub("#", text)).lower()


def likeness(one: str, other: str) -> float:
    """From 0 to 100."""
    return fuzz.ratio(shape_of(one), shape_of(other))


@functools.lru_cache(4096)
def lined_up(due: str, shown: str) -> Sequence[Pair]:
    left, right = lines_in(due), lines_in(shown)
    if len(left) * len(right) > MOST_COMPARISONS:
        return list(zip_longest(left, right))

    def joined(output: str, lines: Sequence[Line]) -> Line | None:
        return Line(output[lines[0].start : lines[-1].end], lines[0].start) if lines else None

    best: dict[tuple[int, int], tuple[float, tuple[Pair, ...]]] = {(0, 0): (0, ())}
    for row in range(len(left) + 1):
        for column in range(len(right) + 1):
            so_far, pairs = best[row, column]
            for down, across, worth in _steps(left[row:], right[column:]):
                target = row + down, column + across
                if target not in best or so_far + worth > best[target][0]:
                    ours, theirs = left[row : row + down], right[column : column + across]
                    pair = joined(due, ours), joined(shown, theirs)
                    best[target] = so_far + worth, (*pairs, pair)
    return best[len(left), len(right)][1]


def _steps(left: Sequence[Line], right: Sequence[Line]) -> list[tuple[int, int, float]]:
    """How many lines of each side may make the next pair, and what that is worth."""
    steps = [(1, 0, 0.0)] * bool(left) + [(0, 1, 0.0)] * bool(right)
    if not (left and right):
        return steps
    ours, theirs = left[0].text, right[0].text
    steps.append((1, 1, PAIRING + likeness(ours, theirs) + (ours == theirs)))
    if many := _lines_that_make(theirs, left):
        steps.append((many, 1, 2 * PAIRING + 100))
    if many := _lines_that_make(ours, right):
        steps.append((1, many, 2 * PAIRING + 100))
    return steps


def _lines_that_make(whole: str, lines: Sequence[Line]) -> int:
    """0 unless several of the first, put together, say the same."""
    rest = squash(whole).lower()
    for number, line in enumerate(lines[:MOST_JOINED], 1):
        if not rest.startswith(part := squash(line.text).lower()):
            break
        if not (rest := rest[len(part) :]):
            return number if number > 1 else 0
    return 0
