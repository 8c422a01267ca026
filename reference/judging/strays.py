"""Checks a turn's frame: the menu, the order of its lines, and lines that do not belong."""

import re
from collections.abc import Iterator
from itertools import pairwise

from twentyone.judging import Fault
from twentyone.text import quote

from .game import WINNER
from .messages import COUNTS, EXACT, MENU, TEMPLATES, Message
from .turns import OPENING, Step, slot_order

OWN_RULES = {
    **dict.fromkeys(MENU, "menu"),
    **dict.fromkeys(OPENING[1:], "cards"),
    **{"banner": "game-number", "invalid": "invalid-input"},
}


def when(step: Step) -> str:
    return f"After you type {step.typed}" if step.index else "At the start"


def check_menu(step: Step, is_last: bool) -> Fault | None:
    # A prompt may show only after its read, so the last one can be missing.
    missing = [slot for slot in MENU[: 4 if is_last else 5] if slot not in step.parts.slots]
    if not missing:
        return None
    what = "the menu" if "menu1" in missing and "menu4" in missing else quote(TEMPLATES[missing[0]])
    message = f"{when(step)}, {what} is not shown before the next input is read."
    return Fault(
        "menu-missing", "menu", message, step.index + (missing == ["prompt"]), step.at(missing[0])
    )


def check_order(step: Step, rule: str) -> Fault | None:
    slots = step.parts.slots
    present = [slot for slot in slot_order(step.choice) if slot in slots and not slots[slot].stderr]
    for slot, next_slot in pairwise(present):
        first, second = slots[slot], slots[next_slot]
        if second.start < first.start:
            message = (
                f"{quote(second.text)} is printed before {quote(first.text)}, but belongs after it."
            )
            rule = "cards" if slot == "card" else OWN_RULES.get(next_slot, rule)
            return Fault(
                "lines-out-of-order",
                rule,
                message,
                step.index,
                step.at(next_slot),
                key=f"order:{slot.removeprefix('first ')}",
            )
    return None


def _words(message: Message) -> str:
    """The same for lines that one statement printed, whatever values they hold."""
    return re.sub(r"[^a-z]|ace|jack|queen|king|true|false", "", message.text.lower())


def check_extras(step: Step, rule: str) -> Iterator[Fault]:
    """One fault for each unbroken block of extra lines."""
    parts = step.parts
    previous_end = None
    for message in parts.extras:
        same_block = (
            previous_end is not None and not parts.text[previous_end : message.start].strip()
        )
        previous_end = message.end
        if same_block or (
            message.kind in WINNER and message.quality == EXACT and "result" in parts.slots
        ):
            continue
        at = step.offset + message.start
        if not any(map(str.isalnum, message.text)):
            sentence = f"The line {quote(message.text)} is decoration that is not expected."
            yield Fault(
                "decoration", "wording", sentence, step.index, at, families=(("wording", 4),)
            )
            continue
        known = message.kind if message.quality == EXACT else ""
        sentence = f"{when(step)}, the program prints an extra line: {quote(message.text)}."
        key = "counts" if known in COUNTS else "menu" if known in MENU else known or _words(message)
        banner = parts.slots.get("banner")
        charged = "cards" if banner and message.start > banner.start else rule
        charged = OWN_RULES.get(known, charged)
        yield Fault(
            "extra-line",
            charged,
            sentence,
            step.index,
            at,
            key=f"extra-line:{key}",
            families=(("extra lines", 4),),
        )
