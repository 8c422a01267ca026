"""What is known of a run's random values."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

from twentyone.judging import Fault

from ...deck import Deck
from ...edition import Edition
from ..parse.values import RandomValue

Slot = tuple[int, str]  # a turn's number, and "card", "first card" or "dealer"


class DrawnInTurn(NamedTuple):
    """One turn's part of a `Drawn`, by the names of its slots."""

    values: tuple[tuple[str, int], ...] = ()
    unreliable: tuple[str, ...] = ()
    dealers: tuple[int, ...] = ()

    def as_turn(self, number: int) -> "Drawn":
        values = {(number, name): value for name, value in self.values}
        unreliable = frozenset((number, name) for name in self.unreliable)
        return Drawn(values, (), unreliable, {number: self.dealers})


class Drawn(NamedTuple):
    values: Mapping[Slot, int]  # what they really were, where that can be known
    faults: Sequence[Fault] = ()
    unreliable: frozenset[Slot] = frozenset()  # not real cards, so not to be judged
    dealers: Mapping[int, Sequence[int]] = {}  # by turn, each draw that could be a dealer's hand

    def by_turn(self, turns: int) -> tuple[DrawnInTurn, ...]:
        values: list[tuple[tuple[str, int], ...]] = [()] * turns
        unreliable: list[tuple[str, ...]] = [()] * turns
        for (turn, name), value in self.values.items():
            values[turn] += ((name, value),)
        for turn, name in sorted(self.unreliable):
            unreliable[turn] += (name,)
        dealers = (tuple(self.dealers.get(turn, ())) for turn in range(turns))
        return tuple(map(DrawnInTurn, values, unreliable, dealers))


def due_value(shown: RandomValue, deck: Deck, position: int) -> int:
    return deck.card(position) if shown.is_card else deck.dealer(position)


def evidence_of(shown: RandomValue, due: int, edition: Edition) -> str:
    what = "the card" if shown.is_card else "the dealer's hand"
    wanted, found = shown.describe(due, edition), shown.describe(shown.named, edition)
    return f"{what} that should be {wanted} is {found}."
