"""Checks the words of each message that was understood, and the white space between them."""

import functools
from collections.abc import Iterator, Sequence
from itertools import pairwise

from twentyone.diagnose.text import MANY, text_fault
from twentyone.judging import Fault, Setting
from twentyone.model import Place
from twentyone.text import count, quote

from .game import NAMES, Choice
from .guesses import rank_named
from .messages import COUNTS, EXACT, MENU, TEMPLATES, Message
from .turns import OPENING, Parts, Step, slot_order

ON_THE_NEXT_LINE = {"card", "first card", "dealer", *MENU[:3], *COUNTS}
VALUE_RULES = {"banner": "game-number", "hand": "cards", **dict.fromkeys(COUNTS, "statistics")}
GROUPS = dict.fromkeys(MENU[:4], "menu") | dict.fromkeys((*COUNTS, "percentage"), "statistics")


def _ideal(message: Message, kind: str) -> str:
    """The right words around the program's own value, which is judged elsewhere."""
    value = message.value
    if kind == "card":
        value = NAMES.get(rank_named(value) or 0, value)
    elif kind != "percentage" and message.number is not None:
        value = str(message.number)
    return TEMPLATES[kind].replace("{}", value)


def check_text(
    steps: Sequence[Step], results: Sequence[str | None], setting: Setting
) -> Iterator[Fault]:
    """`results` has the message that each turn's result stands for, where it was the right one."""
    reported = set()
    for step, following in zip(steps, [*steps[1:], None], strict=True):
        faults = _within(step.parts, step.choice, results[step.turn], setting)
        if setting.exact_spacing and (across := _across(step, following)):
            faults = (*faults, across)
        for fault in faults:
            if (fault.cause, fault.explained_by) not in reported:
                reported.add((fault.cause, fault.explained_by))
                yield fault._replace(
                    turn=fault.turn + step.turn, offset=(fault.offset or 0) + step.offset
                )


@functools.lru_cache(8192)
def _within(
    parts: Parts, choice: Choice, result: str | None, setting: Setting
) -> tuple[Fault, ...]:
    faults = []
    for slot, message in parts.slots.items():
        kind = result if slot == "result" else message.kind
        if message.stderr:
            sentence = f"{quote(message.text)} is printed to standard error, not standard output."
            place = message.stderr if isinstance(message.stderr, Place) else None
            faults.append(Fault("message-on-stderr", "wording", sentence, 0, message.start, place))
        elif kind and (kind != "card" or message.value):
            ideal = _ideal(message, kind)
            group = GROUPS.get(kind, "")
            if found := text_fault(message.text, ideal, setting, kind, 0, message.start, group):
                # A number such as 01 or 2.0 may come of a mistake in working it out.
                odd = kind in VALUE_RULES and message.value != str(message.number)
                faults.append(
                    found._replace(explained_by=frozenset([VALUE_RULES[kind]] if odd else []))
                )
    order = slot_order(choice)
    if not parts.has(("result", *OPENING)) or choice in ("statistics", "invalid"):
        order = tuple(slot for slot in order if slot not in ("result", *OPENING))
    for slot, next_slot in pairwise(order) if setting.exact_spacing else ():
        first, second = parts.slots.get(slot), parts.slots.get(next_slot)
        if first and second and first.end <= second.start and not (first.stderr or second.stderr):
            gap, due = parts.text[first.end : second.start], 1 if slot in ON_THE_NEXT_LINE else 2
            if not gap.strip() and gap != "\n" * due:
                faults += _gap_faults(gap, due, first, second)
    banner = parts.slots.get("banner")
    if (
        setting.exact_spacing
        and choice == "start"
        and banner
        and parts.text[: banner.start].isspace()
    ):
        sentence = (
            f"The output should begin with {quote(banner.text)}, "
            "with no space or blank line before it."
        )
        faults.append(_blank_line("blank-line-extra", sentence, 0, 0, "start"))
    return tuple(faults)


def _blank_line(code: str, sentence: str, turn: int, offset: int, after: str) -> Fault:
    """All of a program's blank lines are one mistake, which lists each place."""
    families = (("blank lines", 2),)
    return Fault(code, "spacing", sentence, turn, offset, None, f"blank-line:{after}", families)


def _gap_faults(gap: str, due: int, first: Message, second: Message) -> Iterator[Fault]:
    lines = gap.split("\n")
    between = f"between {quote(first.text)} and {quote(second.text)}"
    if len(lines) == 1:
        sentence = f"There is no line break {between}."
        yield _blank_line("blank-line-missing", sentence, 0, first.end - 1, first.kind)
        return
    if len(lines) - 1 < due:
        sentence = f"A blank line is missing {between}."
        yield _blank_line("blank-line-missing", sentence, 0, first.end - 1, first.kind)
    elif len(lines) - 1 > due:
        surplus = len(lines) - 1 - due
        sentence = f"You print {count(surplus, 'blank line')} too many {between}."
        at = first.end + len(gap.rstrip(" \t")) - 1
        yield _blank_line("blank-line-extra", sentence, 0, at, first.kind)
    for number, line in enumerate(lines):
        if line:
            where = {
                0: f"at the end of {quote(first.text)}",
                len(lines) - 1: f"before {quote(second.text)}",
            }
            place = where.get(number, f"on the blank line {between}")
            at = first.end + gap.index(line, len("\n".join(lines[:number])))
            sentence = f"You print {count(len(line), 'extra space')} {place}."
            yield Fault("stray-space", "spacing", sentence, 0, at, families=(("spacing", MANY),))


def _across(step: Step, following: Step | None) -> Fault | None:
    """The white space on both sides of a read."""
    prompt = step.parts.slots.get("prompt")
    if following is None or prompt is None or prompt.stderr or following.choice == "exit":
        return None
    answer = following.parts.slots.get(slot_order(following.choice)[0])
    if answer is None or answer.stderr:
        return None
    before = step.parts.text[prompt.end :]
    gap = before + following.parts.text[: answer.start]
    if gap == " \n" or gap.strip():
        return None
    spaces, _, rest = gap.partition("\n")
    if "\n" in before and gap.count("\n") > 1:
        sentence = (
            f"The prompt {quote(prompt.text)} ends its line, but "
            "the answer should be typed beside it."
        )
        return Fault("prompt-ends-line", "spacing", sentence, 1, prompt.end - 1, key="prompt-space")
    if spaces != " " and prompt.quality == EXACT:
        sentence = (
            f"The prompt is {quote(prompt.text + spaces)}, but should end in exactly one space."
        )
        return Fault("prompt-space", "spacing", sentence, 1, prompt.end - 1)
    if "\n" not in gap:
        sentence = f"A blank line is missing between the typed answer and {quote(answer.text)}."
        at = len(step.parts.text) + answer.start
        return _blank_line("blank-line-missing", sentence, 1, at, "prompt")
    if rest:
        found = next(_gap_faults(f"\n{rest}", 1, prompt, answer))
        return found._replace(turn=1, offset=len(step.parts.text) + answer.start - 1)
    return None
