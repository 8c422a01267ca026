"""Whether a program is self-contained: its runs can leave nothing behind, and so share a process.

Such a program has only the objects that it makes, and a few that it cannot change. It sets no
attribute, and every built-in, import and attribute that it names is listed here. It has no class
and no generator, so no code of its own runs after its end. Any other program is only slower.
"""

from __future__ import annotations

import builtins
import sys

from .compiler import ast

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

_FUNCTIONS = """abs all any bin bool chr dict divmod enumerate exit filter float format frozenset
    hex input int isinstance iter len list map max min next oct ord pow print quit range repr
    reversed round set sorted str sum tuple zip __name__"""
ERRORS = {
    name
    for name, each in vars(builtins).items()
    if isinstance(each, type) and issubclass(each, BaseException)
}
# `help` is installed later.
OTHER_BUILT_INS = {*vars(builtins), "help"} - {*_FUNCTIONS.split(), *ERRORS}
METHODS = {name for kind in (str, int, float, list, tuple, dict, set) for name in dir(kind)}
# By module, all that may be taken from it. Many programs import random and never use it.
LIBRARY = {
    "sys": {"exit"},
    "time": {"sleep"},
    "math": {"*", "ceil", "floor", "trunc", "fabs", "pow", "sqrt", "log", "exp", "pi", "e"},
    "random": set(),
}
HOOKS = "twentyone_host"
LASTING = (ast.ClassDef, ast.Yield, ast.YieldFrom, ast.AsyncFunctionDef, ast.MatchClass)


def nodes_of(source: str) -> list[Any]:
    nodes: list[Any] = [compile(source, "", "exec", ast.PyCF_ONLY_AST, dont_inherit=True)]
    for node in nodes:
        for field in node._fields:
            value = getattr(node, field, None)
            if type(value) is list:
                nodes += [child for child in value if isinstance(child, ast.AST)]
            elif isinstance(value, ast.AST) and value._fields:
                nodes.append(value)
    return nodes


def is_harmless(name: str) -> bool:
    """Of a variable. One that hides a built-in may, on another path, be that built-in."""
    return name not in OTHER_BUILT_INS and (name == "__name__" or not name.startswith("__"))


class Allowance:
    def __init__(self, provided: set[str], defined: set[str]) -> None:
        """`defined` names the classes and functions of the `provided` modules."""
        self.provided = provided
        self.attributes = {name for name in provided | defined | METHODS if name[0] != "_"}

    def covers(self, source: str) -> bool:
        try:
            nodes = nodes_of(source)
        except (RecursionError, MemoryError):
            return False
        imported = [alias for node in nodes if type(node) is ast.Import for alias in node.names]
        others = [alias for alias in imported if not self.is_provided(alias.name)]
        if any(alias.name not in LIBRARY for alias in others):
            return False
        modules = {alias.asname or alias.name: LIBRARY[alias.name] for alias in others}
        # Imported as `__builtins__`, a module would put all its names in reach.
        if not all(map(is_harmless, modules)):
            return False
        # A module may stand only before a dot, so that it is never passed on under another name.
        before_dots = {node.value for node in nodes if type(node) is ast.Attribute}
        for node in nodes:
            kind = type(node)
            if kind is ast.Name:
                is_allowed = node in before_dots if node.id in modules else True
                is_allowed &= is_harmless(node.id)
            elif kind is ast.Attribute:
                allowed = modules.get(getattr(node.value, "id", ""), self.attributes)
                is_allowed = type(node.ctx) is ast.Load and node.attr in allowed
            elif kind is ast.ImportFrom:
                is_allowed = self.may_take(node)
            else:
                is_allowed = kind not in LASTING
            if not is_allowed:
                return False
        return True

    def is_provided(self, module: str) -> bool:
        """Under any qualifier, as imports.py has it."""
        return module.rpartition(".")[2] in self.provided

    def may_take(self, node: Any) -> bool:
        names = [alias.name for alias in node.names]
        if self.is_provided(node.module or ""):
            return set(names) <= {"*", *self.attributes}
        if len(names) == 1 and names[0] in self.provided:
            return True
        return not node.level and set(names) <= LIBRARY.get(node.module, set())


def allowance(manifest: dict[str, Any]) -> Allowance | None:
    """None if no source could make this upload self-contained."""
    shadows = not sys.stdlib_module_names.isdisjoint(manifest["own"])
    if shadows or len(manifest["sources"]) > 1 or any(manifest["excused"]):
        return None
    defined = set()
    for node in (node for source in manifest["provided"].values() for node in nodes_of(source)):
        kind = type(node)
        if kind in (ast.FunctionDef, ast.ClassDef):
            defined.add(node.name)
        elif (
            kind in (ast.Import, *LASTING)
            or (kind is ast.ImportFrom and node.module != HOOKS)
            or (kind is ast.Name and not is_harmless(node.id))
        ):
            return None
    return None if "__del__" in defined else Allowance(set(manifest["provided"]), defined)
