"""What Java's compiler will allow where, so that few edits fail to compile."""

from collections.abc import Iterator
from typing import NamedTuple

from tree_sitter import Node

from twentyone.mend.code import Kind, below
from twentyone.submission.syntax import text_of

LOOPS = ("while_statement", "do_statement", "for_statement", "enhanced_for_statement")
JUMPS = ("break_statement", "continue_statement", "return_statement")
TYPES: dict[str, Kind] = {
    **dict.fromkeys(("int", "Integer"), "whole"),
    **dict.fromkeys(("double", "Double", "float", "long"), "fraction"),  # None fits in an int.
    **dict.fromkeys(("boolean", "Boolean"), "flag"),
    "String": "text",
}
DECLARATIONS = ("field_declaration", "local_variable_declaration", "formal_parameter")


class Variable(NamedTuple):
    name: str
    type: str
    scope: range  # of offsets
    is_final: bool
    owner: str  # the class of which it is an instance field, if it is one
    is_private: bool
    unassigned_at: int | None  # where a value could be added to its declaration


def modifiers_of(node: Node) -> list[str]:
    return " ".join(text_of(c) for c in node.children if c.type == "modifiers").split()


def variables_of(root: Node) -> Iterator[Variable]:
    for node in below(root):
        if node.type not in DECLARATIONS or (holder := node.parent) is None:
            continue
        if holder.type == "formal_parameters":
            holder = holder.parent or holder
        modifiers, is_field = modifiers_of(node), node.type == "field_declaration"
        scope = range(holder.start_byte if is_field else node.end_byte, holder.end_byte)
        owner = holder.parent if is_field and "static" not in modifiers else None
        for declarator in node.children_by_field_name("declarator") or [node]:
            is_unassigned = node.type == "local_variable_declaration" and "final" not in modifiers
            is_unassigned &= declarator.child_by_field_name("value") is None
            yield Variable(
                text_of(declarator.child_by_field_name("name")),
                text_of(node.child_by_field_name("type"))
                + text_of(declarator.child_by_field_name("dimensions")),
                scope,
                "final" in modifiers,
                text_of(owner.child_by_field_name("name")) if owner else "",
                "private" in modifiers,
                declarator.end_byte if is_unassigned else None,
            )


def zero_of(type_name: str) -> str:
    if type_name in ("int", "long", "double", "float", "char", "short", "byte"):
        return "0"
    return "false" if type_name == "boolean" else "null"


def completes(node: Node) -> bool:
    """Whether a statement that follows this one counts as reachable."""
    parts = [part for part in node.named_children if not part.type.endswith(("comment", "label"))]
    if node.type in (*JUMPS, "throw_statement"):
        return False
    if node.type in ("block", "switch_block_statement_group", "catch_clause"):
        return not parts or completes(parts[-1])
    if node.type == "if_statement":
        branches = [node.child_by_field_name(role) for role in ("consequence", "alternative")]
        return any(branch is None or completes(branch) for branch in branches)
    if node.type.startswith("try"):
        return any(completes(part) for part in parts if part.type in ("block", "catch_clause"))
    if node.type == "labeled_statement":
        leaving = f"break {text_of(parts[0])};"
        return completes(parts[-1]) or any(text_of(part) == leaving for part in below(node))
    if node.type in LOOPS[:3]:
        is_endless = text_of(node.child_by_field_name("condition")).strip("( )") in ("true", "")
        return not is_endless or _is_broken_out_of(node)
    if node.type == "switch_expression" and (groups := parts[-1].named_children):
        has_default = any(text_of(part).startswith("default") for part in groups)
        return not has_default or _is_broken_out_of(node) or completes(groups[-1])
    return True


def _is_broken_out_of(node: Node) -> bool:
    return any(
        _is_broken_out_of(part) or (part.type == "break_statement" and not part.named_children)
        for part in node.named_children
        if part.type not in (*LOOPS, "switch_expression")
    )
