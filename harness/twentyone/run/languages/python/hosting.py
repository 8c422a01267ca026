"""Stages a program for the host in hosts/python, and starts that host."""

import functools
import importlib.util
import marshal
import os
import sys
from collections.abc import Sequence
from importlib.machinery import SourceFileLoader
from pathlib import Path, PurePosixPath

from twentyone.model import Program
from twentyone.run.channel import has_terminals
from twentyone.run.folders import stage
from twentyone.run.frames import Frame
from twentyone.run.host import TOKEN, Command, Host
from twentyone.run.languages import Version, Workshop
from twentyone.run.languages.python import interpreters
from twentyone.run.languages.python.interpreters import Interpreter
from twentyone.submission.syntax import outline

HOST = Path(__file__).parents[2] / "hosts" / "python"

# Importing one of these prints nothing and keeps hold of no stream, so the host does it once for
# all runs. Any other is imported by each run, which is only slower.
PRELOADED = {
    *("__future__", "abc", "argparse", "ast", "asyncio", "collections", "contextlib", "copy"),
    *("csv", "dataclasses", "datetime", "decimal", "enum", "fractions", "functools", "getpass"),
    *("hmac", "importlib", "itertools", "json", "logging", "math", "numbers", "operator", "os"),
    *("pathlib", "platform", "random", "re", "secrets", "shutil", "statistics", "string"),
    *("subprocess", "sys", "textwrap", "time", "tkinter", "turtle", "typing", "unittest", "uuid"),
}

Excused = tuple[int, int, int]  # an imported name that may be missing: its unit, line and column


def start_host(
    python: Interpreter,
    module: str,
    program: Program,
    workshop: Workshop,
    excused: Sequence[Excused] = (),
) -> Host:
    """`module` is "serve" or "survey"."""
    folder, package = workshop.folder, _package(python)
    for path in () if (folder / "code" / package).exists() else HOST.glob("*.py"):
        if python == interpreters.own():  # It can skip compiling the host.
            stage(folder, f"{package}/{path.stem}.pyc", _bytecode(path))
        else:
            stage(folder, f"{package}/{path.name}", path.read_bytes())
    stage(folder, "program", ascii(_manifest(program, workshop, excused)).encode())
    return workshop.start(command(python, module, workshop, 0))


def stage_version(edited: Program, number: int, workshop: Workshop) -> Version:
    """The host compiles it at its first run. If that fails, each run ends with no output."""
    stage(workshop.folder, f"program{number}", edited.sources[edited.entry].encode())
    return Version(number, True)


def first_words(host: Host, workshop: Workshop) -> list[Frame] | None:
    """What a new host says before it is ready, or None if the sources are too much for it."""
    limits = workshop.limits._replace(cpu_seconds=workshop.limits.compile_seconds)
    frames = host.until_ready(host.watch(limits=limits))
    if frames in ("timeout", "memory-limit"):
        return None
    if isinstance(frames, str):
        raise host.failure("the Python host did not start")
    return frames


def command(python: Interpreter, module: str, workshop: Workshop, start: int) -> Command:
    # Not -I, which would ignore PYTHONHASHSEED. The environment is ours, and the student's
    # folder joins the module path only once the host has its own imports.
    flags = ["-S", "-s", "-B", "-X", "utf8"]
    script = f"import sys; sys.path[0] = sys.argv[2]; from {_package(python)}.{module} import main"
    way = "fork" if has_terminals() else "once" if start else "in-place"
    arguments = [TOKEN, str(workshop.folder / "code"), way]
    environment = {"PYTHONHASHSEED": str(start % 2**32), "MALLOC_ARENA_MAX": "1"}
    environment["LD_BIND_NOW"] = "1"  # Or each run would look up the same C functions again.
    readable = [python.path, python.prefix / "lib", python.prefix / "lib64"]
    for variable in ("LD_LIBRARY_PATH", "DYLD_LIBRARY_PATH"):
        named = os.environ.get(variable, "").split(os.pathsep)
        if libraries := [Path(path).resolve() for path in named if os.path.isabs(path)]:
            environment[variable] = os.pathsep.join(map(str, libraries))
            readable += libraries
    argv = [str(python.path), *flags, "-c", f"{script}; main()", *arguments]
    return Command(argv, tuple(readable), environment, limit_address_space=not workshop.trust)


def own_modules(program: Program) -> set[str]:
    """The dotted names under which the upload's files and packages can be imported."""
    first, last = _search_path(program)
    paths = [PurePosixPath(n[:-3]) for n in (*program.sources, *program.data) if n.endswith(".py")]
    names = set()
    for path in paths:
        for root in filter(path.is_relative_to, first + last):
            parts = path.relative_to(root).parts
            names |= {".".join(parts[: end + 1]) for end in range(len(parts))}
    return names


def _search_path(program: Program) -> tuple[list[PurePosixPath], list[PurePosixPath]]:
    """The folders that are searched before the library, and after it.

    An IDE adds the project's root, which may be any folder above the entry.
    """
    start_in = PurePosixPath(program.entry).parent
    reaches_up = any(not PurePosixPath(name).is_relative_to(start_in) for name in program.sources)
    above = list(start_in.parents)
    return ([start_in, *above], []) if reaches_up else ([start_in], above)


def _entrys_package(program: Program) -> str | None:
    """An entry with a relative import is one that `python -m` starts, as part of its package."""
    imports = outline(program.sources[program.entry], "python").imports
    depth = max((len(name) - len(name.lstrip(".")) for name in imports), default=0)
    folders, paths = PurePosixPath(program.entry).parent.parts, {*program.sources, *program.data}
    while 0 < depth < len(folders) and "/".join([*folders[:-depth], "__init__.py"]) in paths:
        depth += 1
    return ".".join(folders[-depth:]) if 0 < depth <= len(folders) else None


def _manifest(
    program: Program, workshop: Workshop, excused: Sequence[Excused]
) -> dict[str, object]:
    own = own_modules(program)
    entry = outline(program.sources[program.entry], "python")
    imports = entry.sure_imports
    if not has_terminals():  # There, a run that loads a compiled module costs a new host.
        imports = {n for text in program.sources.values() for n in outline(text, "python").imports}
    imported = {name.partition(".")[0] for name in imports}
    # One library module imports another, and then a student's file of that name would be it.
    shadows = not own.isdisjoint(sys.stdlib_module_names)
    first, last = _search_path(program)
    return {
        "sources": {name: program.sources[name] for name in program.files},
        "provided": {path.stem: path.read_text("utf-8-sig") for path in workshop.language.provided},
        "excused": [
            [(line, column) for unit, line, column in excused if unit == each]
            for each in range(len(program.files))
        ],
        "own": sorted(own),
        "random_seed": workshop.language.random_seed,
        "package": _entrys_package(program),
        "preloaded": [] if shadows else sorted(imported & PRELOADED),
        "first": list(map(str, first)),
        "last": list(map(str, last)),
        "is_edit": workshop.is_edit,
        "trust": workshop.trust._asdict() if workshop.trust else None,
    }


def _package(python: Interpreter) -> str:
    return "_twentyone" if python == interpreters.own() else "_twentyone_source"


@functools.cache
def _bytecode(path: Path) -> bytes:
    code = SourceFileLoader(path.stem, str(path)).get_code(path.stem)
    return importlib.util.MAGIC_NUMBER + bytes(12) + marshal.dumps(code)
