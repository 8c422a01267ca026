"""What a program wants of the library, and an interpreter does not have."""

import contextlib
from collections.abc import Sequence
from typing import NamedTuple

from twentyone.model import Program
from twentyone.run.frames import read_text
from twentyone.run.languages import Workshop
from twentyone.run.languages.python.hosting import PRELOADED, first_words, own_modules, start_host
from twentyone.run.languages.python.interpreters import Interpreter, Version
from twentyone.submission.syntax import outline

ALWAYS_PRESENT = PRELOADED - {"tkinter", "turtle"}
ADDED_IN = {
    (3, 11): "tomllib datetime.UTC enum.StrEnum enum.ReprEnum enum.verify math.cbrt math.exp2 "
    "operator.call contextlib.chdir asyncio.TaskGroup sys.exception typing.Self typing.Never "
    "typing.LiteralString typing.Required typing.NotRequired typing.Unpack typing.assert_never",
    (3, 12): "itertools.batched math.sumprod random.binomialvariate typing.override",
    (3, 13): "copy.replace math.fma typing.ReadOnly typing.TypeIs warnings.deprecated",
    (3, 14): "annotationlib string.templatelib functools.Placeholder operator.is_none uuid.uuid7",
}
NEWER_NAMES = {name: version for version, names in ADDED_IN.items() for name in names.split()}
GUARDS = ("hasattr", "version_info", "AttributeError")  # A file with these may do without.


class Lack(NamedTuple):
    kind: str  # an "unused" import, a "needed" one, or an "absent" attribute of a module
    unit: int
    line: int
    column: int
    name: str


def survey(python: Interpreter, program: Program, workshop: Workshop) -> list[Lack]:
    """Asking costs a process, so a program with only the usual imports is spared that."""
    outlines = [outline(text, "python") for text in program.sources.values()]
    provided = {path.stem for path in workshop.language.provided}
    imports = {name for each in outlines for name in each.imports}
    unsure = imports - ALWAYS_PRESENT - own_modules(program)
    newer = {name.rpartition(".")[2] for name in NEWER_NAMES}
    if all(provided.intersection(name.split(".")) for name in unsure) and all(
        newer.isdisjoint(each.identifiers) for each in outlines
    ):
        return []
    with contextlib.closing(start_host(python, "survey", program, workshop)) as host:
        frames = first_words(host, workshop) or []
    return [
        Lack(kind.decode(), int(unit), int(line), int(column), read_text(name))
        for kind, unit, line, column, name in (frame.body.split(b" ") for frame in frames)
    ]


def too_new(
    python: Interpreter, program: Program, lacks: Sequence[Lack]
) -> tuple[str, Version] | None:
    """A part of the library that the program needs, and the later version that brought it."""
    for lack in lacks:
        names = outline(program.sources[program.files[lack.unit]], "python").identifiers
        if lack.kind == "needed" or (lack.kind == "absent" and names.isdisjoint(GUARDS)):
            for name in (lack.name, lack.name.rpartition(".")[0]):
                if NEWER_NAMES.get(name, ()) > python.version:
                    return name, NEWER_NAMES[name]
    return None
