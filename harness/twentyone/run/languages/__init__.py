"""Each language is one package with the functions of `Toolchain`."""

import bisect
from collections.abc import Callable, Sequence
from importlib import import_module
from pathlib import Path
from typing import NamedTuple, Protocol

from twentyone.errors import InputError, MachineError
from twentyone.model import SUFFIXES, BuildFailure, Complaint, Language, Limits, Place, Program
from twentyone.options import Location, Options
from twentyone.result import Note
from twentyone.run.frames import Frame, read_text
from twentyone.run.host import Command, Host
from twentyone.run.sandbox import Sandbox
from twentyone.text import clip


class Trust(NamedTuple):
    """What the reference gets beyond a submission. See hosts/python/reference.py."""

    folder: str  # where it really lies
    in_place: bool  # it runs there, and not in a private copy
    packages: list[str]  # folders to import from, after the library
    swaps: dict[str, str]  # a file for each module that is swapped
    reading: dict[str, str]  # other values for its constants
    log: str  # the file in which to list the paths that it looks at


class Workshop(NamedTuple):
    """Where and how one program is built."""

    language: Language
    folder: Path
    sandbox: Sandbox
    limits: Limits
    runtime: Location | None  # the instructor's choice
    trust: Trust | None
    is_edit: bool = False  # of another program, and so never probed

    def start(self, command: Command) -> Host:
        return Host(command, self.folder, self.sandbox, self.limits)


class Version(NamedTuple):
    """One of the programs that a host can run."""

    number: int  # 0 for the one that it was started for
    reusable: bool  # whether its runs can share a host without one affecting the next
    on_trust: bool = False  # That is only supposed.


class Built(NamedTuple):
    # Starts a host, for start 0 or another. See `Session.run`.
    command: Callable[[int], Command]
    host: Host  # for start 0. It has said that it is ready, and the caller now owns it.
    reusable: bool  # whether runs can share a host without one affecting the next
    notes: tuple[Note, ...] = ()
    # Builds an edit of the program for the same hosts.
    add_version: Callable[[Program], Version | BuildFailure] | None = None
    # The host itself keeps its runs apart, which takes time, unless it is told to trust them.
    isolates: bool = False


class Toolchain(Protocol):
    def require(self, runtime: Location) -> None:
        """Raises MachineError if this is no runtime of the language."""

    def describe(self, runtime: Location | None) -> str:
        """Names each runtime that may be used. Raises MachineError if there is none."""

    def build(
        self, program: Program, workshop: Workshop, meanwhile: Callable[[], object]
    ) -> Built | BuildFailure:
        """`meanwhile` is other work, to be done once while the processes start."""


def toolchain(language: str) -> Toolchain:
    module: Toolchain = import_module(f"{__name__}.{language}")
    return module


def require_runtimes(options: Options) -> None:
    """One that was named and is not there is a mistake in the command."""
    for language in SUFFIXES.values():
        if runtime := options.runtime(language):
            try:
                toolchain(language).require(runtime)
            except MachineError as error:
                raise InputError(str(error)) from None


def unused_import(name: str, file: str, line: int) -> Note:
    return Note(
        code="unused-import",
        message=f"{file}:{line} imports {name}, which the grader does not have. "
        "The program never uses it, so it was skipped. Delete that import.",
    )


def build_failure(frames: Sequence[Frame], program: Program) -> BuildFailure | None:
    """The compiler's complaints, each with its line and a caret, as a compiler prints them."""
    complaints, printed = [], []
    for frame in frames:
        if frame.kind != "B":
            continue
        *numbers, text = frame.body.split(b" ")
        unit, line, column = map(int, numbers)
        message = read_text(text)
        place = Place(program.files[unit], line) if unit >= 0 else Place(program.entry, 0)
        shown = f"{place.file}:{place.line}: {message}"
        lines = program.sources[place.file].split("\n")
        offset = max(column - 1, 0)
        if 0 < place.line <= len(lines):
            source = lines[place.line - 1]
            if program.language == "java":  # Its columns have a tab stop every 8.
                offset = bisect.bisect_left(
                    range(len(source)), offset, key=lambda n: len(source[:n].expandtabs())
                )
            source = source.expandtabs() if program.language == "java" else source
            shown += f"\n    {clip(source, 200)}"
            shown += f"\n    {'^':>{column}}" if 0 < column < 200 else ""
        complaints.append(Complaint(place, offset, message))
        printed.append(shown)
    if not complaints:
        return None
    first = complaints[0]
    where = first.place if first.place.line else None
    return BuildFailure(first.summary, "\n".join(printed), where, tuple(complaints))
