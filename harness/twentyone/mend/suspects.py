"""From the trace of a failing run to the lines that may be at fault, and what is known there."""

import re
from collections import defaultdict
from collections.abc import Collection, Mapping, Sequence
from typing import NamedTuple

from twentyone.mend.code import Code
from twentyone.mend.lab import Event
from twentyone.mend.speech import Speech, is_unwritten, letters, lines_of, surplus
from twentyone.model import Inputs, Run

# What it costs to suspect a line, in the units of an edit's cost.
PER_STEP_AWAY, FARTHEST_IN_THE_TURN = 0.1, 1.3
PER_WRITE_BACK = 0.35
# The input is as short as can be, so whatever only one of its turns does is likely to matter.
IN_ONE_OTHER_TURN, IN_OTHER_TURNS = 0.8, 2.2
WORKED_BEFORE = 0.6  # It also ran in an earlier turn, which went right.
NEVER_RAN = 1.5
AFTER_THE_UPSET = 0.6


class Symptom(NamedTuple):
    """Where a run is seen to go wrong."""

    inputs: Inputs
    draws: int
    offset: int | None  # into the output
    line: int | None  # or this one
    message: str  # Its quotations and numbers say what was due.
    expected: str  # the reference's output in the last turn
    cause: str  # as a `Harm` names it
    upset_by: int | None = None  # an earlier turn that it needs, and that should change nothing
    printed_by: int = 0  # the line that wrote what is at the offset
    fixed_lines: Collection[str] = ()  # those that the reference always prints with these numbers
    known_lines: Collection[str] = ()  # all that it is known to print


class Clues(NamedTuple):
    events: Sequence[Event]
    at: Event  # the symptom's
    turns: Mapping[int, set[int]]  # by line, those in which it ran
    costs: Mapping[int, float]  # by line
    variables: Sequence[str]  # those that the symptom follows from, nearest first
    speech: Speech
    missing: Sequence[str]  # lines that were due in the last turn
    extra: Sequence[str]
    numbers: Sequence[int]  # that the assignment mentions here
    fixed_lines: Collection[str]
    upset_by: int | None
    unwritten: bool  # The symptom is the first missing line, and no statement could print that.

    @property
    def this_turn(self) -> list[Event]:
        return [event for event in self.events if event.turn == self.at.turn]

    @property
    def is_of_lines(self) -> bool:
        """Whether it takes a wrong way, rather than showing a wrong value."""
        return bool(self.missing or self.extra)

    def ran_before(self, line: int) -> bool:
        return min(self.turns.get(line, {self.at.turn})) < self.at.turn


