"""Each language is one module with the functions of `Toolchain`."""

import re
from collections.abc import Callable, Sequence
from importlib import import_module
from pathlib import Path
from typing import NamedTuple, Protocol

from twentyone.model import BuildFailure, Language, Limits, Place, Program
from twentyone.options import Location
from twentyone.result import Note
from twentyone.run.frames import Frame, read_text
from twentyone.run.host import Command, Host
from twentyone.run.sandbox import Sandbox
from twentyone.text import clip


class Workshop(NamedTuple):
    """Where and how one program is built."""

    language: Language
    folder: Path
    sandbox: Sandbox
    limits: Limits
    cold: bool
    runtime: Location | None  # the instructor's choice


class Built(NamedTuple):
    files: Sequence[str]  # by unit number
    # Starts a host, for start 0 or another. See `Session.run`.
    command: Callable[[int], Command]
    host: Host  # for start 0. It has said that it is ready, and the caller now owns it.
    reusable: bool  # whether runs can share a host without one affecting the next
    notes: tuple[Note, ...] = ()


class Toolchain(Protocol):
    def describe(self, runtime: Location | None) -> str:
        """The runtime's name and version. Raises MachineError if there is none."""

    def build(
        self, program: Program, workshop: Workshop, meanwhile: Callable[[], object]
    ) -> Built | BuildFailure:
        """`meanwhile` is other work, to be done once while the processes start."""


def toolchain(language: str) -> Toolchain:
    module: Toolchain = import_module(f"{__name__}.{language}")
    return module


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
