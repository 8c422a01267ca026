"""Puts each message of a turn in its place: the answer to the input, a new game, the menu."""

import functools
from collections import defaultdict
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from twentyone.model import Inputs, Stderr

from ...edition import Edition
from ...game import COUNTED_AS, COUNTS, MENU, OPENING, Choice, Facts, choice_of
from .guesses import likeness, rank_named, value_in
from .messages import EXACT, GUESSED, UNKNOWN, Message, Vocabulary, read_messages

ANSWERS: dict[Choice, tuple[str, ...]] = {
    "start": (),
    "hit": ("card", "hand", "result"),
    "hold": ("dealer", "hand", "result"),
    "statistics": (*COUNTS, "percentage"),
    "invalid": ("invalid",),
    "exit": (),
}
RANDOM_LINES = ("card", "hand", "dealer")
PROPER, UNLIKE = 80, 65  # per cent of the letters of the game's own text
FLOOD, READ_OF_A_FLOOD = 20_000, 6000  # characters in one turn


class Screen:
    """One turn's text, understood. Equal texts share one, so it is a cheap key for caches."""

    def __init__(
        self, text: str, slots: dict[str, Message], extras: tuple[Message, ...], edition: Edition
    ) -> None:
        self.text = text
        self.slots = slots  # the message that states each fact
        self.facts: Facts = {name: _fact(name, message, edition) for name, message in slots.items()}
        # A game that opens on the target or more, through another mistake, may be over at once.
        is_over = (self.facts.get("first hand") or 0) >= edition.target
        end = slots["first hand"].start if is_over else len(text)
        self.extras = tuple(message for message in extras if message.start <= end)
        self.overrun = extras[len(self.extras) :]

    def has(self, slots: Sequence[str]) -> bool:
        return not self.slots.keys().isdisjoint(slots)

    def has_extra(self, kind: str) -> bool:
        """Whether one of the game's own messages stands where it is not due."""
        return bool(self.extras) and any(m.kind == kind and m.quality == EXACT for m in self.extras)

    @property
    def beside_menu(self) -> list[Message]:
        return [m for m in (*self.extras, *self.slots.values()) if m.kind not in MENU]

    @property
    def last_hand(self) -> int | None:
        hands = [m for m in (*self.slots.values(), *self.extras) if m.kind == "hand"]
        return max(hands, key=lambda message: message.start).number if hands else None


def _fact(name: str, message: Message, edition: Edition) -> object:
    """A card that has no such name stays text, and a number that cannot be read is None."""
    if name.endswith("card"):
        return rank_named(message.value, edition) or message.value
    if name in ("result", "percentage"):
        return message.kind if name == "result" else message.value
    return True if name in (*MENU, "invalid") else message.number


class Turn(NamedTuple):
    number: int
    choice: Choice
    typed: str
    screen: Screen
    offset: int  # of its text in the run's output

    @property
    def when(self) -> str:
        return f"After you type {self.typed}" if self.number else "At the start"

    def at(self, slot: str) -> int:
        """Where a slot's message is. For a missing one, the message before its place."""
        slots = self.screen.slots
        order = slot_order(self.choice)
        for name in reversed(order[: order.index(slot) + 1]):
            if name in slots and not slots[name].stderr:
                return self.offset + slots[name].end - 1
        return self.offset + len(self.screen.text) - len(self.screen.text.lstrip())


@functools.cache
def slot_order(choice: Choice) -> tuple[str, ...]:
    return (*ANSWERS[choice], *OPENING, *MENU)


def _slot_kind(message: Message) -> str:
    return "result" if message.kind in COUNTED_AS else message.kind


def _without_lookalikes(messages: Sequence[Message], edition: Edition) -> list[Message]:
    """Beside a line that announces a card properly, "Card value: 10" is only a remark."""

    def is_like(message: Message, least: float) -> bool:
        return message.quality == EXACT or likeness(message.text, message.kind, edition) >= least

    proper = {m.kind for m in messages if m.kind in RANDOM_LINES and is_like(m, PROPER)}
    return [
        m._replace(kind="", value="", quality=UNKNOWN)
        if m.kind in proper and not is_like(m, UNLIKE)
        else m
        for m in messages
    ]


def _opening_starts(messages: Sequence[Message], choice: Choice) -> int:
    if choice == "start":
        return 0
    banners = [(-m.quality, index) for index, m in enumerate(messages) if m.kind == "banner"]
    cards = [index for index, m in enumerate(messages) if m.kind == "card"]
    best = max((messages[index].quality for index in cards), default=0)
    cards = [index for index in cards if messages[index].quality == best]
    results = [index for index, m in enumerate(messages) if m.kind in COUNTED_AS]
    if choice == "hit":
        if banners and cards and not results and min(banners)[1] < cards[0] == cards[-1]:
            return len(messages)  # The banner is out of place, above the hit's own card.
        cards = [index for index in cards if index > (results or cards)[0]]
    if banners:
        # The first card may have been printed above its banner.
        banner = min(banners)[1]
        return cards[-1] if cards and cards[-1] < banner and choice in ("hit", "hold") else banner
    return cards[0] if cards else len(messages)


