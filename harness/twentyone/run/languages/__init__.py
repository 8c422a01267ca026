"""Each language says how to start its host, and builds a program into the host's folder."""

import re
from collections.abc import Sequence
from typing import NamedTuple

from twentyone.model import BuildFailure, Place, Program
from twentyone.run.frames import Frame, read_text
from twentyone.text import clip


class Built(NamedTuple):
    files: Sequence[str]  # by unit number
    reusable: bool  # whether runs can share a host without one affecting the next


def build_failure(
    frames: Sequence[Frame], files: Sequence[str], program: Program
) -> BuildFailure | None:
    """The compiler's complaints, each with its line and a caret, as a compiler prints them."""
    problems: list[tuple[Place, str, str]] = []
    for frame in frames:
        if frame.kind != "B":
            continue
        *numbers, text = frame.body.split(b" ")
        unit, line, column = map(int, numbers)
        message = read_text(text)
        place = Place(files[unit], line) if unit >= 0 else Place(program.entry, 0)
        shown = f"{place.file}:{place.line}: {message}"
        lines = program.sources[place.file].split("\n")
        if 0 < place.line <= len(lines):
            source = lines[place.line - 1]
            source = source.expandtabs() if program.language == "java" else source
            shown += f"\n    {clip(source, 200)}"
            shown += f"\n    {'^':>{column}}" if 0 < column < 200 else ""
        problems.append((place, message, shown))
    if not problems:
        return None
    place, message, _ = problems[0]
    first, _, more = message.partition("\n")
    symbol = re.match(r"\s*symbol:\s+(.+)", more)
    summary = f"{first} ({symbol[1]})" if symbol else first
    return BuildFailure(summary, "\n".join(p[2] for p in problems), place if place.line else None)
