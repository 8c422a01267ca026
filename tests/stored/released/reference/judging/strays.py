"""Checks a turn's frame: the menu, the order of its lines, lines that do not belong, its end."""

import functools
import re
from collections.abc import Iterator
from itertools import pairwise

from twentyone.judging import Fault
from twentyone.text import quote

from .game import WINNER, Choice
from .messages import COUNTS, EXACT, MENU, TEMPLATES, Message
from .turns import OPENING, Parts, Step, slot_order

OWN_RULES = {
    **dict.fromkeys(MENU, "menu"),
    **dict.fromkeys(("card", *OPENING[1:]), "cards"),
    **{"banner": "game-number", "invalid": "invalid-input"},
}


def when(step: Step) -> str:
    return f"After you type {step.typed}" if step.turn else "At the start"


def check_frame(step: Step, rule: str, is_last: bool) -> Iterator[Fault]:
    missing, swapped = _shape(step.parts, step.choice)
    # A prompt may show only after its read, so the last one can be missing.
    if missing and not (is_last and missing == ["prompt"]):
        what = "the menu" if {"menu1", "menu4"} <= set(missing) else quote(TEMPLATES[missing[0]])
        message = f"{when(step)}, {what} is not shown before the next input is read."
        fault = step.fault("menu-missing", "menu", message, missing[0])
        yield fault._replace(turn=step.turn + (missing == ["prompt"]))
    if swapped:
        slot, next_slot = swapped
        first, second = (quote(step.parts.slots[name].text) for name in swapped)
        message = f"{second} is printed before {first}, but belongs after it."
        charged = OWN_RULES[slot] if slot in ("banner", "card") else OWN_RULES.get(next_slot, rule)
        key = f"order:{slot.removeprefix('first ')}"
        yield step.fault("lines-out-of-order", charged, message, next_slot, key)
    if step.parts.extras:
        yield from _check_extras(step, rule)


@functools.lru_cache(8192)
def _shape(parts: Parts, choice: Choice) -> tuple[list[str], tuple[str, str] | None]:
    """The menu's missing lines, and the first two lines that are the wrong way round."""
    slots = parts.slots
    present = [slot for slot in slot_order(choice) if slot in slots and not slots[slot].stderr]
    swapped = (pair for pair in pairwise(present) if slots[pair[1]].start < slots[pair[0]].start)
    return [slot for slot in MENU if slot not in slots], next(swapped, None)


def _words(message: Message) -> str:
    """The same for lines that one statement printed, whatever values they hold."""
    return re.sub(r"[^a-z]|ace|jack|queen|king|true|false", "", message.text.lower())


def _check_extras(step: Step, rule: str) -> Iterator[Fault]:
    """One fault for each unbroken block of extra lines."""
    parts = step.parts
    blocks = [
        message
        for before, message in zip([None, *parts.extras], parts.extras, strict=False)
        if before is None or parts.text[before.end : message.start].strip()
    ]
    for message in blocks:
        known = message.kind if message.quality == EXACT else ""
        if known in WINNER and "result" in parts.slots:
            continue  # Reported as two results.
        at = step.offset + message.start
        if not any(map(str.isalnum, message.text)):
            sentence = f"The line {quote(message.text)} is decoration that is not expected."
            yield Fault(
                "decoration", "wording", sentence, step.turn, at, families=(("wording", 4),)
            )
            continue
        charged = rule
        for slot in ("banner", "menu1"):
            if slot in parts.slots and message.start > parts.slots[slot].start:
                charged = {"banner": "cards", "menu1": "menu"}[slot]
        if step.choice != "statistics" or known != "invalid":
            charged = OWN_RULES.get(known, charged)
        sentence = f"{when(step)}, the program prints an extra line: {quote(message.text)}."
        key = "counts" if known in COUNTS else "menu" if known in MENU else known or _words(message)
        families = (("extra lines", 4),)
        yield Fault("extra-line", charged, sentence, step.turn, at, None, f"extra:{key}", families)


def ends_early(step: Step, rule: str) -> Fault:
    parts = step.parts
    if "result" in parts.slots and not parts.has(OPENING):
        result = quote(parts.slots["result"].text)
        message = f"The program ends after {result}, but a new game should start."
        return step.fault("ends-early", rule, message, key="ends-after-game")
    message = f"{when(step)}, the program ends, but only option 4 should end it."
    if not parts.text.strip() and not step.turn:
        message = "The program prints nothing. Is the file saved, and is its main() called?"
    fault = step.fault("ends-early", rule, message, key=f"ends-early:{step.choice}")
    return fault._replace(families=(("ends early", 3),))


def check_exit(step: Step, ended: bool) -> Iterator[Fault]:
    extras = step.parts.extras
    at = step.offset + extras[0].start if extras else step.offset - 1
    if not ended:
        message = "After you type 4, the program should end, but it waits for more input."
        yield Fault("exit-does-not-end", "exit", message, step.turn, at, key="exit")
    elif extras:
        line = quote(extras[0].text)
        message = (
            f"After you type 4, the program should just end, but it prints an extra line: {line}."
        )
        yield Fault("output-after-exit", "exit", message, step.turn, at, key="exit")
