"""One source file: as tokens, which broken source has too, and as a tree, once it parses."""

import re
from collections import defaultdict
from functools import cached_property
from typing import NamedTuple

from tree_sitter import Node

from twentyone.submission.syntax import parse, text_of, within

_REST = (
    r"|(?P<name>[^\W\d]\w*)|(?P<number>[0-9][\w.]*)|(?P<space>[ \t\f\n]+|\\\n)"
    r"|(?P<sign>===|!==|[-+*/%=!<>:]=|=[<>]|<>|->|\+\+|--|&&|\|\||//|\*\*|[!-~])|(?P<odd>.)"
)
_QUOTED = r""""(?!"")(?:\\.|[^"\\\n])*"|'(?!'')(?:\\.|[^'\\\n])*'"""
_TRIPLE = r'"""(?:\\.|[^\\])*?"""'
_PREFIX = "(?i:[rbfut]{0,2})"
_TOKENS = {
    "python": rf"(?P<comment>#[^\n]*)|(?P<text>{_PREFIX}(?:{_TRIPLE}|'''(?:\\.|[^\\])*?'''"
    rf"""|{_QUOTED}))|(?P<unclosed>{_PREFIX}["'][^\n]*){_REST}""",
    "java": rf"(?P<comment>//[^\n]*|/\*.*?(?:\*/|\Z))|(?P<text>{_TRIPLE}|{_QUOTED})"
    rf"""|(?P<unclosed>["'][^\n]*){_REST}""",
}


class Span(NamedTuple):
    """Characters of one line. Lines count from 1, and characters from 0."""

    line: int
    start: int
    end: int

    @property
    def before(self) -> "Span":
        return self._replace(end=self.start)

    @property
    def after(self) -> "Span":
        return self._replace(start=self.end)

    def to(self, last: "Span") -> "Span":
        return self._replace(end=last.end) if last.line == self.line else self


class Token(NamedTuple):
    kind: str  # name, number, text, sign, odd, or unclosed: a text that runs to the line's end
    text: str
    at: Span

    @property
    def is_value(self) -> bool:
        return self.kind in ("name", "number", "text")

    @property
    def ends_value(self) -> bool:
        return self.is_value or self.text in (")", "]")


class Source:
    def __init__(self, name: str, text: str, language: str) -> None:
        self.name, self.text, self.language = name, text, language
        self.lines = text.split("\n")

    def line(self, number: int) -> str:
        return self.lines[number - 1] if 0 < number <= len(self.lines) else ""

    def text_at(self, span: Span) -> str:
        return self.line(span.line)[span.start : span.end]

    def margin(self, line: int) -> Span:
        text = self.line(line)
        return Span(line, 0, len(text) - len(text.lstrip()))

    def indent(self, line: int) -> str:
        return self.text_at(self.margin(line))

    def depth(self, line: int) -> int:
        return len(self.indent(line).expandtabs(4))

    def whole(self, line: int) -> Span:
        return Span(line, 0, len(self.line(line)))

    def code_on(self, line: int) -> Span:
        """The line without its indentation and its comment."""
        tokens = self.on(line)
        return tokens[0].at.to(tokens[-1].at) if tokens else self.whole(line)

    @cached_property
    def tokens(self) -> list[Token]:
        tokens, line, line_start = [], 1, 0
        for found in re.finditer(_TOKENS[self.language], self.text, re.DOTALL):
            kind, text, start = found.lastgroup or "", found[0], found.start() - line_start
            if kind not in ("space", "comment"):
                end = start + len(text.partition("\n")[0])
                tokens.append(Token(kind, text, Span(line, start, end)))
            if "\n" in text:
                line += text.count("\n")
                line_start = found.start() + text.rindex("\n") + 1
        return tokens

    @cached_property
    def by_line(self) -> dict[int, list[Token]]:
        """Only the lines on which a token starts, in order."""
        lines = defaultdict(list)
        for token in self.tokens:
            lines[token.at.line].append(token)
        return dict(lines)

    def on(self, line: int) -> list[Token]:
        return self.by_line.get(line, [])

    def words_on(self, line: int) -> list[str]:
        return [token.text for token in self.on(line)]

    def above(self, line: int) -> list[int]:
        """The lines of code before this one, nearest first."""
        return [number for number in reversed(self.by_line) if number < line]

    def below(self, line: int) -> list[int]:
        return [number for number in self.by_line if number > line]

    def token_at(self, line: int, column: int) -> Token | None:
        """The nearest on that line."""
        tokens = self.on(line)
        return next((t for t in tokens if t.at.end > column), tokens[-1] if tokens else None)

    def named(self, name: str, line: int | None = None) -> list[Token]:
        return [t for t in (self.tokens if line is None else self.on(line)) if t.text == name]

    @cached_property
    def root(self) -> Node:
        return parse(self.text, self.language)

    @cached_property
    def _nodes(self) -> list[Node]:
        return list(within(self.root))

    def find(self, *types: str, line: int | None = None) -> list[Node]:
        """Outermost first. With `line`, those that reach over it."""
        return [
            node
            for node in self._nodes
            if node.type in types
            and (line is None or node.start_point[0] < line <= node.end_point[0] + 1)
        ]

    def span(self, node: Node) -> Span:
        """As much of it as stands on its first line."""
        start = self._point(*node.start_point)
        is_on_one_line = node.end_point[0] == node.start_point[0]
        return start.to(self.end_of(node) if is_on_one_line else self.whole(start.line))

    def end_of(self, node: Node) -> Span:
        return self._point(*node.end_point)

    def _point(self, row: int, byte: int) -> Span:
        column = len(self.line(row + 1).encode("utf-8", "replace")[:byte].decode("utf-8", "ignore"))
        return Span(row + 1, column, column)


def field(node: Node, name: str) -> str:
    return text_of(node.child_by_field_name(name))


def enclosing(node: Node, *types: str) -> Node | None:
    parent = node.parent
    while parent and parent.type not in types:
        parent = parent.parent
    return parent


def parts_of(node: Node | None) -> list[Node]:
    return [part for part in node.named_children if "comment" not in part.type] if node else []
