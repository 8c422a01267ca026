"""The words of each message that was understood, and the white space between them."""

import functools
from collections.abc import Collection, Iterator, Sequence
from itertools import pairwise

from twentyone.diagnose.text import text_fault
from twentyone.judging import Fault, Setting
from twentyone.model import Place
from twentyone.text import count, quote

from ...edition import Edition
from ...game import COUNTS, MENU, OPENING, Choice
from ..catalogue import fault
from ..parse.guesses import rank_named
from ..parse.messages import EXACT, Message
from ..parse.turns import Screen, Turn, slot_order

ON_THE_NEXT_LINE = {"card", "first card", "dealer", *MENU[:3], *COUNTS}  # Others leave one blank.
VALUE_RULES = {"banner": "game-number", "hand": "cards", **dict.fromkeys(COUNTS, "statistics")}
GROUPS = dict.fromkeys(MENU[:4], "menu") | dict.fromkeys((*COUNTS, "percentage"), "statistics")


def text_faults(
    turns: Sequence[Turn],
    results: Sequence[str | None],
    spoilt: Collection[int],
    edition: Edition,
    setting: Setting,
) -> Iterator[Fault]:
    """`results` has the text that each turn's result line stands for, where it is the right one.

    The blank lines of the `spoilt` turns are not judged.
    """
    reported = set()
    for turn, following in zip(turns, [*turns[1:], None], strict=False):
        faults = _in_screen(turn.screen, turn.choice, results[turn.number], edition, setting)
        if setting.exact_spacing and following:
            faults += _around_read(turn.screen, following.screen, following.choice)
        for found in faults:
            if found.code.startswith("blank-line") and found.turn + turn.number in spoilt:
                continue
            if (found.cause, found.explained_by) not in reported:
                reported.add((found.cause, found.explained_by))
                offset = (found.offset or 0) + turn.offset
                yield found._replace(turn=found.turn + turn.number, offset=offset)


@functools.lru_cache(8192)
def _in_screen(
    screen: Screen, choice: Choice, result: str | None, edition: Edition, setting: Setting
) -> tuple[Fault, ...]:
    """Turns and offsets count from this screen's."""
    faults = []
    for slot, message in screen.slots.items():
        kind = result if slot == "result" else message.kind
        if message.stderr:
            place = message.stderr if isinstance(message.stderr, Place) else None
            line = quote(message.text)
            faults.append(fault("message-on-stderr", 0, message.start, place=place, line=line))
        elif kind and (kind != "card" or message.value):
            ideal, group = _ideal(message, kind, edition), GROUPS.get(kind, "")
            if found := text_fault(message.text, ideal, setting, kind, 0, message.start, group):
                # A number such as 01 or 2.0 may come of a mistake in working it out.
                is_odd = kind in VALUE_RULES and message.value != str(message.number)
                causes = frozenset([VALUE_RULES[kind]] if is_odd else [])
                faults.append(found._replace(explained_by=causes))
    return (*faults, *(_between_lines(screen, choice) if setting.exact_spacing else ()))


def _ideal(message: Message, kind: str, edition: Edition) -> str:
    """The right words around the program's own value, which is judged elsewhere."""
    value = message.value
    if kind == "card":
        value = edition.names.get(rank_named(value, edition) or 0, value)
    elif kind != "percentage" and message.number is not None:
        value = str(message.number)
    return edition.line(kind, value)


def _between_lines(screen: Screen, choice: Choice) -> Iterator[Fault]:
    order = slot_order(choice)
    if not screen.has(("result", *OPENING)) or choice in ("statistics", "invalid"):
        order = tuple(slot for slot in order if slot not in ("result", *OPENING))
    for slot, next_slot in pairwise(order):
        first, second = screen.slots.get(slot), screen.slots.get(next_slot)
        if first and second and first.end <= second.start and not (first.stderr or second.stderr):
            gap, due = screen.text[first.end : second.start], 1 if slot in ON_THE_NEXT_LINE else 2
            if not gap.strip() and gap != "\n" * due:
                yield from _in_gap(gap, due, first, second)
    banner = screen.slots.get("banner")
    if choice == "start" and banner and screen.text[: banner.start].isspace():
        yield fault("blank-line-extra/start", 0, 0, key="blank-line:start", line=quote(banner.text))


def _in_gap(gap: str, due: int, first: Message, second: Message) -> Iterator[Fault]:
    """`due` is the number of line breaks that belong between the two."""
    lines, key = gap.split("\n"), f"blank-line:{first.kind}"
    between = f"between {quote(first.text)} and {quote(second.text)}"
    surplus = len(lines) - 1 - due
    if len(lines) == 1:
        yield fault("blank-line-missing/break", 0, first.end - 1, key=key, between=between)
        return
    if surplus < 0:
        yield fault("blank-line-missing", 0, first.end - 1, key=key, between=between)
    elif surplus:
        at, blanks = first.end + len(gap.rstrip(" \t")) - 1, count(surplus, "blank line")
        yield fault("blank-line-extra", 0, at, key=key, between=between, lines=blanks)
    ends = {0: f"at the end of {quote(first.text)}", len(lines) - 1: f"before {quote(second.text)}"}
    for number, line in enumerate(lines):
        if line:
            where = ends.get(number, f"on the blank line {between}")
            at = first.end + gap.index(line, len("\n".join(lines[:number])))
            yield fault("stray-space", 0, at, spaces=count(len(line), "extra space"), where=where)


def _around_read(screen: Screen, following: Screen, choice: Choice) -> tuple[Fault, ...]:
    """The white space between a prompt and the answer to `choice`."""
    prompt = screen.slots.get("prompt")
    answer = following.slots.get(slot_order(choice)[0])
    if prompt is None or answer is None or prompt.stderr or answer.stderr:
        return ()
    before = screen.text[prompt.end :]
    gap = before + following.text[: answer.start]
    if gap == " \n" or gap.strip():
        return ()
    spaces, _, rest = gap.partition("\n")
    at_prompt, at_answer = prompt.end - 1, len(screen.text) + answer.start
    if "\n" in before and gap.count("\n") > 1:
        line = quote(prompt.text)
        return (fault("prompt-ends-line", 1, at_prompt, key="prompt-space", line=line),)
    if before == " " and spaces != " ":
        where = f"after the typed answer, before {quote(answer.text)}"
        extra = count(len(spaces) - 1, "extra space")
        return (fault("stray-space", 1, len(screen.text), spaces=extra, where=where),)
    if spaces != " " and prompt.quality == EXACT:
        return (fault("prompt-space", 1, at_prompt, line=quote(prompt.text + spaces)),)
    if "\n" not in gap:
        between = f"between the typed answer and {quote(answer.text)}"
        key = "blank-line:prompt"
        return (fault("blank-line-missing", 1, at_answer, key=key, between=between),)
    if rest:
        found = next(_in_gap(f"\n{rest}", 1, prompt, answer))
        return (found._replace(turn=1, offset=at_answer - 1),)
    return ()
