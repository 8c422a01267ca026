"""What only a newer Python has, for when there is none to ask."""

import re
from collections.abc import Mapping

from tree_sitter import Node

from twentyone.run.languages.python.interpreters import Version
from twentyone.submission.syntax import parse


class _Older:
    """One file, with each newer construct written in an older way.

    tree-sitter accepts some invalid programs, so it only finds the constructs. A real compiler
    then judges the result.
    """

    def __init__(self, text: str, current: Version) -> None:
        self.needs: Version = ()
        self._current = current
        self._source = text.encode()
        self._expressions: list[str] = []  # taken out of strings and type parameters
        root = parse(text, "python")
        # The parser may have stopped early, and what it did not reach must still compile.
        self.text = self._written(root) + self._between(root.end_byte, len(self._source))
        self.text += "".join(f"\nasync def _():\n ({each}\n)" for each in self._expressions)

    def _newer(self, *version: int) -> bool:
        if version > self._current[:2]:
            self.needs = max(self.needs, version)
        return version > self._current[:2]

    def _between(self, start: int, end: int) -> str:
        return self._source[start:end].decode("utf-8", "replace")

    def _written(self, node: Node) -> str:
        if node.type == "string" and not node.has_error and self._is_newer_string(node):
            for field in node.children:
                if expression := field.child_by_field_name("expression"):
                    self._expressions.append(self._written(expression))
            return '""'
        parent = node.parent.type if node.parent else ""
        declares = parent in ("function_definition", "class_definition")
        if node.type == "type_parameter" and declares and not node.has_error:
            if self._newer(3, 12):
                return ""
        elif node.type == "type_alias_statement" and not node.has_error:
            left, right = node.named_children[0], node.named_children[-1]
            named = re.fullmatch(r"\w+(\[.*\])?", self._between(*left.byte_range), re.DOTALL)
            if named and self._newer(3, 12):
                return f"_ = {self._written(right)}"
        elif parent == "except_clause":
            if node.type in ("except*", "*") and self._newer(3, 11):
                return node.type.replace("*", " ")
            if node.type == "," and self._newer(3, 14):
                return " and "
        at, pieces = node.start_byte if parent else 0, []
        for child in node.children:
            pieces += [self._between(at, child.start_byte), self._written(child)]
            at = child.end_byte
        written = "".join(pieces) + self._between(at, node.end_byte)
        bare_list = node.type == "except_clause" and any(c.type == "," for c in node.children)
        if bare_list and any(child.type == "as_pattern" for child in node.children):
            return self._between(*node.byte_range)  # No version allows `as` there.
        return written

    def _is_newer_string(self, node: Node) -> bool:
        opening = self._between(*node.children[0].byte_range).lower()
        prefix = opening.rstrip("'\"")
        quote = opening[len(prefix) :]
        fields = [child for child in node.children if child.type == "interpolation"]
        literal = "".join(
            self._between(*child.byte_range) for child in node.children[1:-1] if child not in fields
        )
        conversions = [field.child_by_field_name("type_conversion") for field in fields]
        if (
            "}" in literal.replace("}}", "")
            or (len(quote) == 1 and "\n" in literal.replace("\\\n", ""))
            or any(
                c and self._between(*c.byte_range) not in ("!r", "!s", "!a") for c in conversions
            )
        ):
            return False
        if prefix in ("t", "tr", "rt"):
            return self._newer(3, 14)
        inside = "".join(self._between(*field.byte_range) for field in fields)
        commented = any(child.type == "comment" for field in fields for child in field.children)
        freer = quote in inside or "\\" in inside or (len(quote) == 1 and "\n" in inside)
        return prefix in ("f", "fr", "rf") and (freer or commented) and self._newer(3, 12)


def in_older_syntax(sources: Mapping[str, str], current: Version) -> tuple[Version, dict[str, str]]:
    """The version that the syntax seems to need, if newer; and sources that do without it."""
    try:
        files = {name: _Older(text, current) for name, text in sources.items()}
    except RecursionError:
        return (), {}
    return max(file.needs for file in files.values()), {n: file.text for n, file in files.items()}
