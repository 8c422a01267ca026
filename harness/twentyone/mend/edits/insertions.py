"""A new statement: a jump, an update of a variable, or the lines that were due."""

import re
from collections.abc import Iterator, Sequence
from functools import partial

from twentyone.mend.code import NUMERIC, Change, Code, Edit, Gap
from twentyone.mend.edits.ideas import (
    Gaps,
    Idea,
    cost_of_printing,
    is_at_an_end,
    is_new_ground,
    printing,
)
from twentyone.mend.suspects import Clues


def insertions(code: Code, clues: Clues, gaps: Gaps) -> Iterator[Idea]:
    for gap, gap_cost in gaps.items():
        for cost, text in (*_jumps(code, gap, clues), *_updates(code, gap, clues)):
            yield Idea(gap_cost + cost, gap.line, [partial(code.insert, gap, text)])
        if clues.missing and is_new_ground(gap, clues):
            for first, length in ((0, 1), (0, 2), (0, len(clues.missing)), (1, 1)):
                if lines := clues.missing[first:][:length]:
                    cost = gap_cost + 1.7 + first + 0.1 * min(length, 3)
                    cost += 0 if first else cost_of_printing(clues)
                    yield Idea(cost, gap.line, [partial(_prints, code, gap, lines, clues)])


def at_what_it_undoes(code: Code, edit: Edit) -> Edit:
    """A new `x += 1` that only takes back an `x -= 1` of the same branch points at that."""
    found = re.fullmatch(r"([\w.]+) *(?:([-+])= *1|([-+])\3);?", edit.added.strip())
    if found is None:
        return edit
    name, sign = found[1], "-" if "+" in (found[2], found[3]) else "+"
    opposites = (f"{name}{sign}=1", f"{name}{sign}{sign}", f"{name}={name}{sign}1")
    for statement in code.statements:
        owner, rest = statement.block.owner, statement.block.statements
        is_in_its_branch = statement.line <= edit.line <= rest[-1].lines[-1]
        is_in_its_branch &= owner is not None and owner.kind != "loop"
        if is_in_its_branch and statement.text.rstrip(";") in opposites:
            return edit._replace(line=statement.line)
    return edit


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
