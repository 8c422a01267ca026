"""What one program is compared by."""

import re
from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from typing import NamedTuple
from zlib import crc32

from twentyone.course.similarity.statements import NAME, TEXT, Statement, read

SHORTEST_PHRASE = 4  # letters
SHORTEST_COMMENT = 4  # words
MOST_TEXTS = 300  # phrases, and comments, of one program
LONGEST_TEXT = 200

# Where a string's own words stop: a line's end, or a value that is filled in.
_BREAK = re.compile(r"\\[nrt]|\{[^{}]*\}|%[-+,\d.]*[dsfn%]")
_KEY = re.compile(r"[a-z_]+")  # Such a string is more often a key or a state than printed.


class Traits(NamedTuple):
    patterns: Sequence[int]  # a hash of each short run of statements
    phrases: Sequence[str]  # from its strings
    comments: Sequence[str]


def traits_of(sources: Mapping[str, str], language: str) -> Traits:
    statements, comments = read(sources, language)
    strings = (token[1:] for each in statements for token in each.tokens if token[0] == TEXT)
    texts = (string for string in strings if not _KEY.fullmatch(string))
    phrases = (piece.strip() for text in texts for piece in _BREAK.split(text))
    lines = (line.strip("#/*\"' \t").split() for text in comments for line in text.splitlines())
    return Traits(
        sorted({shape(run) for run in _runs(statements)}),
        _first(text for text in phrases if sum(map(str.isalpha, text)) >= SHORTEST_PHRASE),
        _first(" ".join(words) for words in lines if len(words) >= SHORTEST_COMMENT),
    )


def shape(run: Iterable[Statement]) -> int:
    """A hash in which a name counts only by where else in the run it stands."""
    numbers: dict[str, str] = {}
    words = [
        numbers.setdefault(token, f"{NAME}{len(numbers)}") if token[0] == NAME else token
        for statement in run
        for token in statement.tokens
    ]
    return crc32("\0".join(words).encode("utf-8", "replace"))


def _runs(statements: Sequence[Statement]) -> Iterator[Sequence[Statement]]:
    """Each two statements in a row, and each three in a row that use one name or hold text.

    The threes pass over whatever is put between them. No run leaves its function, so the order of
    functions is nothing to it.
    """
    scopes: dict[int, list[Statement]] = defaultdict(list)
    threads: dict[tuple[int, str], list[Statement]] = defaultdict(list)
    for each in statements:
        scopes[each.scope].append(each)
        for name in {token for token in each.tokens if token[0] == NAME}:
            threads[each.scope, name].append(each)
        if any(token[0] == TEXT and len(token) > SHORTEST_PHRASE for token in each.tokens):
            threads[each.scope, TEXT].append(each)
    for length, lists in ((2, scopes.values()), (3, threads.values())):
        for row in lists:
            yield from (row[start : start + length] for start in range(len(row) - length + 1))


def _first(texts: Iterable[str]) -> list[str]:
    return list(dict.fromkeys(text[:LONGEST_TEXT] for text in texts))[:MOST_TEXTS]
