"""The accepted ways to print a line."""

import functools

from twentyone.model import Wording


@functools.lru_cache(4096)
def accepted_forms(line: str, wordings: tuple[Wording, ...]) -> tuple[str, ...]:
    """The line itself first, then with every combination of the wordings that apply to it."""
    forms = [line]
    for expected, also in wordings:
        forms += [form.replace(expected, also) for form in forms[:64] if expected in form]
    return tuple(dict.fromkeys(forms))
