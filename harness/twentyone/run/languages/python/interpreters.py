"""The Pythons of this machine: ours, the instructor's choice, and newer ones."""

import contextlib
import functools
import os
import re
import shutil
import sys
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

from twentyone.errors import MachineError
from twentyone.options import Location
from twentyone.run.processes import run_tool

Version = tuple[int, ...]

OLDEST = (3, 10)
ANSWER_SECONDS = 60
QUESTION = (
    "import sys; print(sys.base_prefix); print(getattr(sys, '_base_executable', sys.executable)); "
    "print(sys.implementation.name); print(*sys.version_info[:3])"
)


class Interpreter(NamedTuple):
    path: Path  # behind any virtual environment
    prefix: Path
    version: Version

    @property
    def name(self) -> str:
        return f"Python {dotted(self.version)}"


def dotted(version: Version) -> str:
    return ".".join(map(str, version))


def _base(prefix: str, executable: str, version: Version) -> Interpreter:
    usual = (Path(prefix, "bin", f"python{dotted(version[:2])}"), Path(prefix, "python.exe"))
    path = next((path for path in usual if path.exists()), Path(executable))
    return Interpreter(path.resolve(), Path(prefix).resolve(), version)


@functools.cache
def own() -> Interpreter:
    executable = getattr(sys, "_base_executable", sys.executable)
    return _base(sys.base_prefix, executable, sys.version_info[:3])


def _output(*command: str) -> str:
    answer = run_tool(command, ANSWER_SECONDS)
    try:
        return os.fsdecode(answer.output) if answer else ""
    except UnicodeDecodeError:  # Only on Windows, where a launcher may use the local code page.
        return answer.output.decode("mbcs", "replace") if answer else ""


@functools.cache
def _ask(path: str) -> Interpreter | None:
    try:
        said = _output(path, "-I", "-S", "-X", "utf8", "-c", QUESTION)
        prefix, executable, kind, version = said.splitlines()
        found = _base(prefix, executable, tuple(map(int, version.split())))
    except (OSError, ValueError):
        return None
    return found if kind == "cpython" else None


def chosen(runtime: Location | None) -> Interpreter:
    if not runtime:
        return own()
    remedy = f"Give the path of CPython {dotted(OLDEST)} or later, or leave the option out."
    path = shutil.which(os.path.expanduser(runtime))
    if path is None:
        raise MachineError(f"--python {os.fspath(runtime)}: there is no such program. {remedy}")
    found = _ask(os.path.abspath(path))
    if found is None or found.version < OLDEST:
        problem = f"it is {found.name}" if found else "it does not start as Python 3"
        raise MachineError(f"--python {os.fspath(runtime)}: {problem}. {remedy}")
    return found


def _installed() -> Iterator[tuple[int, Path]]:
    """Each with the minor version that its name claims."""
    home, setting = Path(os.path.expanduser("~")), os.environ.get
    # A relative folder may be a student's, and a version manager's shims are slow to ask.
    folders = [Path(folder) for folder in os.get_exec_path() if os.path.isabs(folder)]
    folders = [folder for folder in folders if folder.name != "shims"]
    data = Path(setting("XDG_DATA_HOME") or home / ".local" / "share")
    for collection in (
        Path(setting("PYENV_ROOT") or home / ".pyenv", "versions"),
        Path(setting("UV_PYTHON_INSTALL_DIR") or data / "uv" / "python"),
    ):
        folders += sorted(collection.glob("*/bin"))
    for folder in folders:
        with contextlib.suppress(OSError):
            for name in sorted(os.listdir(folder)):
                if found := re.fullmatch(r"python3\.(\d+)(\.exe)?", name):
                    yield int(found[1]), folder / name
    if os.name == "nt":  # The launcher also lists what uv installed.
        launcher = Path(setting("SYSTEMROOT", ""), "py.exe")
        for path in (launcher, *(folder / "py.exe" for folder in folders)):
            if path.is_file():
                listing = _output(str(path), "--list-paths")
                for minor, found_at in re.findall(r"3\.(\d+)\S*[ *]+(\w:\\.*\.exe)", listing):
                    yield int(minor), Path(found_at)
                break


def newest_after(current: Interpreter) -> Interpreter | None:
    candidates = [(own().version[1], own().path), *_installed()]
    for minor, path in sorted(candidates, key=lambda candidate: -candidate[0]):
        found = _ask(str(path)) if minor > current.version[1] else None
        if found and found.version[:2] > current.version[:2]:
            return found
    return None
