"""What an assignment with the general rules lets pass: other capitals, numbers and wordings."""

import re
from collections import defaultdict, deque
from decimal import Decimal

from twentyone.model import Comparison, Wording
from twentyone.text import squash
from twentyone.wordings import accepted_forms

# The minus in "1-4" is a dash. An exponent counts as Java or Python writes it, so 1E5 stays hex.
NUMBER = re.compile(
    r"(?:(?<![\w-])-)?(?<![^\W_])"
    r"(?:\d\.\d+E-?\d{1,3}|\d(?:\.\d+)?e[-+]\d{2,3}|\d+(?:\.\d+)?)(?!\d)",
    re.ASCII,
)
WORD = re.compile(r"[^\W\d_]+")
ROUNDING = Decimal("1e-12")  # of a large number, which no tolerance could cover


def has_same_value(due: str, shown: str, tolerance: float) -> bool:
    """The tolerance is only for a number that is due with a fraction or an exponent."""
    wanted, gap = Decimal(due), abs(Decimal(due) - Decimal(shown))
    if not tolerance or due.removeprefix("-").isdecimal():
        return not gap
    return gap <= max(Decimal(str(tolerance)), ROUNDING * abs(wanted))


def _is_accepted(due: str, shown: str, comparison: Comparison) -> bool:
    if not has_same_value(due, shown, comparison.tolerance):
        return False
    if comparison.numbers == "value" or (comparison.tolerance and "." in due and "." in shown):
        return True
    return comparison.numbers == "notation" and "e" in f"{due}{shown}".lower()


def respelt(due: str, shown: str, comparison: Comparison, wordings: tuple[Wording, ...]) -> str:
    """What is due in one turn, in whichever accepted spellings the program has chosen."""
    if due == shown:
        return due
    if wordings:
        due = "\n".join(_form_used(line, shown, comparison, wordings) for line in due.split("\n"))
    due = _with_numbers_of(shown, due, comparison)
    return _with_capitals_of(shown, due) if comparison.case == "ignore" else due


def _form_used(line: str, shown: str, comparison: Comparison, wordings: tuple[Wording, ...]) -> str:
    def loosely(text: str) -> str:
        text = squash(NUMBER.sub("0", text))
        return text.casefold() if comparison.case == "ignore" else text

    used = [form for form in accepted_forms(line, wordings) if loosely(form) in loosely(shown)]
    return max(used, key=lambda form: (f"\n{form}\n" in f"\n{shown}\n", len(form)), default=line)


def _with_numbers_of(shown: str, due: str, comparison: Comparison) -> str:
    printed = deque(NUMBER.findall(shown))
    is_one_for_one = len(printed) == len(NUMBER.findall(due))

    def spelling(found: re.Match[str]) -> str:
        others = [printed.popleft()] if is_one_for_one else printed
        if found[0] in others:
            return found[0]
        return next((each for each in others if _is_accepted(found[0], each, comparison)), found[0])

    return NUMBER.sub(spelling, due)


def _with_capitals_of(shown: str, due: str) -> str:
    if len(squash(due)) == len(squash(shown)) and squash(due).lower() == squash(shown).lower():
        letters = iter(squash(shown))  # However the words are spaced.
        return "".join(each if each.isspace() else next(letters) for each in due)
    spellings: dict[str, deque[str]] = defaultdict(deque)
    for word in WORD.findall(shown):
        spellings[word.lower()].append(word)

    def spelling(found: re.Match[str]) -> str:
        waiting = spellings[found[0].lower()]
        return waiting.popleft() if waiting else found[0]

    return WORD.sub(spelling, due)
