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

from .compiler import SCOPES
from .wire import frame, hexed, real_exit, send

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator
    from typing import Any

CATCHING = ("ImportError", "ModuleNotFoundError")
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


class Lack:
    def __init__(self, alias: ast.alias, wanted: str, name: str, at_top: bool) -> None:
        self.name, self.at_top = name, at_top  # the name that it would have had
        self.fields = f"{alias.lineno} {alias.col_offset} {hexed(wanted)}"


class File:
    def __init__(self, source: str, own: set[str], provided: set[str]) -> None:
        tree = ast.parse(source)
        self.own, self.provided = own, provided
        self.lacking: list[Lack] = []
        self.starred: set[str] = set()
        self.borrowed: set[str] = set()  # what it may take from the student's other files
        self.modules: dict[str, str] = {}
        blocks: list[Any] = [tree]
        for block in blocks:
            for index, node in enumerate(block.body):
                if isinstance(node, ast.Import | ast.ImportFrom):
                    node.names = [a for a in node.names if self.works(node, a, block is tree)]
                    if not node.names:
                        block.body[index] = ast.copy_location(ast.Pass(), node)
                # A function may import only to see whether that fails.
                elif isinstance(node, SCOPES) and not any(word in source for word in CATCHING):
                    blocks.append(node)
        self.only_imports = all(
            isinstance(node, ast.Import | ast.ImportFrom | ast.Pass) for node in tree.body
        )
        self.names = {node.id for node in ast.walk(tree) if isinstance(node, ast.Name)}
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

    def works(self, node: ast.Import | ast.ImportFrom, alias: ast.alias, at_top: bool) -> bool:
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
            self.lacking.append(Lack(alias, wanted, name, at_top))
        return works


def findings(files: list[File], provided_names: set[str]) -> Iterator[bytes]:
    defined = ALWAYS_DEFINED.union(provided_names, *[file.bound | file.starred for file in files])
    for unit, file in enumerate(files):
        used = set(file.unbound)
        for other in files:
            if other is not file:
                used |= other.borrowed | (other.unbound if "*" in other.borrowed else set())
        for lack in file.lacking:
            is_used = used - defined if lack.name == "*" else lack.name in used
            if not lack.at_top:  # It may never be reached, so it is never surely needed.
                is_used = is_used or lack.name in file.names
            # A file of nothing but imports has them for what they do.
            if not is_used and not file.only_imports:
                yield frame(f"Ounused {unit} {lack.fields}")
            elif lack.at_top:
                yield frame(f"Oneeded {unit} {lack.fields}")
        for module, name in sorted(file.attributes):
            if module in sys.modules and not hasattr(sys.modules[module], name):
                yield frame(f"Oabsent {unit} 0 0 {hexed(f'{module}.{name}')}")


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
