"""Puts each message of a turn in its place: the answer to the input, a new game, the menu."""

import functools
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from twentyone.judging import Fault
from twentyone.model import Inputs, Stderr, Wording

from .game import WINNER, Choice, choice_of
from .guesses import value_in
from .messages import COUNTS, EXACT, GUESSED, MENU, TEMPLATES, UNKNOWN, Message, read_messages

ANSWERS: dict[Choice, tuple[str, ...]] = {
    "start": (),
    "hit": ("card", "hand", "result"),
    "hold": ("dealer", "hand", "result"),
    "statistics": (*COUNTS, "percentage"),
    "invalid": ("invalid",),
    "exit": (),
}
OPENING = ("banner", "first card", "first hand")


class Parts:
    """One turn's text, understood. Equal texts share one, so it is a cheap key for caches."""

    def __init__(self, text: str, slots: dict[str, Message], extras: tuple[Message, ...]) -> None:
        self.text, self.slots = text, slots
        # A game that opens on 21 or more, through another mistake, may be over at once.
        first = slots.get("first hand")
        end = first.start if first and (first.number or 0) >= 21 else len(text)
        self.extras = tuple(message for message in extras if message.start <= end)
        self.overrun = extras[len(self.extras) :]

    def has(self, slots: Sequence[str]) -> bool:
        return not self.slots.keys().isdisjoint(slots)


class Step(NamedTuple):
    turn: int
    choice: Choice
    typed: str
    parts: Parts
    offset: int  # of its text in the run's output

    def fault(
        self, code: str, rule: str, message: str, slot: str = "menu1", key: str = ""
    ) -> Fault:
        return Fault(code, rule, message, self.turn, self.at(slot), key=key)

    def at(self, slot: str) -> int:
        """Where a slot's message is. For a missing one, the message before its place."""
        slots = self.parts.slots
        order = slot_order(self.choice)
        for name in reversed(order[: order.index(slot) + 1]):
            if name in slots and not slots[name].stderr:
                return self.offset + slots[name].end - 1
        return self.offset + len(self.parts.text) - len(self.parts.text.lstrip())


@functools.cache
def slot_order(choice: Choice) -> tuple[str, ...]:
    return (*ANSWERS[choice], *OPENING, *MENU)


def _slot_kind(message: Message) -> str:
    return "result" if message.kind in WINNER else message.kind


def _opening_starts(messages: Sequence[Message], choice: Choice) -> int:
    if choice == "start":
        return 0
    banners = [(-m.quality, index) for index, m in enumerate(messages) if m.kind == "banner"]
    cards = [index for index, m in enumerate(messages) if m.kind == "card"]
    best = max((messages[index].quality for index in cards), default=0)
    cards = [index for index in cards if messages[index].quality == best]
    results = [index for index, m in enumerate(messages) if m.kind in WINNER]
    if choice == "hit":
        cards = [index for index in cards if index > (results or cards)[0]]
    if banners:
        # The first card may have been printed above its banner.
        banner = min(banners)[1]
        return cards[-1] if cards and cards[-1] < banner and choice in ("hit", "hold") else banner
    return cards[0] if cards else len(messages)


@functools.lru_cache(8192)
def understand(
    text: str, choice: Choice, wordings: tuple[Wording, ...], stderr: tuple[Message, ...] = ()
) -> Parts:
    messages = sorted([*stderr, *read_messages(text, choice, wordings)], key=lambda m: m.start)
    split = _opening_starts(messages, choice)
    free = dict(enumerate(messages))
    places: dict[str, int] = {}
    order = slot_order(choice) if choice != "exit" else ()
    for slot in order:
        kind = slot.removeprefix("first ")
        fitting = [index for index, message in free.items() if _slot_kind(message) == kind]
        if kind in ("card", "hand"):
            fitting = [index for index in fitting if (index >= split) == (slot in OPENING)]
        if fitting:
            # Of two menus, the one before the read is the one that is due.
            side = 1 if slot in MENU else -1
            places[slot] = max(fitting, key=lambda index: (free[index].quality, side * index))
            del free[places[slot]]
    slots = {slot: messages[index] for slot, index in places.items()}
    game_ends = choice != "hit" or any(slot in places for slot in OPENING)
    if not game_ends and "result" in slots and slots["result"].quality < EXACT:
        hand = slots["hand"].number if "hand" in slots else None
        if hand is not None and hand < 21:  # Chatter, such as "Not bust yet".
            free[places.pop("result")] = slots.pop("result")
    for position, slot in enumerate(order):
        due = slot not in (*OPENING, "result") or (game_ends and choice in ("start", "hit", "hold"))
        if slot in places or not due or (slot in MENU and places.keys().isdisjoint(MENU[:4])):
            continue
        # A line that we could not read, just where a message is missing, is that message.
        after = max((places[name] for name in order[:position] if name in places), default=-1)
        before = min(
            (places[name] for name in order[position:] if name in places), default=len(messages)
        )
        for index in range(after + 1, before):
            if index in free and (message := _read_as(free[index], slot)):
                places[slot], slots[slot] = index, message
                del free[index]
                break
    extras = tuple(message for _, message in sorted(free.items()) if not message.stderr)
    return Parts(text, slots, extras)


def _read_as(message: Message, slot: str) -> Message | None:
    if message.quality == EXACT or message.stderr or not any(map(str.isalnum, message.text)):
        return None
    if slot == "result":
        plain = message.quality == UNKNOWN and not value_in(message.text, "hand").replace("21", "")
        return message if plain else None
    kind = slot.removeprefix("first ")
    value = value_in(message.text, kind) if "{}" in TEMPLATES[kind] else ""
    if "{}" in TEMPLATES[kind] and not value:
        return None
    return message._replace(kind=kind, value=value, quality=GUESSED)


def _on_stderr(written: Stderr, choice: Choice, wordings: tuple[Wording, ...]) -> Iterator[Message]:
    text, starts = "", []
    for offset, piece, stack in written[:100]:
        starts.append((len(text), offset, stack))
        text += piece
    for message in read_messages(text, choice, wordings):
        if message.quality == EXACT or message.kind == "invalid":
            _, offset, stack = max(entry for entry in starts if entry[0] <= message.start)
            yield message._replace(start=offset, stderr=stack[0] if stack else True)


def read_steps(
    inputs: Inputs, turns: Sequence[tuple[str, Stderr]], wordings: tuple[Wording, ...]
) -> list[Step]:
    typed = ("", *inputs)
    choices: list[Choice] = ["start", *map(choice_of, inputs)]
    texts = [output[:6000] if len(output) > 20000 else output for output, _ in turns]
    steps, offset = [], 0
    for index, (_, written) in enumerate(turns):
        stderr = tuple(_on_stderr(written, choices[index], wordings)) if written else ()
        parts = understand(texts[index], choices[index], wordings, stderr)
        if "prompt" not in parts.slots and index + 1 < len(texts):
            # A prompt printed after its read belongs to the turn before.
            following = read_messages(texts[index + 1], choices[index + 1], wordings)
            if following and following[0].kind == "prompt":
                end = following[0].end
                texts[index] += texts[index + 1][:end]
                texts[index + 1] = texts[index + 1][end:]
                parts = understand(texts[index], choices[index], wordings, stderr)
        steps.append(Step(index, choices[index], typed[index], parts, offset))
        offset += len(texts[index])
    return steps
