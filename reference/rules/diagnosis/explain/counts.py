"""Finds what each event does to a program's four counts, and names the events that do wrong."""

from collections import Counter
from collections.abc import Iterable, Iterator
from typing import Any, NamedTuple

from twentyone.judging import Fault
from twentyone.text import listing, quote

from ...edition import Edition
from ...game import COUNTED_AS, COUNTS, RESULT_OF
from ...situations import phrases
from ..catalogue import Merge, fault
from ..compare import Differences
from ..parse.turns import Turn
from ..predict import Prediction

LABELS = ("Player wins", "Dealer wins", "tie games", "games played")
NO_EFFECT = (0, 0, 0, 0)
# Effects that fit fewer of the wrong statistics than this are a coincidence.
SHARE_TO_EXPLAIN = 0.8


class CountsShown(NamedTuple):
    """One showing of the counts, and what happened since the one before."""

    turn: Turn
    events: Counter[str]  # outcomes, "hit", "invalid", and "ask" or "start"
    errors: tuple[int | None, ...]  # for each count; None where it cannot be judged
    last_end: int | None = None  # the turn in which the latest game ended


def counts_shown(
    turn: Turn, prediction: Prediction, differences: Differences, last_end: int | None = None
) -> CountsShown:
    errors = [
        None
        if prediction.due[name] is None or prediction.shown.get(name) is None
        else differences[name].shown - differences[name].due
        if name in differences
        else 0
        for name in COUNTS
    ]
    return CountsShown(turn, prediction.events or Counter(), tuple(errors), last_end)


def _effects(showings: list[CountsShown], column: int) -> dict[str, int]:
    """How far each event puts one count out, by elimination."""
    known = [(s.events, error) for s in showings if (error := s.errors[column]) is not None]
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


class Counting:
    """How one program counts, learnt from all the statistics that it showed."""

    def __init__(self, showings: Iterable[CountsShown], edition: Edition) -> None:
        showings = list(showings)
        wrong = [showing for showing in showings if any(showing.errors)]
        columns = [_effects(showings, column) if wrong else {} for column in range(len(COUNTS))]
        self._effects = {
            event: tuple(column.get(event, 0) for column in columns)
            for event in sorted({event for column in columns for event in column})
        }
        if sum(map(self._explains, wrong)) < SHARE_TO_EXPLAIN * len(wrong):
            self._effects = {}
        self._labels = [_label(edition, column) for column in range(len(COUNTS))]
        self._phrases = {**phrases(edition), "hit": "a hit", "invalid": "invalid input"}
        self.in_doubt = bool(wrong) and not {*RESULT_OF, "ask", "start"} <= self._effects.keys()

    def _explains(self, showing: CountsShown) -> bool:
        return all(
            error in (None, sum(self._effect(e)[column] * n for e, n in showing.events.items()))
            for column, error in enumerate(showing.errors)
        )

    def _effect(self, event: str) -> tuple[int, ...]:
        return self._effects.get(event, NO_EFFECT)

    def faults(self, showing: CountsShown) -> Iterator[Fault]:
        if not any(showing.errors):
            return
        if not self._explains(showing):
            for column in (column for column, error in enumerate(showing.errors) if error):
                yield self._fault("count-wrong", showing, column, explained_by=["statistics"])
            return
        for event in showing.events:
            effect = self._effect(event)
            if columns := [c for c, change in enumerate(effect) if change and showing.errors[c]]:
                yield self._blame(showing, event, effect, columns[0])

    def _blame(
        self, showing: CountsShown, event: str, effect: tuple[int, ...], column: int
    ) -> Fault:
        if event == "ask":
            return self._fault("statistics-change-game/counts", showing, column)
        if event == "start":
            name = "current-game-counted" if effect == (0, 0, 0, 1) else "count-starts-wrong"
            return self._fault(name, showing, column)
        alike = [phrase for other, phrase in self._phrases.items() if self._effect(other) == effect]
        counted = (COUNTED_AS[RESULT_OF[event]], "total") if event in RESULT_OF else ()
        due = [int(name in counted) for name in COUNTS]
        wrong = [c for c, change in enumerate(effect) if change]
        if raised := [c for c in wrong if effect[c] > 0 and not due[c]]:
            subject, does = raised[0], "goes up"
            column = subject if showing.errors[subject] else column
        elif effect[wrong[0]] == -due[wrong[0]]:
            subject, does = wrong[0], "does not go up"
        else:
            subject, does = wrong[0], "does not go up by exactly one"
        return self._fault(
            "count-wrong/event",
            showing,
            column,
            # Two counts swapped are one mistake, seen from both sides.
            key=f"count-wrong:{max(effect, tuple(-change for change in effect))}",
            merges=[Merge(f"the counts {wrong}", 2)],
            begins=showing.last_end if event in RESULT_OF and len(alike) < len(RESULT_OF) else None,
            count=self._labels[subject],
            does=does,
            events="any game" if len(alike) >= len(RESULT_OF) else listing(alike, "or"),
        )

    def _fault(self, name: str, showing: CountsShown, column: int, **details: Any) -> Fault:
        turn = showing.turn
        shown = turn.screen.facts[COUNTS[column]]
        due = shown - (showing.errors[column] or 0)
        at = turn.at(COUNTS[column])
        return fault(
            name, turn.number, at, shown=shown, due=due, label=self._labels[column], **details
        )


def _label(edition: Edition, column: int) -> str:
    """The usual name of a count, unless this term's line calls it something else."""
    text = edition.texts[COUNTS[column]]
    is_usual = LABELS[column].lower() in text.lower()
    return LABELS[column] if is_usual else quote(" ".join(text.split("{}")).strip(" :="))
