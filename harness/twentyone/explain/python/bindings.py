"""Where a Python file gives names their meaning, and what its classes and modules hold."""

import builtins
from importlib import import_module
from pathlib import PurePosixPath
from typing import NamedTuple

from tree_sitter import Node

from twentyone.explain.guess import Scene
from twentyone.explain.source import Source, enclosing, field
from twentyone.submission.syntax import text_of, within

FUNCTION = "function_definition"
# A student names the module, so only these are ever imported to list what they hold.
LISTED_MODULES = (
    *("random", "math", "sys", "time", "os", "string", "collections", "itertools", "functools"),
    *("datetime", "decimal", "fractions", "statistics", "enum", "dataclasses", "typing", "re"),
    *("json", "copy", "operator", "textwrap", "pathlib"),
)


class Binding(NamedTuple):
    name: str
    node: Node  # the statement or the parameter
    function: Node | None
    is_update: bool = False  # as in `n += 1`, which needs a value already


def bindings(source: Source) -> list[Binding]:
    found = []
    for node in source.find("identifier"):
        target, parent = node, node.parent
        while parent and (parent.type.endswith("_pattern") or parent.type == "pattern_list"):
            target, parent = parent, parent.parent
        if parent is None:
            continue
        name, kind = text_of(node), parent.type
        if kind in (FUNCTION, "class_definition") and target == parent.child_by_field_name("name"):
            found.append(Binding(name, parent, enclosing(parent, FUNCTION)))
        elif kind in ("assignment", "augmented_assignment", "for_statement", "for_in_clause"):
            if target == parent.child_by_field_name("left"):
                right = parent.child_by_field_name("right")
                reads = right is not None and name in map(text_of, within(right))
                is_update = reads or kind == "augmented_assignment"
                found.append(Binding(name, parent, enclosing(node, FUNCTION), is_update))
        elif kind.endswith("parameters") or kind == "as_pattern_target":
            found.append(Binding(name, node, enclosing(node, FUNCTION)))
        elif kind.endswith("_parameter") or kind == "named_expression":
            if target == parent.named_children[0]:
                found.append(Binding(name, node, enclosing(node, FUNCTION)))
        elif statement := enclosing(node, "import_statement", "import_from_statement"):
            is_renamed = kind == "dotted_name" and field(parent.parent or parent, "alias")
            if parent != statement.child_by_field_name("module_name") and not is_renamed:
                found.append(Binding(name, statement, enclosing(node, FUNCTION)))
    return [
        each._replace(function=None) if is_global(each.name, each.function) else each
        for each in found
    ]


def is_global(name: str, function: Node | None) -> bool:
    return function is not None and any(
        node.type == "global_statement" and name in map(text_of, node.named_children)
        for node in within(function)
    )


def module_name(source: Source) -> str:
    return PurePosixPath(source.name).stem


def definitions(source: Source, *types: str) -> list[str]:
    """Those at its top level."""
    return [field(node, "name") for node in source.root.named_children if node.type in types]


def members(scene: Scene, owner: str) -> list[str]:
    """Of a class or a module."""
    names = []
    for source in (*scene.provided, *scene.sources):
        if module_name(source) == owner:
            names += [each.name for each in bindings(source) if each.function is None]
        for node in source.find("class_definition"):
            if field(node, "name") == owner:
                inside = list(within(node))
                names += [field(each, "name") for each in inside if each.type == FUNCTION]
                names += [
                    field(each, "left").removeprefix("self.")
                    for each in inside
                    if each.type == "assignment"
                ]
    if not names and owner in LISTED_MODULES:
        return dir(import_module(owner))
    kind = getattr(builtins, owner, None)
    return names or (dir(kind) if isinstance(kind, type) else [])
