"""Reads source as a list of statements, without what a disguise can change for free.

Comments, layout, brackets, imports and modifiers go. So does padding that cannot matter: variables
and functions that nothing uses, and `if False`. A few spellings of one thing, such as `n++` and
`n = n + 1`, become one.
"""

import re
from collections import defaultdict
from collections.abc import Mapping
from typing import NamedTuple

from tree_sitter import Node

from twentyone.submission.syntax import parse, text_of

NAME, TEXT = "$", '"'  # begin the token of a name that the author chose, and of a string
MOST_CHARACTERS = 200_000  # of one program. What follows them is not compared.
LONGEST_STATEMENT = 60  # tokens. A longer one, such as a table, counts as several.
FEWEST_IN_USE = 20  # statements. With fewer, the author just forgot to call the main function.

_FUNCTIONS = {"function_definition", "method_declaration", "constructor_declaration"}
_CLASSES = {"class_definition", "class_declaration", "enum_declaration", "record_declaration"}
_COMMENTS = {"comment", "line_comment", "block_comment"}
_STRINGS = {"string", "string_literal", "character_literal", "concatenated_string"}
_ASSIGNMENTS = {"assignment", "augmented_assignment", "assignment_expression"}
_COMPARISONS = {"comparison_operator", "binary_expression"}
_STATEMENT_ENDINGS = ("_statement", "_declaration", "_definition", "_clause", "switch_label")
_IGNORED = {
    *("import_statement", "import_from_statement", "import_declaration", "package_declaration"),
    *("pass_statement", "global_statement", "assert_statement", "line_continuation", "ellipsis"),
    *("modifiers", "throws", "type", "->", "(", ")", "{", "}", "]", ";", ",", ":", "."),
}
_SETS = {"=", "+=", "-=", "*=", "/=", "//=", "%="}
_TYPES = {"int", "long", "short", "byte", "double", "float", "boolean", "char", "String", "var"}
_MIRRORED = {">": "<", ">=": "<="}
_NEVER = re.compile(rb"[(\s]*(?:[Ff]alse|0)[)\s]*")


class Statement(NamedTuple):
    """A simple statement, or the head of a compound one."""

    tokens: tuple[str, ...]
    file: str
    first: int  # line
    last: int
    scope: int  # the same within one function, and within the rest of one file


class Reading(NamedTuple):
    statements: list[Statement]
    comments: list[str]


def read(sources: Mapping[str, str], language: str) -> Reading:
    reader = _Reader()
    room = MOST_CHARACTERS
    for file, text in sources.items():
        reader.read(file, parse(text[:room], language))
        room = max(room - len(text), 0)
    return Reading(reader.live_statements(), reader.comments)


