"""A new statement: a jump, an update of a variable, or the lines that were due."""

from collections.abc import Iterator, Sequence
from functools import partial

from twentyone.mend.code import NUMERIC, Change, Code, Gap
from twentyone.mend.edits.ideas import Gaps, Idea, is_at_an_end, is_new_ground, printing
from twentyone.mend.suspects import Clues


def insertions(code: Code, clues: Clues, gaps: Gaps) -> Iterator[Idea]:
    for gap, gap_cost in gaps.items():
        for cost, text in (*_jumps(code, gap, clues), *_updates(code, gap, clues)):
            yield Idea(gap_cost + cost, gap.line, [partial(code.insert, gap, text)])
        if clues.missing and is_new_ground(gap, clues):
            for first, length in ((0, 1), (0, 2), (0, len(clues.missing)), (1, 1)):
                if lines := clues.missing[first:][:length]:
                    cost = gap_cost + 1.7 + first + 0.1 * min(length, 3)
                    yield Idea(cost, gap.line, [partial(_prints, code, gap, lines, clues)])


def _prints(code: Code, gap: Gap, lines: Sequence[str], clues: Clues) -> Change | None:
    statements = [printing(code, gap, line, clues) for line in lines]
    return code.insert(gap, "\n".join(statements)) if all(statements) else None


def _jumps(code: Code, gap: Gap, clues: Clues) -> Iterator[tuple[float, str]]:
    if gap.following is None:
        cost = 0.6 if clues.extra else 1.5
        cost += not is_new_ground(gap, clues)
        yield from ((cost + 0.1 * rank, jump) for rank, jump in enumerate(code.jumps_at(gap)))


def _updates(code: Code, gap: Gap, clues: Clues) -> Iterator[tuple[float, str]]:
    kinds, end = code.visible_at(gap), code.END
    beside = gap.neighbour.names | (gap.following.names if gap.following else frozenset())
    is_last = gap.position >= len(gap.block.without_jump)
    for rank, name in enumerate(name for name in clues.variables[:6] if name in kinds):
        if not (is_at_an_end(gap) or name in beside):
            continue  # It would do the same at the block's end.
        cost = 1.1 + 0.25 * rank + 0.4 * (not is_last)
        if kinds[name] == "flag":
            yield from ((cost, f"{name} = {value}{end}") for value in (code.TRUE, code.FALSE))
        elif kinds[name] in NUMERIC:
            cost += 0.7 * clues.is_of_lines * bool(rank)
            yield cost, f"{name} += 1{end}"
            yield cost + 0.4, f"{name} -= 1{end}"
            for place, number in enumerate(dict.fromkeys([0, *clues.numbers[:3]])):
                yield cost + 0.4 + 0.2 * place, f"{name} = {number}{end}"
            for number in clues.numbers[:2]:
                yield cost + 1, code.conditional(f"{name} > {number}", f"{name} = {number}{end}")
