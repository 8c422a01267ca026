"""Statements that the program has in one place and lacks in another."""

import re
from collections import defaultdict
from collections.abc import Iterator, Sequence
from functools import partial

from twentyone.mend.code import Code, Gap, Statement, after, before
from twentyone.mend.edits.ideas import Gaps, Idea, copy, is_at_an_end, is_new_ground
from twentyone.mend.edits.structure import reads
from twentyone.mend.suspects import Clues

Copy = tuple[float, Sequence[Statement]]
LONGEST_RUN = 12


def copies(code: Code, clues: Clues, gaps: Gaps) -> Iterator[Idea]:
    alike = defaultdict(list)
    for statement in (each for each in code.statements if each.kind != "function"):
        alike[_outline(statement)].append(statement)
    relevant = frozenset(clues.variables[:5])
    setters = [s for s in code.statements if s.kind in ("simple", "if") and s.written & relevant]
    sayers = [
        s
        for s in code.statements
        if s.kind != "function" and clues.speech.says(s, clues.missing[:2])
    ]
    for gap, gap_cost in gaps.items():
        is_new = is_new_ground(gap, clues)
        runs = [*_continuations(gap, alike), *_from_siblings(gap)]
        if is_at_an_end(gap) or gap.neighbour.names & relevant or gap.line == clues.at.line:
            runs += [(1.9 + 0.3 * bool(s.clauses), [s]) for s in setters]
            runs += [
                (2.4, s.block.statements[s.index - 1 : s.index + 1]) for s in setters if s.index
            ]
        runs += [run for sayer in sayers for run in _around(sayer)] if is_new else ()
        for cost, run in runs:
            if gap in (before(run[0]), after(run[-1])) or any(s.kind == "function" for s in run):
                continue
            if any(clues.speech.phrases(each) for each in run):
                is_wanted = any(clues.speech.says(each, clues.missing) for each in run)
                is_wanted |= bool(clues.extra) and any(reads(code, each) for each in run)
                if not (is_new and is_wanted):
                    continue
            elif not any(each.written & relevant or each.kind == "jump" for each in run):
                cost += 1
            yield Idea(gap_cost + cost, gap.line, [partial(copy, code, run, gap)])
        for statement in _in_most_siblings(gap) if is_new else ():
            if not clues.speech.phrases(statement):
                yield Idea(gap_cost + 0.7, gap.line, [partial(copy, code, [statement], gap)])
        if is_new and gap.position and clues.missing:
            yield from _surroundings(code, gap.neighbour, alike, gap_cost)


def _outline(statement: Statement) -> str:
    return re.sub(r"\d+", "0", statement.text)


def _continuations(gap: Gap, alike: dict[str, list[Statement]]) -> Iterator[Copy]:
    """What follows, or leads up to, the same statement elsewhere."""
    present = gap.following.text if gap.following else ""
    for twin in alike[_outline(gap.neighbour)] if gap.position else ():
        rest = twin.block.statements[twin.index + 1 :][:LONGEST_RUN]
        if rest and rest[0].text != present:
            for length in range(1, len(rest) + 1):
                is_whole = length >= len(rest) - 1
                yield 0.8 + (0.05 if is_whole else 0.2 * min(length, 4)), rest[:length]
    present = gap.neighbour.text if gap.position else ""
    for twin in alike[_outline(gap.following)] if gap.following else ():
        earlier = twin.block.statements[: twin.index]
        if earlier and earlier[-1].text != present:
            yield from ((0.9 + 0.3 * n, earlier[-1 - n :]) for n in range(min(len(earlier), 3)))


def _from_siblings(gap: Gap) -> Iterator[Copy]:
    """What the other branches of the same choice have."""
    owner = gap.block.owner
    own = {statement.text for statement in gap.block.statements}
    for clause in owner.clauses if owner and is_at_an_end(gap) else ():
        statements = clause.body.statements
        for statement in (each for each in statements if each.text not in own):
            yield 1.1 + 0.3 * (not gap.position), [statement]
            if gap.position and statement is not statements[-1]:
                yield 1.4, statements[statement.index :][:LONGEST_RUN]


def _in_most_siblings(gap: Gap) -> list[Statement]:
    """What two or more other branches of the same choice have, for the end of one that lacks it."""
    owner, alike = gap.block.owner, defaultdict(list)
    is_last = gap.position == len(gap.block.without_jump)
    for clause in owner.clauses if owner and is_last else ():
        for statement in clause.body.statements:
            alike[statement.text].append(statement)
    own = {statement.text for statement in gap.block.statements}
    return [twins[0] for text, twins in alike.items() if len(twins) > 1 and text not in own]


def _around(sayer: Statement) -> Iterator[Copy]:
    """A statement that prints what is missing, with those that prepare or follow it."""
    statements, index = sayer.block.statements, sayer.index
    for lead in range(min(index, 3) + 1):
        for tail in range(1, min(len(statements) - index, 6) + 1):
            cost = 1.3 + 0.3 * lead + 0.12 * tail + 0.5 * bool(sayer.clauses)
            yield cost, statements[index - lead : index + tail]


def _surroundings(
    code: Code, statement: Statement, alike: dict[str, list[Statement]], cost: float
) -> Iterator[Idea]:
    """What both leads up to the same statement elsewhere, and follows it."""
    for twin in (each for each in alike[_outline(statement)] if each is not statement):
        earlier, rest = twin.block.statements[: twin.index], twin.block.statements[twin.index + 1 :]
        for lead in range(1, min(len(earlier), 3) + 1):
            for tail in range(1, min(len(rest), 6) + 1):
                steps = [
                    partial(copy, code, earlier[-lead:], before(statement)),
                    partial(copy, code, rest[:tail], after(statement)),
                ]
                yield Idea(cost + 1.3 + 0.15 * (lead + tail), statement.line, steps)