class _Reader:
    def __init__(self) -> None:
        self.comments: list[str] = []
        self._statements: list[Statement] = []
        self._declared: set[str] = set()  # functions, classes and fields
        self._members: set[str] = set()  # tokens that are a library's unless they are declared
        self._functions: dict[int, str] = {}  # by scope, those that run only if they are named
        self._tokens: list[str] = []
        self._file = ""
        self._first = self._last = self._scope = self._scopes = 0

    def read(self, file: str, root: Node) -> None:
        self._file = file
        self._scope = self._scopes = self._scopes + 1
        # No recursion: a program may nest deeper than Python does. A string here is a token, and
        # a number is the end of a statement, with the scope to go on in.
        pending: list[Node | str | int] = [self._scope, root]
        while pending:
            item = pending.pop()
            if isinstance(item, int):
                self._end_statement()
                self._scope = item
            elif isinstance(item, str):
                self._join(item)
            elif item.type not in _IGNORED:
                pending += reversed(self._visit(item))

    def _visit(self, node: Node) -> list[Node | str | int]:
        """Take in a leaf, or return what is to be read in this node's place."""
        kind = node.type
        if kind == "identifier":
            self._add(NAME + text_of(node), node)
        elif kind in _COMMENTS:
            self.comments.append(text_of(node))
        elif kind in _STRINGS:
            return self._string(node)
        elif kind == "elif":
            return ["else", "if"]
        elif not node.child_count:
            if not node.is_missing and node.end_byte > node.start_byte:
                self._add(text_of(node), node)
                if kind == "type_identifier":
                    self._members.add(self._tokens[-1])
        elif kind.endswith(_STATEMENT_ENDINGS):
            return self._statement(node)
        else:
            return self._expression(node)
        return []

    def _statement(self, node: Node) -> list[Node | str | int]:
        kind, children, outer = node.type, node.children, self._scope
        if self._tokens != ["else"] or kind != "if_statement":  # `else if` is one head.
            self._end_statement()
        if kind == "expression_statement" and children[0].type == "string":
            self.comments.append(text_of(node))
            return []
        if kind in ("if_statement", "while_statement"):
            condition = node.child_by_field_name("condition")
            is_never = condition and _NEVER.fullmatch(condition.text or b"")
            if is_never and not node.child_by_field_name("alternative"):
                return []
        if kind in _FUNCTIONS or kind in _CLASSES:
            self._declared.add(name := text_of(node.child_by_field_name("name")))
            self._scope = self._scopes = self._scopes + 1
            if kind in _FUNCTIONS and name != "main" and not name.startswith("__"):
                self._functions[self._scope] = NAME + name
        return [*children, outer]

    def _expression(self, node: Node) -> list[Node | str | int]:
        kind, children = node.type, node.children
        if kind in ("call", "method_invocation", "attribute", "keyword_argument"):
            field = {"call": "function", "attribute": "attribute"}.get(kind, "name")
            member = node.child_by_field_name(field)
            if member and member.type == "identifier":
                self._members.add(name := text_of(member))
                owner = node.child_by_field_name("object")
                is_print = owner and owner.type == "field_access" and owner.text == b"System.out"
                if kind != "keyword_argument" or name in ("end", "sep"):
                    self._place(member)
                    start = children.index(member)
                    return [*([] if is_print else children[:start]), name, *children[start + 1 :]]
        elif kind == "update_expression":
            step = "+=" if any(child.type == "++" for child in children) else "-="
            return [*node.named_children, step, "1"]
        elif kind in _ASSIGNMENTS and len(children) == 3:
            left, sign, right = children
            if left.type == "attribute":
                self._declared.add(text_of(left.child_by_field_name("attribute")))
            is_sum = right.type in ("binary_operator", "binary_expression")
            if is_sum and sign.type == "=" and right.children[0].text == left.text:
                return [left, f"{right.children[1].type}=", *right.children[2:]]
        elif kind in _COMPARISONS and len(children) == 3:
            left, sign, right = children
            if sign.type in _MIRRORED:
                return [right, _MIRRORED[sign.type], left]
            if sign.type in ("==", "!=") and right.type == "identifier" != left.type:
                return [right, sign, left]
        return list(children)

    def _string(self, node: Node) -> list[Node | str | int]:
        self._place(node)
        if node.type.endswith("_literal"):
            words, inside = text_of(node)[1:-1], []
        else:
            strings = [node] if node.type == "string" else node.children
            parts = [part for string in strings for part in string.children[1:-1]]
            words = "".join("{}" if p.type == "interpolation" else text_of(p) for p in parts)
            inside = [part for part in parts if part.type == "interpolation"]
        words = re.sub(r"""\\(['"])""", r"\1", words).replace("\n", "\\n")
        return [TEXT + words, *inside]

    def _join(self, token: str) -> None:
        """A string is the same when a formatter has cut it in two."""
        tokens = self._tokens
        if token[0] == TEXT and len(tokens) > 1 and tokens[-1] == "+" and tokens[-2][0] == TEXT:
            tokens[-2:] = [tokens[-2] + token[1:]]
        else:
            tokens.append(token)

    def _add(self, token: str, node: Node) -> None:
        if len(self._tokens) >= LONGEST_STATEMENT:
            self._end_statement()
        self._place(node)
        self._tokens.append(token)

    def _place(self, node: Node) -> None:
        line = node.start_point[0] + 1
        self._first = min(self._first or line, line)
        self._last = max(self._last, node.end_point[0] + 1)

    def _end_statement(self) -> None:
        if self._tokens and self._first:
            self._statements.append(
                Statement(tuple(self._tokens), self._file, self._first, self._last, self._scope)
            )
        self._tokens = []
        self._first = self._last = 0

    def live_statements(self) -> list[Statement]:
        own = {word: NAME + word for word in self._members & self._declared}
        statements = [
            each._replace(tokens=tuple(map(own.get, each.tokens, each.tokens)))
            for each in self._statements
        ]
        in_use = _in_use(statements, self._functions)
        return in_use if len(in_use) >= FEWEST_IN_USE else _in_use(statements, {})


def _assigned(tokens: tuple[str, ...]) -> str | None:
    """The variable that a statement does nothing but set, after any type."""
    if tokens[0] in _TYPES:
        tokens = (*tokens[1:], "=")
    is_assignment = len(tokens) > 1 and tokens[0][0] == NAME and tokens[1] in _SETS
    return tokens[0] if is_assignment else None


def _in_use(statements: list[Statement], functions: Mapping[int, str]) -> list[Statement]:
    """An assignment serves its variable, and any other statement its function or the program.

    A name is in use if a statement has it that serves the program, or a name in use.
    """
    served = [_assigned(each.tokens) or functions.get(each.scope) for each in statements]
    needs: dict[str | None, set[str]] = defaultdict(set)
    for name, each in zip(served, statements, strict=True):
        needs[name].update(token for token in each.tokens if token[0] == NAME)
    used: set[str | None] = set()
    pending: list[str | None] = [None]
    while pending:
        if (name := pending.pop()) not in used:
            used.add(name)
            pending += needs[name]
    return [
        each
        for name, each in zip(served, statements, strict=True)
        if name in used and functions.get(each.scope) in used
    ]
