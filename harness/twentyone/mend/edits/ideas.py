"""What the kinds of edit share."""

import re
from collections.abc import Callable, Iterator, Mapping, Sequence
from functools import partial
from typing import NamedTuple

from tree_sitter import Node

from twentyone.mend.code import WHOLE_NUMBERS, Change, Code, Gap, Site, Statement, after, before
from twentyone.mend.suspects import Clues
from twentyone.submission.syntax import text_of

Step = Callable[[], Change | None]
Gaps = Mapping[Gap, float]  # with the cost of suspecting each
LONGEST_COPY = 40  # lines


class Idea(NamedTuple):
    """An edit that is not worked out yet, since most are never tried."""

    cost: float
    line: int
    steps: Sequence[Step]
    also: Sequence[int] = ()


def rewriting(code: Code, site: Site, part: Node, text: str) -> Step:
    return partial(code.rewrite, site, {part: text})


def copy(code: Code, run: Sequence[Statement], gap: Gap, ending: str = "") -> Change | None:
    if run[-1].lines[-1] - run[0].line > LONGEST_COPY or not code.can_copy(run, gap):
        return None
    return code.insert(gap, f"{code.source_of(run)}\n{ending}".rstrip())


def gaps_passed(code: Code, clues: Clues) -> Gaps:
    gaps: dict[Gap, float] = {}
    for statement in code.statements:
        if statement.line not in clues.turns or statement.kind == "function":
            continue
        ran = [line for line in statement.lines if line in clues.turns]
        passed = {before(statement): clues.costs[statement.line]}
        following = after(statement).following
        if statement.kind != "jump" and (following is None or following.line in clues.turns):
            passed[after(statement)] = min(clues.costs[line] for line in ran)
        for gap, cost in passed.items():
            gaps[gap] = min(cost, gaps.get(gap, cost))
    return gaps


def is_at_an_end(gap: Gap) -> bool:
    return gap.position == 0 or gap.position >= len(gap.block.without_jump)


def is_new_ground(gap: Gap, clues: Clues) -> bool:
    """Whether only the symptom's turn came by. A line printed elsewhere spoils a right turn."""
    statement = gap.following or gap.neighbour
    turns = clues.turns.get(statement.line, ())
    may_have_left = gap.following is None and bool(statement.clauses)
    return clues.at.turn in turns and (may_have_left or not clues.ran_before(statement.line))


def whole_numbers(site: Site) -> Iterator[tuple[Node, int]]:
    for node in site.parts:
        if node.type in WHOLE_NUMBERS and (text := text_of(node)).isdecimal() and len(text) < 10:
            yield node, int(text)


def whole_value(values: Mapping[str, str], name: str) -> int | None:
    text = values.get(name, "")
    return int(text) if re.fullmatch(r"-?\d{1,18}", text) else None


def cost_of_printing(clues: Clues) -> float:
    """Added for an edit that prints the first missing line. If that is unwritten, no other can."""
    return -1.2 * clues.unwritten


def printing(code: Code, gap: Gap, line: str, clues: Clues) -> str:
    """A statement that prints the line, with variables for its numbers. Empty if none holds one."""
    if line in clues.fixed_lines:
        return code.printing([f"{line}\n"])
    if re.search(r"\d\.\d", line):  # Two whole numbers that happen to fit are no fraction.
        return ""
    kinds = code.visible_at(gap)
    events = sorted(clues.this_turn, key=lambda event: abs(event.line - gap.line))
    pieces = [""]
    for piece in re.split(r"(\d+)", f"{line}\n"):
        holders = (
            name
            for event in (events if piece.isdecimal() else ())
            for name in (*clues.variables, *event.values)
            if event.values.get(name) == piece and name in kinds
        )
        if name := next(holders, None):
            pieces += [name, ""]
        elif piece.isdecimal():
            return ""
        else:
            pieces[-1] += piece
    return code.printing(pieces)
