"""Finds the literals behind a slip of wording, and what they would have to say instead."""

import difflib
import functools
import itertools
import re
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from tree_sitter import Node

from twentyone.mend.code import Change, below
from twentyone.submission.syntax import parse, text_of

LITERALS = ("string_content", "string_fragment", "multiline_string_fragment")
NOT_PRINTED_AS_IS = re.compile(rb"""\\[^'"]|\r?\n|%[-\d.]*[a-z]|\{[^}]*\}""")
FEWEST_LETTERS = 4  # Shorter text, such as "!", could belong to any message.
LONGEST_MESSAGE = 300


class Piece(NamedTuple):
    """A stretch of a literal that is printed as it is written."""

    text: str
    start: int
    end: int
    line: int
    statement: range  # its lines


class Hunk(NamedTuple):
    """Characters `start` to `end` of a message should be `text`."""

    start: int
    end: int
    text: str


class Rewording(NamedTuple):
    line: int
    also: Sequence[int]  # the lines that copy it
    changes: Sequence[Change]  # none, unless literals hold the whole difference


def find_rewording(
    source: str, language: str, printed_at: int, actual: str, ideal: str
) -> Rewording | None:
    if len(actual) > LONGEST_MESSAGE:
        return None
    by_statement: dict[range, list[Piece]] = {}
    for piece in _pieces(source, language):
        if shown := _as_shown_in(actual, piece):
            by_statement.setdefault(piece.statement, []).append(shown)
    likely = [
        piece
        for piece in itertools.chain(*by_statement.values())
        if printed_at in piece.statement or sum(map(str.isalpha, piece.text)) >= FEWEST_LETTERS
    ]
    likely.sort(key=lambda piece: (printed_at not in piece.statement, -len(piece.text)))

    hunks = _hunks(actual, ideal)
    held: dict[Piece, list[Hunk]] = {}
    for hunk in hunks:
        for piece in likely:
            start = actual.rfind(piece.text, 0, hunk.start + len(piece.text))
            if start >= 0 and hunk.end <= start + len(piece.text):
                own = Hunk(hunk.start - start, hunk.end - start, hunk.text)
                held.setdefault(piece, []).append(own)
                break
    if not held:
        return None

    changes, lines = [], set()
    for piece, own_hunks in held.items():
        text = piece.text
        for hunk in reversed(own_hunks):
            text = text[: hunk.start] + hunk.text + text[hunk.end :]
        for copy in _copies(piece, by_statement):
            escaped = re.sub(r"""['"]""", r"\\\g<0>", text).replace("\n", r"\n")
            changes.append(Change(copy.start, copy.end, escaped))
            lines.add(copy.line)
    line, is_whole = next(iter(held)).line, sum(map(len, held.values())) == len(hunks)
    return Rewording(line, sorted(lines - {line}), changes if is_whole else ())


def _hunks(actual: str, ideal: str) -> list[Hunk]:
    """Word by word, so that a value is never matched with some letters of a word."""
    old, new = (re.findall(r"\w+|\W", text) for text in (actual, ideal))
    offsets = [0, *itertools.accumulate(map(len, old))]
    blocks = difflib.SequenceMatcher(None, old, new, autojunk=False).get_opcodes()
    return [
        Hunk(offsets[start], offsets[end], "".join(new[new_start:new_end]))
        for tag, start, end, new_start, new_end in blocks
        if tag != "equal"
    ]


def _copies(piece: Piece, by_statement: dict[range, list[Piece]]) -> Iterator[Piece]:
    """Itself, and the same piece in each statement that builds the message from the same ones."""

    def make_up(pieces: Sequence[Piece]) -> set[str]:
        return {each.text for each in pieces if each.text.strip()}

    for pieces in by_statement.values():
        if make_up(pieces) == make_up(by_statement[piece.statement]):
            yield from (each for each in pieces if each.text == piece.text)


def _as_shown_in(message: str, piece: Piece) -> Piece | None:
    """Less any spaces that lie outside the message."""
    for text in (piece.text, piece.text.rstrip(), piece.text.lstrip(), piece.text.strip()):
        if text and text in message:
            lead = piece.text.index(text)
            trail = len(piece.text) - len(text) - lead
            return piece._replace(text=text, start=piece.start + lead, end=piece.end - trail)
    return None


@functools.lru_cache(4)
def _pieces(source: str, language: str) -> list[Piece]:
    data, pieces = source.encode("utf-8", "replace"), []
    for node in (node for node in below(parse(source, language)) if node.type in LITERALS):
        statement = _statement_of(node)
        if text_of(statement).startswith(("'", '"')):
            continue  # A docstring prints nothing.
        lines = range(statement.start_point[0] + 1, statement.end_point[0] + 2)
        breaks = NOT_PRINTED_AS_IS.finditer(data, node.start_byte, node.end_byte)
        edges = [node.start_byte, *(edge for each in breaks for edge in each.span()), node.end_byte]
        for start, end in zip(edges[::2], edges[1::2], strict=True):
            text = data[start:end].decode("utf-8", "replace").replace("\\", "")
            pieces.append(Piece(text, start, end, data.count(b"\n", 0, start) + 1, lines))
    return pieces


def _statement_of(node: Node) -> Node:
    while node.parent and not node.type.endswith(("statement", "declaration")):
        node = node.parent
    return node
