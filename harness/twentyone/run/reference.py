"""Runs the instructor's reference in this process. It is trusted, and never enters a sandbox."""

import builtins
import functools
from collections.abc import Mapping
from pathlib import Path
from types import CodeType, ModuleType
from typing import Any

from twentyone.errors import InputError
from twentyone.model import Assignment, Ending, Inputs, Run, Turn
from twentyone.run.other_draws import other_draws


class _OutOfInputs(BaseException):
    pass


@functools.cache
def _compiled(path: Path, text: bytes) -> CodeType:  # Loading an assignment may rewrite the file.
    return compile(text, str(path), "exec", dont_inherit=True)


def reference_module(
    assignment: Assignment, language: str, name: str, draws: int = 0, **console: Any
) -> Any:
    """A fresh copy of the reference or of a neighbour, as it is for `language`."""
    stream = other_draws(draws)
    host = ModuleType("twentyone_host")
    vars(host)["recorder"] = (lambda: lambda limit, _: next(stream) % limit) if draws else None
    replaced = assignment.languages[language].reference_imports
    files = _neighbours(assignment.reference.parent)
    modules: dict[Path, ModuleType] = {}

    def execute(path: Path) -> ModuleType:
        if path not in modules:
            modules[path] = ModuleType(path.stem)
            vars(modules[path]).update(__builtins__=scope, __file__=str(path))
            exec(_compiled(path, path.read_bytes()), vars(modules[path]))
        return modules[path]

    def importing(name: str, importer: Any = None, *details: Any) -> Any:
        if name in replaced and importer["__file__"] != str(replaced[name]):
            return execute(replaced[name])
        if name in files:
            return execute(files[name])
        return host if name == host.__name__ else __import__(name, importer, *details)

    scope = {**vars(builtins), **console, "__import__": importing}
    return execute(replaced.get(name) or files[name])


@functools.cache
def _neighbours(folder: Path) -> dict[str, Path]:
    return {path.stem: path for path in folder.glob("*.py")}


def run_reference(
    assignment: Assignment,
    language: str,
    inputs: Inputs,
    draws: int = 0,
    reading: Mapping[str, str] | None = None,
) -> Run:
    turns: list[Turn] = []
    printed: list[str] = []

    def write(*values: object, sep: str = " ", end: str = "\n", **options: Any) -> None:
        printed.append(sep.join(map(str, values)) + end)

    def read(prompt: object = "") -> str:
        printed.append(str(prompt))
        if len(turns) == len(inputs):
            raise _OutOfInputs
        turns.append(Turn("".join(printed)))
        printed.clear()
        return inputs[len(turns) - 1]

    ending: Ending = "exit"
    try:
        module = reference_module(
            assignment, language, assignment.reference.stem, draws, print=write, input=read
        )
        vars(module).update(reading or {})
        module.main()
    except _OutOfInputs:
        ending = "waiting"
    except SystemExit:
        pass
    except Exception as error:
        import traceback

        file = str(assignment.reference)
        lines = [f.lineno for f in traceback.extract_tb(error.__traceback__) if f.filename == file]
        raise InputError.at(
            file,
            lines[-1] if lines else getattr(error, "lineno", None),
            f"the reference failed on the inputs [{' '.join(inputs)}] with {error!r}",
            "It must define main(), use print() and input(), and cope with every case",
        ) from error
    return Run(inputs, (*turns, Turn("".join(printed))), ending, draws=draws)


def play_reference(assignment: Assignment, language: str) -> None:
    """At the real keyboard."""
    reference_module(assignment, language, assignment.reference.stem).main()
