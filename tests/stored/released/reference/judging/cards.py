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
    if (step.turn, slot) in dealt.unreliable:
        return Deal(None, hand)
    rank = dealt.values.get((step.turn, slot)) or named
    if rank is None and card and card.number in NAMES:
        rank = card.number
    due = before + worth(rank) if rank and before is not None else None
    name = f"the {NAMES[rank]}" if rank else "the card"
    when = "as a first card" if slot == "first card" else "on a hit"

    def fault(code: str, message: str, where: str, key: str = "", unless: str = "") -> Deal:
        families: tuple[tuple[str, int], ...] = (
            (("card table", 2),) if key == "card-name-wrong:other" else ()
        )
        families += (("values", 3),) if card and total and where == hand_slot else ()
        clearer = frozenset([unless] if unless else [])
        found = Fault(
            code, "cards", message, step.turn, step.at(where), None, key, families, clearer
        )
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
    added = hand - before
    sum_shown = f"the hand goes from {before} to {hand}, not {due}"
    error = "its rank" if added == named else added and f"{added - worth(named):+}"
    message = f"Dealt {when}, {name} adds {added} when it is worth {worth(named)}: {sum_shown}."
    value_wrong = ("card-value-wrong", message, hand_slot, f"card-value-wrong:{error}")
    if slot == "first card" and (last_hand is None or hand == last_hand + worth(named)):
        code = "hand-not-reset"
        message = (
            f"A new game keeps the last game's hand of {last_hand}: "
            f"its first card is {name}, yet the hand is {hand}."
        )
    elif before and hand == worth(named):
        code = "hand-not-added"
        message = f"A hit replaces the hand when it should add to it: with {name}, {sum_shown}."
    else:
        return fault(*value_wrong)
    if last_hand is None or added in (0, named, 11):  # Either mistake could have done this.
        return fault(*value_wrong, unless=code)
    return fault(code, message, hand_slot)