def gather_clues(code: Code, symptom: Symptom, run: Run, traced: Sequence[Event]) -> Clues:
    events = _by_site(code, traced)
    index = _index_of(symptom, events, _first_lines(code))
    at = events[index]
    turns: dict[int, set[int]] = defaultdict(set)
    for event in events:
        turns[event.line].add(event.turn)

    costs: dict[int, float] = {}

    def suspect(line: int, cost: float) -> None:
        costs[line] = min(cost, costs.get(line, cost))

    for position, event in enumerate(events):
        if event.turn == at.turn:
            near = min(PER_STEP_AWAY * abs(position - index), FARTHEST_IN_THE_TURN)
            suspect(event.line, near + WORKED_BEFORE * (min(turns[event.line]) < at.turn))
        else:
            is_particular = event.turn and len(turns[event.line]) == 1
            suspect(event.line, IN_ONE_OTHER_TURN if is_particular else IN_OTHER_TURNS)
    variables = _slice(code, events, index)
    lines = [event.line for event in reversed(events[: index + 1])] + list(code.sites_at)
    sites = [site for line in dict.fromkeys(lines) for site in code.sites_at.get(line, ())]
    for depth, name in enumerate(variables):
        for age, site in enumerate(site for site in sites if name in site.written):
            has_run = site.line in turns or site.statement.block.owner is None
            cost = PER_WRITE_BACK * (1 + min(depth, 3) + min(age, 3))
            suspect(site.line, cost + NEVER_RAN * (not has_run))

    if symptom.upset_by is not None:
        upset = [event for event in events if event.turn == symptom.upset_by]
        costs = {line: cost + AFTER_THE_UPSET for line, cost in costs.items()}
        for event in upset:
            if min(turns[event.line]) == event.turn:
                costs[event.line] = 0.1
        changed = _changed_in(code, upset)
        variables = sorted(variables, key=lambda name: name not in changed)

    due, shown = lines_of(symptom.expected), lines_of(run.turns[-1].output)
    quotations = re.findall(r'"([^"]+)"', symptom.message)
    quoted = [text for text in quotations if "..." not in text]
    missing = surplus(due, shown)
    # The reference may have other draws by now, and the message is about this very game.
    missing = surplus(quoted, [*shown, *missing]) + missing
    is_named = bool(missing) and letters(missing[0]) in map(letters, quotations)
    return Clues(
        events,
        at,
        dict(turns),
        costs,
        variables,
        Speech(code, events, run.output),
        missing,
        surplus(shown, due),
        list(dict.fromkeys(map(int, re.findall(r"\b\d{1,4}\b", symptom.message)))),
        symptom.fixed_lines,
        symptom.upset_by,
        is_named and is_unwritten(code, missing[0], symptom.known_lines),
    )


def _changed_in(code: Code, turn: Sequence[Event]) -> set[str]:
    """The variables that a turn found with one value and left with another."""
    sites = (site for event in turn for site in code.sites_at.get(event.line, ()))
    return {
        name
        for site in sites
        for name in site.written
        if "input(" not in site.text and ".next" not in site.text
        if turn[0].values.get(name) not in (None, turn[-1].values.get(name))
    }


def _first_lines(code: Code) -> dict[int, int]:
    return {
        line: site.line
        for site in code.sites
        for line in range(site.line + 1, site.node.end_point[0] + 2)
        if line not in code.sites_at
    }


def _by_site(code: Code, traced: Sequence[Event]) -> list[Event]:
    """A statement of several lines counts as its first."""
    first_lines = _first_lines(code)
    events: list[Event] = []
    for event in traced:
        event = event._replace(line=first_lines.get(event.line, event.line))
        if not events or event[:3] != events[-1][:3]:
            events.append(event)
    return events


def _index_of(symptom: Symptom, events: Sequence[Event], first_lines: Mapping[int, int]) -> int:
    found = []
    if symptom.line is not None:
        line = first_lines.get(symptom.line, symptom.line)
        found = [n for n, event in enumerate(events) if event.line == line]
    elif symptom.offset is not None:
        found = [n for n, event in enumerate(events) if event.offset <= symptom.offset]
        # A statement prints only after the functions that it calls have run.
        line = first_lines.get(symptom.printed_by, symptom.printed_by)
        found = [n for n in found if events[n].line == line] or found
    return found[-1] if found else len(events) - 1


def _slice(code: Code, events: Sequence[Event], index: int) -> list[str]:
    """The variables at the symptom, those that they came from, and those that the turn tested."""
    own = [
        name for site in code.sites_at.get(events[index].line, ()) for name in sorted(site.names)
    ]
    sources = dict.fromkeys(own)
    for event in reversed(events[:index]):
        for site in code.sites_at.get(event.line, ()):
            if not site.written.isdisjoint(sources):
                sources |= dict.fromkeys(sorted(site.names))
    around = sorted(range(len(events)), key=lambda position: abs(position - index))
    tested = [
        name
        for position in around
        for site in code.sites_at.get(events[position].line, ())
        if site.is_condition and events[position].turn == events[index].turn
        for name in sorted(site.names)
    ]
    return [name for name in dict.fromkeys([*sources, *tested]) if name in events[-1].values]
