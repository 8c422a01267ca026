"""How an edited file relates to the student's own."""

import difflib
from collections.abc import Sequence
from typing import NamedTuple


class Origin(NamedTuple):
    """Of a line of an edited file."""

    line: int  # in the student's file
    is_new: bool = False
    is_added: bool = False  # rather than rewritten


def origins_of(text: str) -> Sequence[Origin]:
    """By line number, so the first stands for no line."""
    return [Origin(line) for line in range(text.count("\n") + 2)]


def origins_after(before: str, after: str, origins: Sequence[Origin]) -> Sequence[Origin]:
    old_lines, new_lines = ([line.strip() for line in t.split("\n")] for t in (before, after))
    matcher = difflib.SequenceMatcher(None, old_lines, new_lines, autojunk=False)
    opcodes = matcher.get_opcodes()
    moved = {
        old_lines[index]: origins[index + 1]
        for tag, start, end, _, _ in opcodes
        for index in (range(start, end) if tag != "equal" else ())
        if any(map(str.isalnum, old_lines[index]))
    }
    found = [origins[0]]
    for tag, start, end, new_start, new_end in opcodes:
        for step, text in enumerate(new_lines[new_start:new_end]):
            old = origins[max(min(start + step + 1, end), 1)]
            new = Origin(old.line, True, is_added=start + step >= end or old.is_added)
            found.append(old if tag == "equal" else moved.get(text, new))
    return found


def diff(before: str, after: str, name: str) -> str:
    old, new = before.split("\n"), after.split("\n")
    return "\n".join(difflib.unified_diff(old, new, name, name, n=2, lineterm=""))
