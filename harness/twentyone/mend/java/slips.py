"""Edits for the slips that only Java invites."""

import re
from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from pathlib import Path

from twentyone.mend.code import Change, Code, Edit, Site, below, edit_of
from twentyone.mend.java.switches import NEW_STATEMENT
from twentyone.submission.syntax import line_of, text_of


def idle_increments(code: Code, costs: Mapping[int, float]) -> Iterator[Edit]:
    """`x = x++`, wherever it stands."""
    idle = {
        site.line: code.rewrite(site, {site.node: f"{found[1]}{found[2]};"})
        for site in code.sites
        if (found := re.fullmatch(r"([\w.]+)=\1(\+\+|--);", site.text))
    }
    if idle:
        line = min(idle, key=lambda line: costs.get(line, 9))
        advice = "`++` and `--` give the old value, so assigning their result undoes them."
        yield from edit_of(0, line, *idle.values(), also=idle, advice=advice)


def compared_texts(code: Code, costs: Mapping[int, float]) -> Iterator[Edit]:
    """`==` between strings, wherever it stands."""
    changes = {}
    for site in code.sites:
        parts = {}
        for node in (part for part in site.parts if part.type == "binary_expression"):
            left, operator, right = node.children[0], node.children[1].type, node.children[-1]
            kinds = {code.kind_of(side, code.kinds_at(site)) for side in (left, right)}
            if operator in ("==", "!=") and kinds == {"text"}:
                parts[node] = f"{'!' * (operator == '!=')}{text_of(left)}.equals({text_of(right)})"
        if parts:
            changes[site.line] = code.rewrite(site, parts)
    if changes:
        advice = (
            "`==` asks whether two strings are one object, and a typed one never is. "
            "Strings are compared with their method `equals`."
        )
        yield from edit_of(0, min(changes), *changes.values(), also=changes, advice=advice)


def made_anew(code: Code, costs: Mapping[int, float]) -> Iterator[Edit]:
    """An object that is made at each use, and should be made once."""
    uses: dict[str, dict[Site, Change | None]] = defaultdict(dict)
    for site in code.sites:
        for node in site.parts if site.statement.function else ():
            if node.type == "object_creation_expression" and text_of(node).endswith("()"):
                name = text_of(node.child_by_field_name("type"))
                if name.isidentifier():
                    uses[name][site] = code.rewrite(site, {node: f"Shared{name}.ONE"})
    for name, changes in uses.items():
        holder = f"\nclass Shared{name} {{ static final {name} ONE = new {name}(); }}\n"
        end, lines = len(code.data), [site.line for site in changes]
        added = Change(end, end, holder, ((end, NEW_STATEMENT, holder),))
        line = min(lines, key=lambda line: costs.get(line, 9))
        advice = f"Each new `{name}` starts from the beginning. Make one, and keep using it."
        yield from edit_of(1, line, added, *changes.values(), also=lines, advice=advice)


def library_classes(code: Code, provided: Sequence[Path]) -> Iterator[Edit]:
    """A class of the library in place of the like-named one that was handed out."""
    for name in (file.stem for file in provided):
        types = [
            node
            for node in below(code.root)
            if node.type == "type_identifier" and name.endswith(text_of(node))
        ]
        if types and all(text_of(node) != name for node in types):
            changes = [Change(node.start_byte, node.end_byte, name, None) for node in types]
            for made in (node.parent for node in types if node.parent):
                if arguments := made.child_by_field_name("arguments"):
                    changes.append(Change(arguments.start_byte, arguments.end_byte, "()", None))
            yield from edit_of(0, line_of(types[0]), *changes, also=map(line_of, types))
