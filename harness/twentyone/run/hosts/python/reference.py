"""What only the instructor's reference gets. `twentyone play` uses this too, without a host."""

from __future__ import annotations

import ast
import builtins
import os
import sys

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable, Mapping
    from types import CodeType
    from typing import Any


def with_reading(tree: ast.Module, reading: Mapping[str, str]) -> ast.Module:
    """The constants are set after each top-level statement, and so win however they are bound."""
    body: list[ast.stmt] = []
    for statement in tree.body:
        body.append(statement)
        if not _must_come_first(statement):
            for name, value in reading.items():
                setting = ast.Assign([ast.Name(name, ast.Store())], ast.Constant(value))
                body.append(ast.copy_location(setting, statement))
    return ast.fix_missing_locations(ast.Module(body, []))


def _must_come_first(statement: ast.stmt) -> bool:
    """A docstring, or an import from __future__."""
    if isinstance(statement, ast.Expr):
        return isinstance(statement.value, ast.Constant)
    return isinstance(statement, ast.ImportFrom) and statement.module == "__future__"


def leaves_main_to_us(tree: ast.Module) -> bool:
    """Whether nothing outside `main` refers to it."""
    outside = [statement for statement in tree.body if getattr(statement, "name", "") != "main"]
    return not any(
        isinstance(node, ast.Name) and node.id == "main" and isinstance(node.ctx, ast.Load)
        for statement in outside
        for node in ast.walk(statement)
    )


def swap_imports(swaps: Mapping[str, str]) -> None:
    """Importing one of these names gives the module in that file, except in that file itself."""
    usual = builtins.__import__
    codes: dict[str, CodeType] = {}
    modules: dict[str, Any] = {}
    for name, path in swaps.items():
        with open(path, "rb") as file:
            codes[name] = compile(file.read(), path, "exec", dont_inherit=True)

    def importing(name: str, globals: Any = None, *details: Any, **options: Any) -> Any:
        if name not in swaps or (globals or {}).get("__file__") == swaps[name]:
            return usual(name, globals, *details, **options)
        if name not in modules:
            modules[name] = sys.modules[f"{name}_swapped"] = type(sys)(f"{name}_swapped")
            modules[name].__file__ = swaps[name]
            exec(codes[name], vars(modules[name]))
        return modules[name]

    vars(builtins)["__import__"] = importing


def log_paths(log: str, copy: str, original: str, own: str, is_playing: Callable[[], bool]) -> None:
    """Write down each file and folder that a run looks at, since its answer follows from them.

    A path that starts from the private `copy` is given as it would be from the `original`.
    `own` is the folder that holds the copy and the host.
    """
    descriptor = os.open(log, os.O_WRONLY | os.O_APPEND | getattr(os, "O_BINARY", 0))
    write, absolute, real_stat = os.write, os.path.abspath, os.stat
    library = os.path.dirname(os.__file__) + os.sep

    def note(path: object) -> None:
        if not isinstance(path, str | bytes | os.PathLike) or not is_playing():
            return
        name = absolute(os.fsdecode(path))
        if name.startswith(library) and "-packages" not in name:
            return
        copied = name.startswith(own) or (copy != original and not os.path.isabs(path))
        if copied and os.path.splitdrive(name)[0] == os.path.splitdrive(copy)[0]:
            name = absolute(os.path.join(original, os.path.relpath(name, copy)))
        write(descriptor, b"%d%b\0" % (copied, os.fsencode(name)))

    def audit(event: str, arguments: tuple[object, ...]) -> None:
        if event in ("open", "os.listdir", "os.scandir", "sqlite3.connect"):
            note(arguments[0] or ".")

    def stat(path: Any, **options: Any) -> os.stat_result:
        note(path)
        return real_stat(path, **options)

    sys.addaudithook(audit)
    vars(os)["stat"] = staticmethod(stat)
