"""Checks that a card is named, and adds its value."""

from typing import NamedTuple

from twentyone.judging import Fault

from .draws import Dealt
from .game import NAMES, worth
from .guesses import rank_named
from .turns import Step


class Deal(NamedTuple):
    rank: int | None
    hand: int | None  # as the program has it
    fault: Fault | None = None


def check_card(
    step: Step, slot: str, before: int | None, last_hand: int | None, dealt: Dealt
) -> Deal:
    """`before` is the hand that the card joins, and `last_hand` the one that was last shown."""
    hand_slot = slot.replace("card", "hand")
    card, total = step.parts.slots.get(slot), step.parts.slots.get(hand_slot)
    named = rank_named(card.value) if card else None
    hand = total.number if total else None
    if (step.index, slot) in dealt.unreliable:
        return Deal(None, hand)
    rank = dealt.values.get((step.index, slot)) or named
    if rank is None and card and card.number in NAMES:
        rank = card.number
    due = before + worth(rank) if rank and before is not None else None
    name = f"the {NAMES[rank]}" if rank else "the card"
    when = "as a first card" if slot == "first card" else "on a hit"

    def fault(code: str, message: str, where: str, key: str = "", family: str = "") -> Deal:
        families = ((family, 3),) if family else ()
        found = Fault(code, "cards", message, step.index, step.at(where), None, key, families)
        return Deal(rank, hand if total else due, found)

    if card is None:
        if total is None and rank is None:
            return fault("card-not-dealt", f"No card is dealt {when}.", slot)._replace(hand=None)
        message = f'When {name} is dealt {when}, no "Your card is a ..." line announces it.'
        return fault("card-not-shown", message, slot if total is None else hand_slot)
    if named is None or named != rank:
        said = f'"{card.value}"' if card.value else "nothing"
        sort = "number" if card.number == rank else "other"
        message = f"Dealt {when}, {name} is announced as {said}."
        return fault("card-name-wrong", message, slot, f"card-name-wrong:{sort}")
    if total is None:
        return fault(
            "hand-not-shown", f"The hand is not shown after {name} is dealt {when}.", hand_slot
        )
    if hand is None or due is None or before is None or hand == due:
        return Deal(rank, hand)
    if slot == "first card" and last_hand and hand == last_hand + worth(named):
        message = (
            f"A new game keeps the last game's hand of {last_hand}: "
            f"its first card is {name}, yet the hand is {hand}."
        )
        return fault("hand-not-reset", message, hand_slot, family="values")
    added = hand - before
    sum_shown = f"the hand goes from {before} to {hand}, not {due}"
    if before and hand == worth(named) and added not in (0, named):
        message = f"A hit replaces the hand when it should add to it: with {name}, {sum_shown}."
        return fault("hand-not-added", message, hand_slot, family="values")
    message = f"Dealt {when}, {name} adds {added} when it is worth {worth(named)}: {sum_shown}."
    error = (
        "its rank" if added == named else f"{added}" if added == 0 else f"{added - worth(named):+}"
    )
    return fault("card-value-wrong", message, hand_slot, f"card-value-wrong:{error}", "values")
