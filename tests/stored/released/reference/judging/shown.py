"""The random values that a program showed, in order."""

from collections.abc import Sequence
from typing import NamedTuple

from .game import NAMES, worth
from .guesses import rank_named
from .messages import MENU, Message
from .turns import ANSWERS, OPENING, Parts, Step


class Shown(NamedTuple):
    """A card or a dealer's hand, for which the program needed one draw."""

    step: Step
    slot: str  # "card", "first card" or "dealer"; with " again" for one that is not due
    named: int | None  # the rank that its name gives, or the dealer's hand
    added: int | None = None  # what a card added to the hand
    mistaken: bool = False  # a dealer's hand that could be the player's, shown by mistake

    @property
    def is_card(self) -> bool:
        return "card" in self.slot

    @property
    def is_blank(self) -> bool:
        return self.named is None and self.added is None

    @property
    def offset(self) -> int:
        return self.step.at(self.slot if self.slot in self.step.parts.slots else "banner")

    def fits(self, value: int) -> bool:
        """Whether it could be this rank, or this dealer's hand."""
        return self.named == value or self.added == worth(value) or self.is_blank

    def describe(self, value: int | None) -> str:
        if value is None:
            return "another"
        return NAMES.get(value, str(value)) if self.is_card else str(value)


def _card(step: Step, slot: str, before: int | None) -> tuple[Shown, int | None]:
    card = step.parts.slots.get(slot)
    total = step.parts.slots.get(slot.replace("card", "hand"))
    hand = total.number if total else None
    rank = (rank_named(card.value) or card.number) if card else None
    added = hand - before if hand is not None and before is not None else None
    return Shown(step, slot, rank, added), hand


def _is_echo(extra: Message, parts: Parts) -> bool:
    """Whether it only says again what the turn has shown."""
    same = (message.value for message in parts.slots.values() if message.kind == extra.kind)
    return extra.value in same and not any(
        other.kind == "hand" for other in (*parts.extras, *parts.overrun)
    )


def _again(step: Step, extra: Message) -> Shown:
    rank = rank_named(extra.value) if extra.kind == "card" else None
    return Shown(step, f"{extra.kind} again", rank or extra.number)


class Told:
    """A transcript's steps and values. Equal transcripts share one."""

    def __init__(self, steps: Sequence[Step]) -> None:
        self.steps = steps
        self.values = _shown_values(steps)


def _shown_values(steps: Sequence[Step]) -> list[Shown]:
    values = []
    hand: int | None = None
    in_game = True
    for step in steps:
        parts = step.parts
        answered = parts.has(ANSWERS[step.choice])
        # It may deal in silence, unless this input only answered a question of its own.
        playing = answered or in_game
        in_game = "result" not in parts.slots or parts.has((*OPENING, *MENU[:4]))
        if step.choice == "hit" and playing and (answered or not parts.extras):
            card, hand = _card(step, "card", hand)
            values.append(card)
        elif step.choice == "hold" and playing and (answered or parts.has(OPENING)):
            dealer = parts.slots["dealer"].number if "dealer" in parts.slots else None
            values.append(Shown(step, "dealer", dealer, mistaken=dealer == hand))
        again = [m for m in (*parts.extras, *parts.overrun) if m.kind in ("card", "dealer")]
        again = [message for message in again if not _is_echo(message, parts)]
        opening = (
            parts.slots["first card"].start if "first card" in parts.slots else len(parts.text)
        )
        values += [_again(step, message) for message in again if message.start < opening]
        if parts.has(OPENING[1:]) or ("banner" in parts.slots and step.choice in ("start", "hold")):
            card, hand = _card(step, "first card", 0)
            values.append(card)
        if again:
            values += [_again(step, message) for message in again if message.start > opening]
            hand = None
    return values
