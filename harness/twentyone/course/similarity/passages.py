"""Lines up the statements that two programs share, for a person to read."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from itertools import groupby, pairwise

from twentyone.course.similarity.statements import Statement
from twentyone.course.similarity.traits import shape
from twentyone.result import Passage

SHORTEST = 3  # statements
MOST_STATEMENTS = 2000
MOST_PLACES = 30  # that are tried for a run which a program repeats
# How far on in each program the next match may lie, nearest first.
_STEPS = sorted(((a, b) for a in range(1, 5) for b in range(1, 5)), key=sum)


def passages(left: Sequence[Statement], right: Sequence[Statement]) -> list[Passage]:
    """In the left program's order. The longest matches are taken first, and nothing twice."""
    # A statement that has been taken becomes None.
    ours: list[int | None] = [shape([each]) for each in left[:MOST_STATEMENTS]]
    theirs: list[int | None] = [shape([each]) for each in right[:MOST_STATEMENTS]]

    def matches(a: int, b: int) -> bool:
        inside = 0 <= a < len(ours) and 0 <= b < len(theirs)
        return inside and ours[a] is not None and ours[a] == theirs[b]

    def follow(a: int, b: int, way: int) -> Iterator[tuple[int, int]]:
        while step := next((s for s in _STEPS if matches(a + way * s[0], b + way * s[1])), None):
            a, b = a + way * step[0], b + way * step[1]
            yield a, b

    chains = []
    for _, a, b in sorted(_exact_runs(ours, theirs)):
        if matches(a, b) and matches(a + 1, b + 1):
            chain = sorted([*follow(a, b, -1), (a, b), *follow(a, b, 1)])
            if len(chain) >= SHORTEST:
                chains.append(chain)
                for here, there in chain:
                    ours[here] = theirs[there] = None
    found = []
    for chain in sorted(chains):
        both = [(left[a], right[b]) for a, b in chain]
        for files, part in groupby(both, key=lambda two: [two[0].file, two[1].file]):
            lines = [[one.first, one.last, other.first, other.last] for one, other in part]
            found.append(Passage(files=files, lines=lines))
    return found


def _exact_runs(
    ours: Sequence[int | None], theirs: Sequence[int | None]
) -> Iterator[tuple[int, int, int]]:
    """For each two statements that both have in a row: minus the run's length, and its starts."""
    places = defaultdict(list)
    for b, two in enumerate(pairwise(theirs)):
        places[two].append(b)
    following: dict[int, int] = {}
    for a in reversed(range(len(ours) - 1)):
        starts = places[ours[a], ours[a + 1]][:MOST_PLACES]
        following = {b: following.get(b + 1, 1) + 1 for b in starts}
        yield from ((-length, a, b) for b, length in following.items())
