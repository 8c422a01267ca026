"""A run's turns, and the random values that they showed, in order."""

import functools
from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

from twentyone.model import Inputs, Run, Stderr

from ...edition import Edition
from ...game import MENU, OPENING, choice_of
from .guesses import rank_named
from .messages import Message, Vocabulary
from .turns import ANSWERS, Screen, Turn, read_turns


class RandomValue(NamedTuple):
    """A card or a dealer's hand, for which the program needed one draw."""

    turn: Turn
    name: str  # "card", "first card" or "dealer"; with " again" for one that is not due
    named: int | None  # the rank that its name gives, or the dealer's hand
    added: int | None = None  # what a card added to the hand
    mistaken: bool = False  # a dealer's hand that could be the player's, shown by mistake

    @property
    def slot(self) -> tuple[int, str]:
        return self.turn.number, self.name

    @property
    def is_card(self) -> bool:
        return "card" in self.name

    @property
    def is_blank(self) -> bool:
        return self.named is None and self.added is None

    @property
    def offset(self) -> int:
        return self.turn.at(self.name if self.name in self.turn.screen.slots else "banner")

    def fits(self, value: int, edition: Edition) -> bool:
        """Whether it could be this rank, or this dealer's hand."""
        adds_its_worth = self.added is not None and self.added == edition.worths.get(value)
        return self.named == value or adds_its_worth or self.is_blank

    def describe(self, value: int | None, edition: Edition) -> str:
        if value is None:
            return "another"
        return edition.names.get(value, str(value)) if self.is_card else str(value)


@dataclass(frozen=True, eq=False)  # Equal outputs share one, so it is a cheap key for caches.
class Transcript:
    turns: Sequence[Turn]
    values: Sequence[RandomValue]


def read_run(run: Run, vocabulary: Vocabulary, knows_refusal: bool = False) -> Transcript:
    """See `read_screen` for `knows_refusal`."""
    outputs = tuple([(turn.output, turn.stderr) for turn in run.turns])
    knows_refusal = knows_refusal and "invalid" in map(choice_of, run.typed)
    return read_transcript(run.typed, outputs, vocabulary, knows_refusal)


@functools.lru_cache(600)  # Most of a class prints most games alike.
def read_transcript(
    typed: Inputs,
    outputs: tuple[tuple[str, Stderr], ...],
    vocabulary: Vocabulary,
    knows_refusal: bool = False,
) -> Transcript:
    turns = read_turns(typed, outputs, vocabulary, knows_refusal)
    return Transcript(turns, _random_values(turns, vocabulary.edition))


def _random_values(turns: Sequence[Turn], edition: Edition) -> list[RandomValue]:
    values = []
    hand: int | None = None
    in_game = True
    for turn in turns:
        screen = turn.screen
        answered = screen.has(ANSWERS[turn.choice])
        # It may deal in silence, unless this input only answered a question of its own.
        playing = answered or in_game
        in_game = "result" not in screen.slots or screen.has((*OPENING, *MENU[:4]))
        if turn.choice == "hit" and playing and (answered or not screen.extras):
            card, hand = _card(turn, "card", hand)
            values.append(card)
        elif turn.choice == "hold" and playing and (answered or screen.has(OPENING)):
            dealer = screen.facts.get("dealer")
            values.append(RandomValue(turn, "dealer", dealer, mistaken=dealer == hand))
        again = [
            message
            for message in (*screen.extras, *screen.overrun)
            if message.kind in ("card", "dealer") and not _is_echo(message, screen)
        ]
        first_card = screen.slots.get("first card")
        opening = first_card.start if first_card else len(screen.text)
        values += [_again(turn, each, edition) for each in again if each.start < opening]
        has_banner = "banner" in screen.slots and turn.choice in ("start", "hold")
        if screen.has(OPENING[1:]) or has_banner:
            card, hand = _card(turn, "first card", 0)
            values.append(card)
        if again:
            values += [_again(turn, each, edition) for each in again if each.start > opening]
            hand = None
    return values


def _card(turn: Turn, name: str, before: int | None) -> tuple[RandomValue, int | None]:
    """The card, and the hand after it."""
    facts = turn.screen.facts
    hand, rank = facts.get(name.replace("card", "hand")), facts.get(name)
    if isinstance(rank, str):
        rank = turn.screen.slots[name].number
    added = hand - before if hand is not None and before is not None else None
    return RandomValue(turn, name, rank, added), hand


def _is_echo(extra: Message, screen: Screen) -> bool:
    """Whether it only says again what the turn has shown."""
    same = (message.value for message in screen.slots.values() if message.kind == extra.kind)
    others = (*screen.extras, *screen.overrun)
    return extra.value in same and not any(other.kind == "hand" for other in others)


def _again(turn: Turn, extra: Message, edition: Edition) -> RandomValue:
    rank = rank_named(extra.value, edition) if extra.kind == "card" else None
    return RandomValue(turn, f"{extra.kind} again", rank or extra.number)
