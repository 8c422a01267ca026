"""Cuts a source file where something is said about it, so that each note stands by its line."""

import itertools
import textwrap
from collections import defaultdict
from collections.abc import Mapping, Sequence
from typing import NamedTuple

from twentyone.course.decision_log import CommentOnLine
from twentyone.report.annotated_source import is_in_place
from twentyone.result import Finding
from twentyone.text import clip

MOST_LINES = 10_000
LONGEST_LINE = 2000


class Notes(NamedTuple):
    findings: list[int]  # by position in the result
    copies: list[int]  # findings whose mistake is here too
    comments: list[CommentOnLine]


class Stretch(NamedTuple):
    notes: Notes | None  # about its first line
    lines: list[tuple[int, str]]


class Listing(NamedTuple):
    path: str
    stretches: list[Stretch]
    lines_left_out: int


def listings(
    sources: Mapping[str, str], findings: Sequence[Finding], comments: Sequence[CommentOnLine]
) -> tuple[list[Listing], Notes]:
    """Also the notes that are about no line that is shown."""
    files = {path: text.rstrip("\n").split("\n") for path, text in sources.items()}
    shown = {
        (path, number): text
        for path, lines in files.items()
        for number, text in enumerate(lines[:MOST_LINES], 1)
    }
    notes: defaultdict[object, Notes] = defaultdict(lambda: Notes([], [], []))
    for position, finding in enumerate(findings):
        place = finding["file"], finding["line"]
        notes[place if place in shown else None].findings.append(position)
        for other in finding["also"]:
            notes[other["file"], other["line"]].copies.append(position)
    for comment in comments:
        place = comment.file, comment.line
        fits = place in shown and is_in_place(comment.line, comment.code, files[comment.file])
        notes[place if fits else None].comments.append(comment)

    stretches: dict[str, list[Stretch]] = {path: [] for path in files}
    for (path, number), text in shown.items():
        if number == 1 or (path, number) in notes:
            stretches[path].append(Stretch(notes.get((path, number)), []))
        stretches[path][-1].lines.append((number, clip(text.expandtabs(4), LONGEST_LINE)))
    found = [Listing(p, stretches[p], max(len(files[p]) - MOST_LINES, 0)) for p in files]
    return found, notes[None]


def mend_lines(diff: str) -> list[tuple[str, str]]:
    """Each line's sign and text, without the heading and the indentation that they all share."""
    lines = diff.expandtabs(4).rstrip().split("\n")
    lines = list(itertools.dropwhile(lambda line: not line.startswith("@@"), lines))[1:]
    code = "\n".join("" if line.startswith("@@") else line[1:] for line in lines)
    return [
        ("\N{VERTICAL ELLIPSIS}" if line.startswith("@@") else line[:1], text)
        for line, text in zip(lines, textwrap.dedent(code).split("\n"), strict=False)
    ]
