"""Finds what each event does to a program's four counts, and names the events that do wrong."""

from collections import Counter
from collections.abc import Iterable, Iterator
from typing import NamedTuple

from twentyone.judging import Fault
from twentyone.text import listing

from .game import PHRASES, RESULT_OF, WINNER
from .messages import COUNTS
from .turns import Step

LABELS = ("Player wins", "Dealer wins", "tie games", "games played")
COLUMN = {"player": 0, "dealer": 1, "nobody": 2}
EVENTS = {**PHRASES, "hit": "a hit", "invalid": "invalid input"}
ASKING = "statistics-change-game"


class Reading(NamedTuple):
    """One showing of the counts, and what happened since the one before."""

    step: Step
    events: Counter[str]  # outcomes, "hit", "invalid", and "ask" or "start"
    shown: tuple[int | None, ...]
    errors: tuple[int | None, ...]  # None where the count cannot be judged


def due_changes(events: Counter[str]) -> list[int]:
    changes = [0, 0, 0, 0]
    for outcome, result in RESULT_OF.items():
        changes[COLUMN[WINNER[result]]] += events[outcome]
        changes[3] += events[outcome]
    return changes


def _effects(readings: list[Reading], column: int) -> dict[str, int]:
    """How far each event puts one count out, by elimination."""
    known = [(r.events, error) for r in readings if (error := r.errors[column]) is not None]
    known.sort(key=lambda pair: pair[0].total())
    effects: dict[str, int] = {}
    while True:
        open_ones = [
            (unknown, events, error - sum(effects.get(e, 0) * n for e, n in events.items()))
            for events, error in known
            if (unknown := [event for event in events if event not in effects])
        ]
        single = next((entry for entry in open_ones if len(entry[0]) == 1), None)
        # Events that add up to no error are taken to be right, rather than to cancel out.
        harmless = next((entry for entry in open_ones if not entry[2]), None)
        if single:
            (event,), events, rest = single
            effects[event] = rest // events[event]
        elif harmless:
            effects |= dict.fromkeys(harmless[0], 0)
        else:
            return effects


class Counts:
    def __init__(self, readings: Iterable[Reading]) -> None:
        readings = list(readings)
        any_wrong = any(any(reading.errors) for reading in readings)
        columns = [_effects(readings, column) if any_wrong else {} for column in range(4)]
        events = sorted({event for column in columns for event in column})
        self._effects = {
            event: tuple(column.get(event, 0) for column in columns) for event in events
        }
        wrong = [reading for reading in readings if any(reading.errors)]
        if sum(map(self._explains, wrong)) < 0.8 * len(wrong):
            self._effects = {}
        self.in_doubt = any_wrong and not {*PHRASES, "ask", "start"} <= self._effects.keys()

    def _explains(self, reading: Reading) -> bool:
        return all(
            error in (None, sum(self._effect(e)[column] * n for e, n in reading.events.items()))
            for column, error in enumerate(reading.errors)
        )

    def _effect(self, event: str) -> tuple[int, ...]:
        return self._effects.get(event, (0, 0, 0, 0))

    def faults(self, reading: Reading) -> Iterator[Fault]:
        if not any(reading.errors):
            return
        if not self._explains(reading):
            column = next(column for column, error in enumerate(reading.errors) if error)
            found = _fault(
                reading, column, "count-wrong", "A count does not follow the games played"
            )
            yield found._replace(explained_by=frozenset(["statistics"]))
            return
        for event in reading.events:
            effect = self._effect(event)
            columns = [c for c, change in enumerate(effect) if change and reading.errors[c]]
            if columns:
                yield self._blame(reading, event, effect, columns[0])

    def _blame(self, reading: Reading, event: str, effect: tuple[int, ...], column: int) -> Fault:
        if event == "ask":
            return _fault(reading, column, ASKING, "Asking for the statistics changes them")
        if event == "start":
            if effect == (0, 0, 0, 1):
                return _fault(
                    reading, column, "current-game-counted", "The game in progress is counted"
                )
            return _fault(reading, column, "count-starts-wrong", "A count does not start at 0")
        alike = [EVENTS[other] for other in EVENTS if self._effect(other) == effect]
        when = "after any game" if len(alike) >= len(PHRASES) else f"after {listing(alike, 'or')}"
        changes = due_changes(Counter([event]))
        wrong = [c for c in range(4) if effect[c]]
        if raised := [c for c in wrong if effect[c] > 0 and not changes[c]]:
            what = f"The number of {LABELS[raised[0]]} goes up {when}"
            column = raised[0] if reading.errors[raised[0]] else column
        elif effect[wrong[0]] == -changes[wrong[0]]:
            what = f"The number of {LABELS[wrong[0]]} does not go up {when}"
        else:
            what = f"The number of {LABELS[wrong[0]]} does not go up by exactly one {when}"
        # Two counts swapped are one mistake, seen from both sides.
        key = max(effect, tuple(-change for change in effect))
        return _fault(reading, column, "count-wrong", what)._replace(
            key=f"count-wrong:{key}", families=(("counts", 3), (f"counts:{wrong}", 2))
        )


def _fault(reading: Reading, column: int, code: str, what: str) -> Fault:
    shown, error = reading.shown[column] or 0, reading.errors[column] or 0
    message = f"{what}: the statistics show {shown} {LABELS[column]}, not {shown - error}."
    step = reading.step
    return Fault(code, "statistics", message, step.turn, step.at(COUNTS[column]))
