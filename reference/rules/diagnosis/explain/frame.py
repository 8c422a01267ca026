"""What surrounds a turn's facts: the menu, the order of its lines, extra lines, and its end."""

import functools
import re
from collections.abc import Iterator
from itertools import pairwise

from twentyone.diagnose.text import WORDING
from twentyone.judging import Fault
from twentyone.text import quote

from ...edition import Edition
from ...game import COUNTED_AS, COUNTS, MENU, OPENING, Choice
from ..catalogue import fault
from ..compare import Differences
from ..parse.messages import EXACT, Message
from ..parse.turns import Screen, Turn, slot_order

OWN_RULES = {
    **dict.fromkeys(MENU, "menu"),
    **dict.fromkeys(("card", *OPENING[1:]), "cards"),
    "banner": "game-number",
    "invalid": "invalid-input",
}


def menu_fault(turn: Turn, differences: Differences, edition: Edition) -> Fault | None:
    missing = [name for name in MENU if name in differences]
    if not missing:
        return None
    what = "the menu" if {"menu1", "menu4"} <= set(missing) else quote(edition.line(missing[0]))
    seen_in = turn.number + (missing == ["prompt"])
    return fault("menu-missing", seen_in, turn.at(missing[0]), when=turn.when, what=what)


def order_fault(turn: Turn, rule: str) -> Fault | None:
    swapped = _swapped(turn.screen, turn.choice)
    if swapped is None:
        return None
    slot, next_slot = swapped
    return fault(
        "lines-out-of-order",
        turn.number,
        turn.at(next_slot),
        rule=OWN_RULES[slot] if slot in ("banner", "card") else OWN_RULES.get(next_slot, rule),
        key=f"order:{slot.removeprefix('first ')}",
        first=quote(turn.screen.slots[slot].text),
        second=quote(turn.screen.slots[next_slot].text),
    )


@functools.lru_cache(8192)
def _swapped(screen: Screen, choice: Choice) -> tuple[str, str] | None:
    """The first two lines that are the wrong way round."""
    slots = screen.slots
    present = [slot for slot in slot_order(choice) if slot in slots and not slots[slot].stderr]
    return next((p for p in pairwise(present) if slots[p[1]].start < slots[p[0]].start), None)


def extra_lines(turn: Turn, rule: str, edition: Edition) -> Iterator[Fault]:
    """One fault for each unbroken block of them."""
    screen = turn.screen
    for before, message in zip([None, *screen.extras], screen.extras, strict=False):
        if before and not screen.text[before.end : message.start].strip():
            continue
        known = message.kind if message.quality == EXACT else ""
        if known in COUNTED_AS and "result" in screen.slots:
            continue  # It is reported as two results.
        at, line = turn.offset + message.start, quote(message.text)
        if not any(map(str.isalnum, message.text)):
            yield fault("decoration", turn.number, at, line=line)
            continue
        if not message.kind and turn.screen.has(MENU):
            key = f"remark:{_words(message, edition)}"
            yield fault(
                "extra-line", turn.number, at, rule=WORDING, key=key, when=turn.when, line=line
            )
            continue
        charged = rule
        for slot, rule_after in (("banner", "cards"), ("menu1", "menu")):
            if slot in screen.slots and message.start > screen.slots[slot].start:
                charged = rule_after
        if turn.choice != "statistics" or known != "invalid":
            charged = OWN_RULES.get(known, charged)
        group = "counts" if known in COUNTS else "menu" if known in MENU else known
        key = f"extra:{group or _words(message, edition)}"
        yield fault("extra-line", turn.number, at, rule=charged, key=key, when=turn.when, line=line)


def _words(message: Message, edition: Edition) -> str:
    """The same for lines that one statement printed, whatever values they hold."""
    values = "|".join(re.escape(name.lower()) for name in edition.names.values())
    return re.sub(rf"[^a-z]|{values}|true|false", "", message.text.lower())


def early_end(turn: Turn, rule: str) -> Fault:
    screen = turn.screen
    name, key, line = "ends-early", f"ends-early:{turn.choice}", ""
    if "result" in screen.slots and not screen.has(OPENING):
        name, key, line = "ends-early/result", "ends-after-game", quote(screen.slots["result"].text)
    elif not screen.text.strip() and not turn.number:
        name = "ends-early/silent"
    return fault(name, turn.number, turn.at("menu1"), rule=rule, key=key, when=turn.when, line=line)


def exit_fault(turn: Turn, ended: bool) -> Fault | None:
    extras = turn.screen.extras
    at = turn.offset + extras[0].start if extras else turn.offset - 1
    if ended and not extras:
        return None
    name = "output-after-exit" if ended else "exit-does-not-end"
    line = quote(extras[0].text) if extras else ""
    return fault(name, turn.number, at, key="exit", when=turn.when, line=line)
