"""Python programs run on a plain interpreter, with its standard library and nothing else."""

import contextlib
import functools
import itertools
from collections.abc import Callable
from pathlib import PurePosixPath

from twentyone.errors import MachineError
from twentyone.model import BuildFailure, Program
from twentyone.options import Location
from twentyone.result import Note
from twentyone.run.channel import has_terminals
from twentyone.run.folders import stage
from twentyone.run.languages import Built, Workshop, build_failure, unused_import
from twentyone.run.languages.python import interpreters, library
from twentyone.run.languages.python.hashing import may_show_hashes
from twentyone.run.languages.python.hosting import command, first_words, stage_version, start_host
from twentyone.run.languages.python.interpreters import Interpreter, Version, dotted
from twentyone.submission.syntax import outline

LAZY_ANNOTATIONS = (3, 14)
TOO_LARGE = BuildFailure("it is too large or too deeply nested to compile", "", None)


class _NeedsNewer(MachineError):
    def __init__(self, what: str, needs: Version, python: Interpreter) -> None:
        super().__init__(
            f"The program uses {what} that came with Python {dotted(needs)}, and the newest here "
            f"is {python.name}, so it was not graded. Install Python {dotted(needs)} or later, "
            "and put it on PATH or name it with --python."
        )


def require(runtime: Location) -> None:
    interpreters.chosen(runtime)


def describe(runtime: Location | None) -> str:
    python = interpreters.chosen(runtime)
    newer = interpreters.newest_after(python)
    return python.name + (f" (and {dotted(newer.version)} for newer source)" if newer else "")


def build(
    program: Program, workshop: Workshop, meanwhile: Callable[[], object]
) -> Built | BuildFailure:
    """The host compiles the sources, inside the sandbox."""
    start_in = PurePosixPath(program.entry).parent
    for path in workshop.language.provided:
        stage(workshop.folder, f"files/{start_in / path.name}", path.read_bytes())
    python = interpreters.chosen(workshop.runtime)
    try:
        built = _build_on(python, program, workshop, meanwhile)
    except _NeedsNewer as need:
        return _build_on_newer(python, need, program, workshop)
    if isinstance(built, Built) or built is TOO_LARGE:
        return built
    return _build_on_newer(python, built, program, workshop)


def _build_on(
    python: Interpreter,
    program: Program,
    workshop: Workshop,
    meanwhile: Callable[[], object] = lambda: None,
) -> Built | BuildFailure:
    outlines = (outline(text, "python") for text in program.sources.values())
    if python.version < LAZY_ANNOTATIONS and any(each.annotates_early for each in outlines):
        what = "a kind of annotation, naming a class that is not yet defined,"
        raise _NeedsNewer(what, LAZY_ANNOTATIONS, python)
    lacks = library.survey(python, program, workshop)
    if part := library.too_new(python, program, lacks):
        raise _NeedsNewer(f"a part of the library, {part[0]},", part[1], python)
    unused = [lack for lack in lacks if lack.kind == "unused"]
    with contextlib.ExitStack() as cleanup:
        excused = [(lack.unit, lack.line, lack.column) for lack in unused]
        host = start_host(python, "serve", program, workshop, excused)
        cleanup.callback(host.close)
        meanwhile()
        frames = first_words(host, workshop)
        if frames is None:
            return TOO_LARGE
        if failure := build_failure(frames, program):
            return failure
        cleanup.pop_all()
    notes = tuple(unused_import(lack.name, program.files[lack.unit], lack.line) for lack in unused)
    for_start = functools.partial(command, python, "serve", workshop)
    # The host varies all else itself, so most programs need no second one for another start.
    is_one_enough = has_terminals() and not may_show_hashes(program, workshop.language)
    numbers = itertools.count(1)
    is_self_contained = any(frame.kind == "O" for frame in frames)
    return Built(
        lambda start: for_start(0 if is_one_enough else start),
        host,
        True,
        notes,
        # Any other program's edit would be compiled again in each run's process.
        (lambda edited: stage_version(edited, next(numbers), workshop))
        if is_self_contained
        else None,
        isolates=True,
    )


def _build_on_newer(
    python: Interpreter, problem: BuildFailure | _NeedsNewer, program: Program, workshop: Workshop
) -> Built | BuildFailure:
    if newer := interpreters.newest_after(python):
        built = _build_on(newer, program, workshop)
        if isinstance(built, Built):
            message = f"It needs a newer Python than {dotted(python.version[:2])}, so it was run "
            note = Note(code="newer-runtime", message=f"{message}on {newer.name}.")
            return built._replace(notes=(note, *built.notes))
        if isinstance(problem, _NeedsNewer) or built.place != problem.place:
            problem = built  # What stopped the older one was no mistake.
        python = newer
    if isinstance(problem, _NeedsNewer):
        raise problem
    from twentyone.run.languages.python.newer_syntax import in_older_syntax

    needs, sources = in_older_syntax(program.sources, python.version)
    if needs:
        older = program._replace(sources=sources)
        with contextlib.closing(start_host(python, "serve", older, workshop)) as host:
            frames = first_words(host, workshop)
            if frames is not None and not build_failure(frames, older):
                raise _NeedsNewer("syntax", needs, python)
    return problem
