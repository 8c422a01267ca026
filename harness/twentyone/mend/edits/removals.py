"""A statement that should not be there, or that should stand elsewhere."""

import re
from collections import defaultdict
from collections.abc import Iterator
from functools import partial

from twentyone.mend.code import Code, Gap, Statement, after, before
from twentyone.mend.edits.ideas import Gaps, Idea, copy, is_at_an_end, is_new_ground
from twentyone.mend.suspects import Clues
from twentyone.submission.syntax import text_of


def _ran(code: Code, clues: Clues) -> list[Statement]:
    return [s for s in code.statements if s.line in clues.turns and s.kind != "function"]


def deletions(code: Code, clues: Clues) -> Iterator[Idea]:
    alike = defaultdict(list)
    for statement in code.statements:
        alike[statement.text].append(statement)
    for statement in _ran(code, clues):
        speaks = bool(clues.speech.phrases(statement))
        if speaks and not clues.speech.says(statement, clues.extra):
            continue
        if not speaks and "print" in statement.text and not clues.extra:
            continue
        if not speaks and _is_only_source(code, statement):
            continue
        cost = clues.costs[statement.line] + 0.6 + 0.6 * bool(statement.clauses)
        run = statement.block.statements[statement.index :]
        for length in range(1, min(len(run), 3) + 1):
            steps = [partial(code.delete, each) for each in run[:length]]
            is_alike = speaks and clues.speech.says(run[length - 1], clues.extra)
            yield Idea(cost + (0.1 if is_alike else 1.2) * (length - 1), statement.line, steps)
        if len(twins := alike[statement.text]) > 1:
            steps = [partial(code.delete, twin) for twin in twins]
            yield Idea(cost + 0.9, statement.line, steps, [twin.line for twin in twins])


def _is_only_source(code: Code, statement: Statement) -> bool:
    """Whether a variable would be left with nothing but constants, and so a feature be lost."""
    computed = [
        site
        for site in code.sites
        if site.written and not re.fullmatch(r"[\w.]+=(-?\d+|\W+);?|-?\d+", site.text)
    ]
    others = {name for site in computed if site.statement is not statement for name in site.written}
    read = {name for site in code.sites for name in site.names - site.written}
    own = {name for site in computed if site.statement is statement for name in site.written}
    return bool(own & read - others)


def moves(code: Code, clues: Clues, gaps: Gaps) -> Iterator[Idea]:
    """Also what indenting or dedenting a statement does."""
    relevant = set(clues.variables[:4])
    for statement in (s for s in code.statements if s.kind not in ("function", "declaration")):
        is_wanted = clues.speech.says(statement, clues.missing[:2])
        is_misplaced = is_wanted or bool(statement.written & relevant)
        if statement.line not in clues.turns and not is_misplaced:
            continue
        own = min(clues.costs.get(statement.line, 2), 0.3 if is_wanted else 9)
        beside = _beside(statement) if statement.line in clues.turns else ()
        targets = dict.fromkeys(beside, own + 1.4 + _is_in_other_branches(statement))
        speaks = bool(clues.speech.phrases(statement))
        for gap, gap_cost in gaps.items() if is_misplaced else ():
            may_speak = statement.kind == "if" or is_new_ground(gap, clues)
            if gap.neighbour.function is statement.function and (may_speak or not speaks):
                cost = 1.8 + own / 2 + gap_cost + 0.6 * (not (speaks or is_at_an_end(gap)))
                targets.setdefault(gap, cost)
        removal = partial(code.delete, statement)
        for gap, cost in targets.items():
            if statement.node.start_byte <= gap.offset <= statement.node.end_byte or gap in (
                before(statement),
                after(statement),
            ):
                continue
            line = _line_of_move(statement, gap, clues)
            yield Idea(cost, line, [removal, partial(copy, code, [statement], gap)])
            if is_wanted and statement.kind == "if" and len(statement.clauses) == 1:
                yield from _moved_and_left(code, statement, gap, cost + 0.1)


def _is_in_other_branches(statement: Statement) -> bool:
    """Then it is in its place, and likelier missing from one more."""
    clauses = statement.block.owner.clauses if statement.block.owner else []
    others = (clause.body for clause in clauses if clause.body is not statement.block)
    return any(each.text == statement.text for body in others for each in body.statements)


def _line_of_move(statement: Statement, gap: Gap, clues: Clues) -> int:
    """Of two neighbours that change places, the one that is seen to do harm is out of place."""
    swaps = gap.block is statement.block and gap.position - statement.index in (-1, 2)
    if swaps:
        other = gap.block.statements[gap.position - (gap.position > statement.index)]
        if other.line == clues.at.line and not clues.speech.phrases(other):
            return other.line
    return statement.line


def _moved_and_left(code: Code, test: Statement, gap: Gap, cost: float) -> Iterator[Idea]:
    """A test that relied on what followed it may need a jump in its new place."""
    clause = test.clauses[0]
    if clause.condition is None or not clause.body.statements or not code.can_copy([test], gap):
        return
    for jump in code.jumps_at(gap)[:2]:
        body = f"{code.source_of(clause.body.statements)}\n{jump}"
        text = code.conditional(text_of(clause.condition), body)
        yield Idea(cost, test.line, [partial(code.delete, test), partial(code.insert, gap, text)])


def _beside(statement: Statement) -> Iterator[Gap]:
    block, index = statement.block, statement.index
    yield from (Gap(block, at) for at in (index - 1, index + 2) if 0 <= at <= len(block.statements))
    if index and block.statements[index - 1].clauses:
        inner = block.statements[index - 1].clauses[-1].body
        yield from [Gap(inner, len(inner.statements))] if inner.statements else ()
    if (owner := block.owner) and owner.kind != "function":
        yield from [before(owner)] if index == 0 else ()
        yield from [after(owner)] if index == len(block.statements) - 1 else ()
