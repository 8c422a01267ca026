"""What a trace says in the student's own terms, and where to point when no edit is found."""

import re
from collections.abc import Collection, Sequence
from typing import NamedTuple

from twentyone.mend.code import Code
from twentyone.mend.lab import Event
from twentyone.mend.suspects import Clues, Symptom
from twentyone.text import listing

MOST_VALUES = 4
MOST_CONDITIONS = 6


class Evidence(NamedTuple):
    sentence: str = ""
    lines: Sequence[int] = ()  # the conditions that it speaks of, if they are several


def evidence(code: Code, clues: Clues, line: int, added: str = "") -> Evidence:
    """What the student's own variables held at a line, or in the conditions that lead to it.

    `added` is a statement that is lacking there. The variables beside it are of no interest.
    """
    chains = [each for each in code.statements if each.kind == "if" and line in each.lines]
    own = [
        site
        for site in code.sites
        if site.line <= line <= site.node.end_point[0] + 1
        and not (site.is_condition and site.statement.kind == "if")
        and not site.names.isdisjoint(clues.events[-1].values)
    ]
    sites = own or (chains[-1].sites if chains else [])
    lines = {site.line for site in sites}
    seen = _visits(clues, lines)
    names = [*dict.fromkeys(name for site in sites for name in sorted(site.names))]
    if added and line not in (site.line for chain in chains for site in chain.sites):
        seen = _visits(clues, {line}) or seen
        names, own = [*dict.fromkeys(re.findall(r"[\w.]+", re.sub(r'".*"', "", added)))], sites
    values = [f"{n} is {seen[-1].values[n]}" for n in names if seen and n in seen[-1].values]
    if not values:
        return Evidence()
    sentence = f"Here {listing(values[:MOST_VALUES])}"
    ran = {event.line for event in clues.this_turn}
    if own or sites[-1].line not in ran:
        return Evidence(f"{sentence}.")
    tested = (clause for clause in chains[-1].clauses if clause.condition)
    if any(each.line in ran for clause in tested for each in clause.body.statements):
        return Evidence(f"{sentence}.")
    if len(sites) == 1:
        return Evidence(f"{sentence}, and this condition is false.")
    shown = sorted(lines)[-MOST_CONDITIONS:]
    return Evidence(f"{sentence}, and none of these conditions is true.", shown)


def _visits(clues: Clues, lines: Collection[int]) -> list[Event]:
    """To these lines, up to the symptom. The turn may go on to another round that is right."""
    visits = [event for event in clues.events if event.line in lines]
    if upsetting := [event for event in visits if event.turn == clues.upset_by]:
        return upsetting
    so_far = [e for e in visits if (e.turn, e.offset) <= (clues.at.turn, clues.at.offset)]
    return so_far if any(e.turn == clues.at.turn for e in so_far) else visits


def best_suspect(code: Code, clues: Clues, symptom: Symptom) -> int:
    if symptom.line is not None:
        return symptom.line
    if symptom.upset_by is not None:
        own = [
            event.line for event in clues.events if clues.turns[event.line] == {symptom.upset_by}
        ]
        if own:
            return next((line for line in own[::-1] if line in clues.speech.printed), own[-1])
    if clues.missing and not clues.extra:  # The test that passed them by.
        tests = {s.line for s in code.sites if s.is_condition and s.statement.kind == "if"}
        later = [event for event in clues.this_turn if event.offset > clues.at.offset]
        silent = [e.line for e in later if e.offset == later[0].offset and e.line in tests]
        if silent:
            return silent[-1]
    return clues.at.line
