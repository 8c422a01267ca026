"""Finds which of a program's imports this Python lacks, and which of those it never uses.

It tries the library's modules, so it has a process of its own. It runs nothing of the student's.
Arguments: as for serve.py.
"""

from __future__ import annotations

import ast
import builtins
import dis
import importlib
import os
import sys
from types import CodeType

from .wire import frame, hexed, real_exit, send

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator
    from typing import Any

ALWAYS_DEFINED = {*vars(builtins), "exit", "quit", "help", "__file__", "__annotations__"}


def library(name: str) -> Any:
    try:
        return importlib.import_module(name)
    except BaseException:
        return None


def global_names(module: CodeType) -> tuple[set[str], set[str]]:
    """Those that the code binds, and those that it reads without having bound them."""
    bound: set[str] = set()
    read: set[str] = set()
    early: set[str] = set()
    waiting = [module]
    while waiting:
        code = waiting.pop()
        waiting += [constant for constant in code.co_consts if isinstance(constant, CodeType)]
        in_class: set[str] = set()
        for step in dis.get_instructions(code):
            if step.opname == "STORE_NAME" and code is not module:
                in_class.add(step.argval)
            elif step.opname in ("STORE_NAME", "STORE_GLOBAL"):
                bound.add(step.argval)
            elif step.opname in ("LOAD_NAME", "LOAD_GLOBAL") and step.argval not in in_class:
                read.add(step.argval)
            if step.opname == "LOAD_NAME" and code is module and step.argval not in bound:
                early.add(step.argval)
    return bound, (read - bound) | (early - ALWAYS_DEFINED - set_by_functions(module))


def set_by_functions(code: CodeType) -> set[str]:
    return {step.argval for step in dis.get_instructions(code) if step.opname == "STORE_GLOBAL"}


class File:
    def __init__(self, source: str, own: set[str], provided: set[str]) -> None:
        tree = ast.parse(source)
        self.own, self.provided = own, provided
        self.lacking: list[tuple[int, int, int, str, str]] = []  # where, what, and as which name
        self.starred: set[str] = set()
        self.borrowed: set[str] = set()  # what it may take from the student's other files
        self.modules: dict[str, str] = {}
        for index, node in enumerate(tree.body):
            if isinstance(node, ast.Import | ast.ImportFrom):
                tried = list(enumerate(node.names))
                node.names = [alias for at, alias in tried if self.works(index, at, node, alias)]
                if not node.names:
                    tree.body[index] = ast.copy_location(ast.Pass(), node)
        self.only_imports = all(
            isinstance(node, ast.Import | ast.ImportFrom | ast.Pass) for node in tree.body
        )
        self.attributes = {
            (self.modules[node.value.id], node.attr)
            for node in ast.walk(tree)
            if isinstance(node, ast.Attribute)
            and isinstance(node.value, ast.Name)
            and node.value.id in self.modules
        }
        self.borrowed |= {name for module, name in self.attributes if self.is_own(module)}
        self.bound, self.unbound = global_names(compile(tree, "", "exec", dont_inherit=True))

    def is_own(self, module: str) -> bool:
        return module in self.own or module.rpartition(".")[2] in self.provided

    def works(
        self, index: int, at: int, node: ast.Import | ast.ImportFrom, alias: ast.alias
    ) -> bool:
        if isinstance(node, ast.Import):
            wanted, name = alias.name, alias.asname or alias.name.partition(".")[0]
            self.modules[name] = wanted if alias.asname else name
            works = self.is_own(wanted) or library(wanted) is not None
        elif node.level or not node.module or self.is_own(node.module):
            self.borrowed.add(alias.name)
            return True
        else:
            wanted, name = f"{node.module}.{alias.name}", alias.asname or alias.name
            module = library(node.module)
            if name == "*":
                wanted, works = node.module, module is not None
                self.starred |= set(getattr(module, "__all__", dir(module)))
            else:
                found = module is not None and (hasattr(module, alias.name) or library(wanted))
                works = self.is_own(wanted) or bool(found)
        if not works:
            self.lacking.append((index, at, node.lineno, wanted, name))
        return works


def findings(files: list[File], provided_names: set[str]) -> Iterator[bytes]:
    defined = ALWAYS_DEFINED.union(provided_names, *[file.bound | file.starred for file in files])
    for unit, file in enumerate(files):
        used = set(file.unbound)
        for other in files:
            if other is not file:
                used |= other.borrowed | (other.unbound if "*" in other.borrowed else set())
        for index, at, line, wanted, name in file.lacking:
            # A file of nothing but imports has them for what they do.
            if file.only_imports or (used - defined if name == "*" else name in used):
                yield frame(f"Oneeded {unit} {line} {hexed(wanted)}")
            else:
                yield frame(f"Ounused {unit} {line} {hexed(wanted)} {index} {at}")
        for module, name in sorted(file.attributes):
            if module in sys.modules and not hasattr(sys.modules[module], name):
                yield frame(f"Oabsent {unit} 0 {hexed(f'{module}.{name}')}")


def main() -> None:
    with open(os.path.join(sys.argv[2], "program"), encoding="utf-8") as file:
        program = ast.literal_eval(file.read())
    own, provided = set(program["own"]), program["provided"]
    del sys.path[0]
    try:
        files = [File(source, own, set(provided)) for source in program["sources"].values()]
        names = [global_names(compile(source, "", "exec"))[0] for source in provided.values()]
        send(b"".join(findings(files, set().union(*names))))
    except (SyntaxError, ValueError, RecursionError, MemoryError):
        pass  # The build reports it.
    send(frame("K"))
    real_exit(0)
