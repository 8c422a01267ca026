"""What is known of a run's random values."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

from twentyone.judging import Fault

from ...deck import Deck
from ...edition import Edition
from ..parse.values import RandomValue

Slot = tuple[int, str]  # a turn's number, and "card", "first card" or "dealer"


class Drawn(NamedTuple):
    values: Mapping[Slot, int]  # what they really were, where that can be known
    faults: Sequence[Fault] = ()
    unreliable: frozenset[Slot] = frozenset()  # not real cards, so not to be judged
    dealers: Mapping[int, Sequence[int]] = {}  # by turn, each draw that could be a dealer's hand


def due_value(shown: RandomValue, deck: Deck, position: int) -> int:
    return deck.card(position) if shown.is_card else deck.dealer(position)


def evidence_of(shown: RandomValue, due: int, edition: Edition) -> str:
    what = "the card" if shown.is_card else "the dealer's hand"
    wanted, found = shown.describe(due, edition), shown.describe(shown.named, edition)
    return f"{what} that should be {wanted} is {found}."
