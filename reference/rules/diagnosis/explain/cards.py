"""A card that is misnamed, or does not add its value."""

from typing import Any

from twentyone.judging import Fault
from twentyone.text import quote

from ...edition import Edition
from ..catalogue import CARD_TABLE, fault
from ..compare import Differences
from ..parse.turns import Turn
from ..predict import CARD_AND_HAND, Prediction

CASINO_ACE = 11


def card_fault(
    turn: Turn, card_name: str, prediction: Prediction, differences: Differences, edition: Edition
) -> Fault | None:
    """`card_name` is "card" or "first card". Only the first thing wrong with it is named."""
    hand_name = CARD_AND_HAND[card_name]
    card, hand = differences.get(card_name), differences.get(hand_name)
    if card is None and hand is None:
        return None
    rank = prediction.due[card_name]
    has_hand = hand_name in turn.screen.slots
    words: dict[str, Any] = {
        "card": f"the {edition.names[rank]}" if rank else "the card",
        "how": "as a first card" if card_name == "first card" else "on a hit",
    }
    if card and card.kind == "missing":
        name = "card-not-shown" if rank or has_hand else "card-not-dealt"
        at = turn.at(hand_name if has_hand else card_name)
        return fault(name, turn.number, at, line=quote(edition.line("card")), **words)
    if card:
        line = turn.screen.slots[card_name]
        is_its_number = line.number == rank
        return fault(
            "card-name-wrong",
            turn.number,
            turn.at(card_name),
            key=f"card-name-wrong:{'number' if is_its_number else 'other'}",
            merges=[] if is_its_number else [CARD_TABLE],
            said=f'"{line.value}"' if line.value else "nothing",
            **words,
        )
    assert hand is not None
    if hand.kind == "missing":
        return fault("hand-not-shown", turn.number, turn.at(hand_name), **words)

    worth = edition.worths[rank]
    before = hand.due - worth
    added = hand.shown - before
    # A first card follows the hand that ended the last game, whether in this turn or earlier.
    last = prediction.before.hand
    if card_name == "first card" and turn.choice == "hit":
        last = prediction.hands[0] if prediction.hands else None
    habit = None
    if card_name == "first card" and (last is None or hand.shown == last + worth):
        habit = "hand-not-reset"
    elif before and hand.shown == worth:
        habit = "hand-not-added"
    # Adding nothing, the rank or a casino's ace is a slip of its own, which may only look like it.
    is_plain = habit and last is not None and added not in (0, rank, CASINO_ACE)
    error = "its rank" if added == rank else added and f"{added - worth:+}"
    return fault(
        habit if habit and is_plain else "card-value-wrong",
        turn.number,
        turn.at(hand_name),
        key="" if is_plain else f"card-value-wrong:{error}",
        explained_by=[habit] if habit and not is_plain else [],
        added=added,
        worth=worth,
        before=before,
        last=last,
        shown=hand.shown,
        due=hand.due,
        **words,
    )
