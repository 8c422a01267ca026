"""Python programs run on this interpreter, with its standard library and nothing else."""

import contextlib
import functools
import importlib.util
import marshal
import re
import sys
from collections.abc import Callable
from importlib.machinery import SourceFileLoader
from pathlib import Path, PurePosixPath
from types import CodeType

from twentyone.model import BuildFailure, Language, Program
from twentyone.options import Location
from twentyone.run.folders import stage
from twentyone.run.host import TOKEN, Command, Host
from twentyone.run.languages import Built, Workshop, build_failure
from twentyone.submission.source import python_imports

HOST = Path(__file__).parent.parent / "hosts" / "python"
START = "import sys; sys.path[0] = sys.argv[2]; from _twentyone.serve import main; main()"

# A program that stays within these leaves nothing behind in its interpreter but rebound module
# attributes, which the host checks for. Any other gets a new process for each run.
STATELESS_MODULES = {
    *("__future__", "collections", "dataclasses", "decimal", "enum", "fractions", "functools"),
    *("contextlib", "copy", "datetime", "numbers", "statistics", "textwrap"),
    *("itertools", "math", "operator", "random", "re", "string", "sys", "time", "typing"),
}
STATEFUL_NAMES = re.compile(
    r"\b(?:open|exec|eval|compile|[gs]etattr|delattr|globals|vars|breakpoint|[gs]etcontext)\s*\("
    r"|\b(?:DefaultContext|attrgetter|methodcaller|yield|reconfigure|detach|isatty)\b"
    r"|\.(?:buffer|_os|_inst)\b|__(?!(?:name|main|init|str|repr|future|author|version)__)\w+__"
)
STATEFUL_IN_SYS = re.compile(
    r"\b(?:path\w*|modules|argv|meta_path|set[a-z_]+|add\w+hook|_\w+frame)\b"
)


@functools.cache
def _interpreter() -> Path:
    """The interpreter behind any virtual environment."""
    version = f"python{sys.version_info.major}.{sys.version_info.minor}"
    for path in (Path(sys.base_prefix, "bin", version), Path(sys.base_prefix, "python.exe")):
        if path.exists():
            return path.resolve()
    return Path(getattr(sys, "_base_executable", sys.executable)).resolve()


@functools.cache
def _compiled(path: Path) -> CodeType:
    code = SourceFileLoader(path.stem, str(path)).get_code(path.stem)
    assert code is not None
    return code


def _command(folder: Path) -> Command:
    prefix = Path(sys.base_prefix).resolve()
    code = folder / "code"
    # Not -I, which would ignore PYTHONHASHSEED. The environment is ours, and the student's
    # folder joins the module path only once the host has its own imports.
    flags = ["-S", "-s", "-B", "-X", "utf8"]
    return Command(
        [str(_interpreter()), *flags, "-c", START, TOKEN, str(code)],
        (_interpreter(), prefix / "lib", prefix / "lib64"),
        {"PYTHONHASHSEED": "0", "MALLOC_ARENA_MAX": "1"},
        limit_address_space=True,
    )


def describe(runtime: Location | None) -> str:
    return f"Python {sys.version.split()[0]}"


def build(
    program: Program, workshop: Workshop, meanwhile: Callable[[], object]
) -> Built | BuildFailure:
    """The host compiles the sources, inside the sandbox."""
    reusable = _stage(program, workshop.language, workshop.folder)
    command, limits = _command(workshop.folder), workshop.limits
    with contextlib.ExitStack() as cleanup:
        host = Host(command, workshop.folder, workshop.sandbox, limits)
        cleanup.callback(host.close)
        meanwhile()
        limits = limits._replace(cpu_seconds=limits.compile_seconds)
        frames = host.until_ready(host.watch(limits=limits))
        if frames in ("timeout", "memory-limit"):
            return BuildFailure("it is too large or too deeply nested to compile", "", None)
        if isinstance(frames, str):
            raise host.failure("the Python host did not start")
        if failure := build_failure(frames, program.files, program):
            return failure
        cleanup.pop_all()
    return Built(program.files, lambda start: command, host, reusable)


def _stage(program: Program, language: Language, folder: Path) -> bool:
    files = program.files
    provided = {path.stem: _compiled(path) for path in language.provided}
    own = {part for name in files for part in PurePosixPath(name).with_suffix("").parts}
    library: set[str] = set()
    for name, text in program.sources.items():
        stage(folder, f"source/{name}", text.encode())
        for module in python_imports(text):
            parts = module.split(".")
            if provided.keys().isdisjoint(parts) and parts[0] in sys.stdlib_module_names:
                library |= {parts[0]} - own
    text = re.sub(r"(?m)^\s*#.*", "", "\n".join(program.sources.values()))
    reusable = (
        library <= STATELESS_MODULES
        and not STATEFUL_NAMES.search(text)
        and not ("sys" in library and STATEFUL_IN_SYS.search(text))
    )
    if "secrets" in library:
        library.add("random")
    header = importlib.util.MAGIC_NUMBER + bytes(12)
    for module_file in HOST.glob("*.py"):
        compiled = header + marshal.dumps(_compiled(module_file))
        stage(folder, f"_twentyone/{module_file.stem}.pyc", compiled)
    stage(folder, "program", marshal.dumps((files, sorted(library & STATELESS_MODULES), provided)))
    return reusable
