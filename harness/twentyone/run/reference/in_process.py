"""The two uses of the reference that need no transcript: its modules, and playing it by hand."""

import builtins
import functools
import os
import sys
from pathlib import Path
from types import CodeType, ModuleType
from typing import Any

from twentyone.model import Assignment


@functools.lru_cache(32)
def _compiled(source: bytes, path: Path) -> CodeType:
    return compile(source, str(path), "exec", dont_inherit=True)


def _host_module(draws: int) -> ModuleType:
    """What a provided generator imports. Each host has the same arithmetic for other draws."""
    state = draws

    def drew(limit: int, _: int) -> int:
        nonlocal state
        state = state * 48271 % (2**31 - 1)
        return state % limit

    host = ModuleType("twentyone_host")
    vars(host)["recorder"] = (lambda: drew) if draws else None
    return host


def reference_module(assignment: Assignment, language: str, name: str, draws: int = 0) -> Any:
    """A fresh copy of the reference or of a neighbour, as it is for `language`."""
    host = _host_module(draws)
    swaps = assignment.languages[language].reference_imports
    folder = assignment.reference.parent
    modules: dict[Path, ModuleType] = {}

    def execute(path: Path) -> ModuleType:
        if path not in modules:
            modules[path] = ModuleType(path.stem)
            vars(modules[path]).update(__builtins__=scope, __file__=str(path))
            exec(_compiled(path.read_bytes(), path), vars(modules[path]))
        return modules[path]

    def importing(name: str, importer: Any = None, *details: Any) -> Any:
        if name in swaps and importer["__file__"] != str(swaps[name]):
            return execute(swaps[name])
        if (folder / f"{name}.py").is_file():
            return execute(folder / f"{name}.py")
        return host if name == host.__name__ else __import__(name, importer, *details)

    scope = {**vars(builtins), "__import__": importing}
    return execute(swaps.get(name) or folder / f"{name}.py")


def play_reference(assignment: Assignment, language: str) -> None:
    """At the real keyboard. It takes this process over, as `python reference.py` would."""
    import ast

    from twentyone.run.hosts.python.reference import leaves_main_to_us, swap_imports

    path, python = assignment.reference, assignment.languages.get("python")
    beside = [path, *(python.provided if python else ())]
    sys.path[:0] = [str(file.parent) for file in beside]
    sys.argv, sys.dont_write_bytecode = [str(path)], True
    os.chdir(path.parent)
    swaps = assignment.languages[language].reference_imports
    swap_imports({name: str(file) for name, file in swaps.items()})
    tree = ast.parse(path.read_bytes(), path)
    script = sys.modules["__main__"] = ModuleType("__main__")
    script.__file__ = str(path)
    exec(compile(tree, path, "exec", dont_inherit=True), vars(script))
    if leaves_main_to_us(tree) and hasattr(script, "main"):
        script.main()