@functools.lru_cache(8192)
def read_screen(
    text: str,
    choice: Choice,
    vocabulary: Vocabulary,
    stderr: tuple[Message, ...] = (),
    knows_refusal: bool = False,
) -> Screen:
    """`knows_refusal` says that the program's answer to invalid input can be read elsewhere, so
    that an unreadable one is something else."""
    edition = vocabulary.edition
    messages = sorted([*stderr, *read_messages(text, choice, vocabulary)], key=lambda m: m.start)
    messages = _without_lookalikes(messages, edition)
    split = _opening_starts(messages, choice)
    free = dict(enumerate(messages))
    places: dict[str, int] = {}
    order = slot_order(choice) if choice != "exit" else ()
    of_kind = defaultdict(list)
    for index, kind in enumerate(map(_slot_kind, messages)):
        of_kind[kind].append(index)
    for slot in order:
        kind = slot.removeprefix("first ")
        fitting = of_kind[kind]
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
        if hand is not None and hand < edition.target:  # Chatter, such as "Not bust yet".
            free[places.pop("result")] = slots.pop("result")
    for position, slot in enumerate(order):
        if slot in places:
            continue
        due = slot not in (*OPENING, "result") or (game_ends and choice in ("start", "hit", "hold"))
        if not due or (slot in MENU and places.keys().isdisjoint(MENU[:4])):
            continue
        if slot == "invalid" and knows_refusal:
            continue
        # A line that we could not read, just where a message is missing, is that message.
        after = max((places[name] for name in order[:position] if name in places), default=-1)
        before = min(
            (places[name] for name in order[position:] if name in places), default=len(messages)
        )
        for index in range(after + 1, before):
            if index in free and (message := _read_as(free[index], slot, edition)):
                places[slot], slots[slot] = index, message
                del free[index]
                break
    extras = tuple(message for _, message in sorted(free.items()) if not message.stderr)
    return Screen(text, slots, extras, edition)


def _read_as(message: Message, slot: str, edition: Edition) -> Message | None:
    if message.quality == EXACT or message.stderr or not any(map(str.isalnum, message.text)):
        return None
    if slot == "result":
        has_value = value_in(message.text, "hand", edition) not in ("", str(edition.target))
        return message if message.quality == UNKNOWN and not has_value else None
    kind = slot.removeprefix("first ")
    value = value_in(message.text, kind, edition) if "{}" in edition.texts[kind] else ""
    if "{}" in edition.texts[kind] and not value:
        return None
    return message._replace(kind=kind, value=value, quality=GUESSED)


def _on_stderr(written: Stderr, choice: Choice, vocabulary: Vocabulary) -> Iterator[Message]:
    text, starts = "", []
    for offset, piece, stack in written[:100]:
        starts.append((len(text), offset, stack))
        text += piece
    for message in read_messages(text, choice, vocabulary):
        if message.quality == EXACT or message.kind == "invalid":
            _, offset, stack = max(entry for entry in starts if entry[0] <= message.start)
            yield message._replace(start=offset, stderr=stack[0] if stack else True)


def read_turns(
    inputs: Inputs,
    outputs: Sequence[tuple[str, Stderr]],
    vocabulary: Vocabulary,
    knows_refusal: bool = False,
) -> list[Turn]:
    typed = ("", *inputs)
    choices: list[Choice] = ["start", *map(choice_of, inputs)]
    texts = [output[:READ_OF_A_FLOOD] if len(output) > FLOOD else output for output, _ in outputs]
    turns, offset = [], 0
    for index, (_, written) in enumerate(outputs):
        stderr = tuple(_on_stderr(written, choices[index], vocabulary)) if written else ()
        # Any other turn reads alike either way, and so keeps one place in the caches.
        is_known = knows_refusal and choices[index] == "invalid"
        screen = read_screen(texts[index], choices[index], vocabulary, stderr, is_known)
        if "prompt" not in screen.slots and index + 1 < len(texts):
            # A prompt printed after its read belongs to the turn before.
            following = read_messages(texts[index + 1], choices[index + 1], vocabulary)
            if following and following[0].kind == "prompt":
                end = following[0].end
                texts[index] += texts[index + 1][:end]
                texts[index + 1] = texts[index + 1][end:]
                screen = read_screen(texts[index], choices[index], vocabulary, stderr, is_known)
        turns.append(Turn(index, choices[index], typed[index], screen, offset))
        offset += len(texts[index])
    return turns
