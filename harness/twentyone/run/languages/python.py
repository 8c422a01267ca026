"""Python programs run on a plain interpreter, with its standard library and nothing else."""

import contextlib
import functools
import importlib.util
import marshal
import os
import re
import sys
from collections.abc import Callable, Sequence
from importlib.machinery import SourceFileLoader
from pathlib import Path, PurePosixPath
from typing import NamedTuple

from twentyone.errors import MachineError
from twentyone.model import BuildFailure, Language, Program
from twentyone.options import Location
from twentyone.result import Note
from twentyone.run.channel import has_terminals
from twentyone.run.folders import stage
from twentyone.run.frames import Frame, read_text
from twentyone.run.host import TOKEN, Command, Host
from twentyone.run.languages import Built, Workshop, build_failure, interpreters
from twentyone.run.languages.interpreters import Interpreter, dotted
from twentyone.submission.source import python_code, python_imports

HOST = Path(__file__).parent.parent / "hosts" / "python"
TOO_LARGE = BuildFailure("it is too large or too deeply nested to compile", "", None)

# Importing one of these prints nothing and keeps hold of no stream, so the host does it once for
# all runs. Any other is imported by each run, which is only slower.
PRELOADED = {
    *("__future__", "abc", "argparse", "ast", "asyncio", "collections", "contextlib", "copy"),
    *("csv", "dataclasses", "datetime", "decimal", "enum", "fractions", "functools", "getpass"),
    *("hmac", "importlib", "itertools", "json", "logging", "math", "numbers", "operator", "os"),
    *("pathlib", "platform", "random", "re", "secrets", "shutil", "statistics", "string"),
    *("subprocess", "sys", "textwrap", "time", "tkinter", "turtle", "typing", "unittest", "uuid"),
}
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


class Lack(NamedTuple):
    """Something that the program names and the interpreter does not have."""

    kind: str  # an "unused" import, a "needed" one, or an "absent" attribute of a module
    unit: int
    line: int
    name: str
    position: tuple[int, ...]  # of an unused import's statement, and of the name in it


def describe(runtime: Location | None) -> str:
    return interpreters.chosen(runtime).name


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


