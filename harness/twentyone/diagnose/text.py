"""Wording and spacing faults, for an assignment's rules to call on each message they recognise."""

import functools
import re

from twentyone.judging import Fault, Setting
from twentyone.model import SPACING, TEXT_RULES, WORDING, Wording
from twentyone.text import quote, squash
from twentyone.wordings import accepted_forms

__all__ = ["MANY", "SPACING", "TEXT_RULES", "WORDING", "text_fault"]

MANY = 4  # This many decorations or stray spaces are a habit, and one finding.


@functools.lru_cache(4096)
def _slip(actual: str, ideal: str, wordings: tuple[Wording, ...]) -> tuple[str, str, str] | None:
    """The code, the sentence and the edit that would mend it."""
    forms = accepted_forms(ideal, wordings)
    if actual in forms:
        return None
    for form in forms:
        if squash(form) == squash(actual):
            spacing = (
                "spaces differ" if actual.count("\n") == form.count("\n") else "line breaks differ"
            )
            sentence = f"You print {quote(actual)} where {quote(form)} is expected: the {spacing}."
            if actual.count("\n") == form.count("\n") or form == forms[-1]:
                return "wrong-spaces", sentence, _edit(actual, form)
    code, what = "wrong-words", "words differ"
    if squash(actual).lower() == squash(ideal).lower():
        code, what = "wrong-case", "capitals differ"
    elif re.sub(r"\W", "", actual) == re.sub(r"\W", "", ideal):
        code, what = "wrong-punctuation", "punctuation differs"
    sentence = f"You print {quote(actual)} where {quote(ideal)} is expected: the {what}."
    if lookalikes := sorted(set(re.findall(r"[^\x00-\x7f]", actual)) - set(ideal)):
        sentence += (
            f" {quote(lookalikes[0])} (U+{ord(lookalikes[0]):04X}) "
            "is not a plain keyboard character."
        )
    return code, sentence, _edit(actual, ideal)


def _shared(actual: str, ideal: str) -> int:
    """How many characters they begin with in common."""
    pairs = enumerate(zip(actual, ideal, strict=False))
    return next(
        (at for at, (ours, theirs) in pairs if ours != theirs), min(len(actual), len(ideal))
    )


def _edit(actual: str, ideal: str) -> str:
    start = _shared(actual, ideal)
    actual, ideal = actual[start:], ideal[start:]
    end = _shared(actual[::-1], ideal[::-1])
    return f"{actual[: len(actual) - end]}>{ideal[: len(ideal) - end]}"


def text_fault(
    actual: str, ideal: str, setting: Setting, kind: str, turn: int, offset: int, group: str = ""
) -> Fault | None:
    """Compare a message with its ideal form, for the rules `wording` and `spacing`.

    `kind` names the message. Like slips in one `group` of messages, such as a menu, are one.
    """
    slip = _slip(actual, ideal, setting.wordings)
    if slip is None:
        return None
    code, sentence, edit = slip
    rule = SPACING if code == "wrong-spaces" else WORDING
    if rule == SPACING and not setting.exact_spacing:
        return None
    families = [(f"edit:{edit}", 2)]
    if code != "wrong-words":
        families.append((f"{code}:{group or kind}", 2))
    at = offset + min(_shared(actual, ideal), len(actual) - 1)
    fault = Fault(code, rule, sentence, turn, at, key=f"{code}:{kind}", families=tuple(families))
    return fault._replace(rewording=(actual, ideal))
