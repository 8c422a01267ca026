"""The variables that a Java file declares, their types, and where each can be seen."""

from tree_sitter import Node

from twentyone.explain.source import Source, enclosing, field
from twentyone.submission.syntax import line_of

METHODS = ("method_declaration", "constructor_declaration")
PRIMITIVES = ["int", "double", "boolean", "float", "char", "long", "void"]


def declarations(source: Source) -> list[Node]:
    return source.find("variable_declarator", "formal_parameter", "enhanced_for_statement")


def type_of(declaration: Node) -> str:
    return field(declaration, "type") or field(declaration.parent or declaration, "type")


def visible(source: Source, line: int) -> list[Node]:
    """The declarations that hold on a line, the nearest last."""

    def holds(node: Node) -> bool:
        if node.parent and node.parent.type == "field_declaration":
            return True
        scope = enclosing(node, "block", "switch_block", "for_statement", *METHODS)
        return scope is not None and line_of(node) <= line <= scope.end_point[0] + 1

    return list(filter(holds, declarations(source)))


def default_of(kind: str) -> str:
    return {"boolean": "false", "String": '""'}.get(kind, "0" if kind in PRIMITIVES else "null")