class _NeedsNewer(MachineError):
    def __init__(self, what: str, needs: tuple[int, ...], python: Interpreter) -> None:
        super().__init__(
            f"The program uses {what} that came with Python {dotted(needs)}, and the newest here "
            f"is {python.name}, so it was not graded. Install Python {dotted(needs)} or later, "
            "and put it on PATH or name it with --python."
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
    from twentyone.run.languages.newer_python import in_older_syntax

    needs, sources = in_older_syntax(program.sources, python.version)
    if needs:
        _stage(python, program._replace(sources=sources), workshop, ())
        with contextlib.closing(_start(python, "serve", workshop)) as host:
            if _answer(host, workshop) == []:
                raise _NeedsNewer("syntax", needs, python)
    return problem


def _build_on(
    python: Interpreter,
    program: Program,
    workshop: Workshop,
    meanwhile: Callable[[], object] = lambda: None,
) -> Built | BuildFailure:
    lacks = _survey(python, program, workshop)
    _require_library(python, program, lacks)
    unused = [lack for lack in lacks if lack.kind == "unused"]
    _stage(python, program, workshop, unused)
    with contextlib.ExitStack() as cleanup:
        host = _start(python, "serve", workshop)
        cleanup.callback(host.close)
        meanwhile()
        frames = _answer(host, workshop)
        if frames is None:
            return TOO_LARGE
        if failure := build_failure(frames, program.files, program):
            return failure
        cleanup.pop_all()
    notes = [
        Note(
            code="unused-import",
            message=f"{program.files[lack.unit]}:{lack.line} imports {lack.name}, which the grader "
            "does not have. The program never uses it, so it was skipped. Delete that import.",
        )
        for lack in unused
    ]
    command = functools.partial(_command, python, "serve", workshop.folder)
    return Built(program.files, command, host, True, tuple(notes))


def _survey(python: Interpreter, program: Program, workshop: Workshop) -> list[Lack]:
    code = "\n".join(map(python_code, program.sources.values()))
    provided = {path.stem for path in workshop.language.provided}
    sure = ALWAYS_PRESENT | _own_modules(program)
    doubtful = [n for n in python_imports(code) - sure if provided.isdisjoint(n.split("."))]
    attributes = set(re.findall(r"\.(\w+)", code))
    if not doubtful and attributes.isdisjoint(name.rpartition(".")[2] for name in NEWER_NAMES):
        return []
    _stage(python, program, workshop, ())
    with contextlib.closing(_start(python, "survey", workshop)) as host:
        frames = _answer(host, workshop) or []
    return [
        Lack(kind.decode(), int(unit), int(line), read_text(name), tuple(map(int, position)))
        for kind, unit, line, name, *position in (frame.body.split(b" ") for frame in frames)
    ]


def _require_library(python: Interpreter, program: Program, lacks: Sequence[Lack]) -> None:
    for lack in lacks:
        source = program.sources[program.files[lack.unit]]
        guarded = re.search(r"\b(hasattr|version_info|AttributeError)\b", source)
        if lack.kind == "needed" or (lack.kind == "absent" and not guarded):
            for name in (lack.name, lack.name.rpartition(".")[0]):
                if NEWER_NAMES.get(name, ()) > python.version:
                    raise _NeedsNewer(f"a part of the library, {name},", NEWER_NAMES[name], python)


def _start(python: Interpreter, module: str, workshop: Workshop) -> Host:
    command = _command(python, module, workshop.folder, 0)
    return Host(command, workshop.folder, workshop.sandbox, workshop.limits)


def _answer(host: Host, workshop: Workshop) -> list[Frame] | None:
    """What a new host says before it is ready, or None if the sources are too much for it."""
    limits = workshop.limits._replace(cpu_seconds=workshop.limits.compile_seconds)
    frames = host.until_ready(host.watch(limits=limits))
    if frames in ("timeout", "memory-limit"):
        return None
    if isinstance(frames, str):
        raise host.failure("the Python host did not start")
    return frames


def _package(python: Interpreter) -> str:
    return "_twentyone" if python == interpreters.own() else "_twentyone_source"


def _command(python: Interpreter, module: str, folder: Path, start: int) -> Command:
    # Not -I, which would ignore PYTHONHASHSEED. The environment is ours, and the student's
    # folder joins the module path only once the host has its own imports.
    flags = ["-S", "-s", "-B", "-X", "utf8"]
    script = f"import sys; sys.path[0] = sys.argv[2]; from {_package(python)}.{module} import main"
    arguments = [TOKEN, str(folder / "code"), "fork" if has_terminals() else "once"]
    environment = {"PYTHONHASHSEED": str(start % 2**32), "MALLOC_ARENA_MAX": "1"}
    readable = [python.path, python.prefix / "lib", python.prefix / "lib64"]
    for variable in ("LD_LIBRARY_PATH", "DYLD_LIBRARY_PATH"):
        named = os.environ.get(variable, "").split(os.pathsep)
        if libraries := [Path(path).resolve() for path in named if os.path.isabs(path)]:
            environment[variable] = os.pathsep.join(map(str, libraries))
            readable += libraries
    argv = [str(python.path), *flags, "-c", f"{script}; main()", *arguments]
    return Command(argv, tuple(readable), environment, limit_address_space=True)


def _search_path(program: Program) -> tuple[list[PurePosixPath], list[PurePosixPath]]:
    """The folders that are searched before the library, and after it.

    An IDE adds the project's root, which may be any folder above the entry.
    """
    start_in = PurePosixPath(program.entry).parent
    reaches_up = any(not PurePosixPath(name).is_relative_to(start_in) for name in program.sources)
    above = list(start_in.parents)
    return ([start_in, *above], []) if reaches_up else ([start_in], above)


def _own_modules(program: Program) -> set[str]:
    """The dotted names under which the upload's files and packages can be imported."""
    first, last = _search_path(program)
    paths = [PurePosixPath(n[:-3]) for n in (*program.sources, *program.data) if n.endswith(".py")]
    names = set()
    for path in paths:
        for root in filter(path.is_relative_to, first + last):
            parts = path.relative_to(root).parts
            names |= {".".join(parts[: end + 1]) for end in range(len(parts))}
    return names


def _manifest(program: Program, language: Language, unused: Sequence[Lack]) -> dict[str, object]:
    own = _own_modules(program)
    entry = python_code(program.sources[program.entry])
    top = "\n".join(re.findall(r"(?m)^(?:import|from)\b.*", entry))
    imported = {name.partition(".")[0] for name in python_imports(top)}
    # One library module imports another, and then a student's file of that name would be it.
    shadows = not own.isdisjoint(sys.stdlib_module_names)
    first, last = _search_path(program)
    return {
        "sources": {name: program.sources[name] for name in program.files},
        "provided": {path.stem: path.read_text("utf-8-sig") for path in language.provided},
        "excused": [
            [lack.position for lack in unused if lack.unit == unit]
            for unit in range(len(program.files))
        ],
        "own": sorted(own),
        "preloaded": [] if shadows else sorted(imported & PRELOADED),
        "first": list(map(str, first)),
        "last": list(map(str, last)),
    }


@functools.cache
def _bytecode(path: Path) -> bytes:
    code = SourceFileLoader(path.stem, str(path)).get_code(path.stem)
    return importlib.util.MAGIC_NUMBER + bytes(12) + marshal.dumps(code)


def _stage(
    python: Interpreter, program: Program, workshop: Workshop, unused: Sequence[Lack]
) -> None:
    folder, package = workshop.folder, _package(python)
    for path in () if (folder / "code" / package).exists() else HOST.glob("*.py"):
        if python == interpreters.own():  # It can skip compiling the host.
            stage(folder, f"{package}/{path.stem}.pyc", _bytecode(path))
        else:
            stage(folder, f"{package}/{path.name}", path.read_bytes())
    stage(folder, "program", ascii(_manifest(program, workshop.language, unused)).encode())
