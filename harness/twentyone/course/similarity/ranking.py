"""Scores pairs of programs by how much of what is rare in one is also in the other.

Each program is scored against a fixed number of candidates, which a fixed number of index entries
nominate. So the work grows with the class and not with its pairs.
"""

import math
from bisect import bisect_left
from collections import Counter, defaultdict
from collections.abc import Collection, Iterator, Mapping, Sequence
from itertools import chain, islice, repeat
from typing import NamedTuple

from twentyone.result import QuirkKind

FLAGGED = 0.6
FLAGGED_IN_SMALL_CLASS = 0.7  # where little can be discounted as common
SMALL_CLASS = 20  # programs
# Rarity is reckoned among at least so many, or a class of three copies would have nothing rare.
FEWEST_PROGRAMS = 12
# A program with less to it than both of these is scored as if the rest did not match.
LEAST_WEIGHT = 200
LEAST_PATTERNS = 50  # of the rarest kind, which in a small class weigh less
RARE = 0.03  # A quirk counts if no more of the class than this has it, beside the pair.
MOST_FROM_QUIRKS = 0.5  # of the way from the code's score to 1
QUIRKS_FOR_HALF = 2

CANDIDATES = 20
ENTRIES_READ = 3000  # for one program
ENTRIES_OF_A_PATTERN = 60

Quirk = tuple[QuirkKind, str]


class Entrant(NamedTuple):
    language: str
    patterns: Sequence[int]
    quirks: Collection[Quirk]
    is_earlier: bool = False
    is_graded: bool = True  # or else its mistakes are unknown


class Pair(NamedTuple):
    score: float
    code: float  # the score without quirks
    first: int  # the entrants' indexes, the lower first
    second: int
    is_flagged: bool


class Ranking(NamedTuple):
    pairs: list[Pair]  # closest first
    slight: list[int]  # entrants with so little that is rare that even a copy is not flagged


class Quirks:
    """The mistakes, slips of wording and comments that few programs have."""

    def __init__(self, entrants: Sequence[Entrant]) -> None:
        self.counts = Counter(quirk for each in entrants for quirk in each.quirks)
        self._everyone = len(entrants)
        self._graded = sum(each.is_graded for each in entrants)
        self._rare = [frozenset(filter(self._is_rare, each.quirks)) for each in entrants]

    def among(self, quirk: Quirk) -> int:
        return self._graded if quirk[0] == "mistake" else self._everyone

    def _is_rare(self, quirk: Quirk) -> bool:
        return 0 <= self.counts[quirk] - 2 <= RARE * self.among(quirk)

    def shared(self, first: int, second: int) -> list[Quirk]:
        """The rarest first."""
        both = self._rare[first] & self._rare[second]
        return sorted(both, key=lambda quirk: (self.counts[quirk], quirk))

    def weight(self, first: int, second: int) -> float:
        """1 for a quirk that only these two have. In a small class any may look rare."""
        total = 0.0
        seen: Counter[str] = Counter()
        for quirk in self.shared(first, second):
            if self.among(quirk) >= SMALL_CLASS:
                # One habit shows in several lines, so each further one of a kind counts for less.
                seen[quirk[0]] += 1
                total += (1 - math.log(self.counts[quirk] - 1, self.among(quirk))) / seen[quirk[0]]
        return total


def bar(programs: int) -> float:
    return FLAGGED if programs >= SMALL_CLASS else FLAGGED_IN_SMALL_CLASS


def rank(entrants: Sequence[Entrant], quirks: Quirks) -> Ranking:
    """Each program with its likeliest partners. No pair is of two earlier ones."""
    pairs, slight = [], []
    for language in {each.language for each in entrants}:
        members = {index: each for index, each in enumerate(entrants) if each.language == language}
        weights = _weights(members.values())
        totals = {
            index: math.fsum(map(weights.__getitem__, each.patterns))
            for index, each in members.items()
        }
        least = min(LEAST_WEIGHT, LEAST_PATTERNS * math.log(max(len(members), FEWEST_PROGRAMS)))
        slight += [index for index, total in totals.items() if total < bar(len(members)) * least]
        # A pair is measured against its smaller program, so padding one gains nothing; and against
        # no more than a fairly long program of this class, so padding both gains little.
        fairly_long = sorted(totals.values())[3 * len(totals) // 4]
        for first, second, both in _shared_weights(members, weights):
            size = max(min(totals[first], totals[second], fairly_long), least)
            code = min(both / size, 1.0)
            oddness = quirks.weight(first, second)
            lift = MOST_FROM_QUIRKS * oddness / (oddness + QUIRKS_FOR_HALF)
            score = round(code + (1 - code) * lift, 3)
            pairs.append(Pair(score, round(code, 3), first, second, score >= bar(len(members))))
    pairs.sort(key=lambda pair: (-pair.score, pair.first, pair.second))
    return Ranking(pairs, slight)


def _weights(members: Collection[Entrant]) -> dict[int, float]:
    """How surprising it is to find each pattern in a second program.

    Programs that are the same count once, or a solution would turn common by going round.
    """
    distinct = {hash(tuple(each.patterns)): each.patterns for each in members}
    programs = max(len(distinct), FEWEST_PROGRAMS)
    by_count = [math.log(programs / max(count - 1, 1)) for count in range(programs + 1)]
    counts = Counter(chain.from_iterable(distinct.values()))
    return {pattern: by_count[count] for pattern, count in counts.items()}


def _shared_weights(
    members: Mapping[int, Entrant], weights: Mapping[int, float]
) -> Iterator[tuple[int, int, float]]:
    """Each program with each of its candidates, and the weight of the patterns that both have."""
    holders: dict[int, list[int]] = defaultdict(list)
    for index, each in members.items():
        for pattern in each.patterns:
            holders[pattern].append(index)
    scored: set[tuple[int, int]] = set()
    for index, each in members.items():
        own = {pattern: weights[pattern] for pattern in each.patterns if len(holders[pattern]) > 1}
        rarest_first = sorted((holders[pattern] for pattern in own), key=len)
        nominees = (
            other
            for other in _nominees(index, rarest_first)
            if not (each.is_earlier and members[other].is_earlier)
        )
        for other in islice(nominees, CANDIDATES):
            if (pair := (min(index, other), max(index, other))) not in scored:
                scored.add(pair)
                yield *pair, math.fsum(map(own.get, members[other].patterns, repeat(0.0)))


def _nominees(index: int, holders: Sequence[Sequence[int]]) -> list[int]:
    """Who has the most of this program's rarest patterns. Of a crowd, its neighbours stand in."""
    votes: Counter[int] = Counter()
    read = 0
    for row in holders:
        if len(row) > ENTRIES_OF_A_PATTERN:
            start = max(bisect_left(row, index) - ENTRIES_OF_A_PATTERN // 2, 0)
            row = row[start : start + ENTRIES_OF_A_PATTERN]
        votes.update(row)
        if (read := read + len(row)) >= ENTRIES_READ:
            break
    del votes[index]
    # Ties go to the nearest, so that a crowd of equal copies is joined into one chain.
    return sorted(votes, key=lambda other: (-votes[other], abs(other - index)))
