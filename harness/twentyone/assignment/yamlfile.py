"""YAML as a tree of strings that know their line. Nothing is turned into a number unasked."""

import math
from collections.abc import Collection
from pathlib import Path
from typing import NamedTuple

import yaml

from twentyone.errors import InputError
from twentyone.text import decode, listing, quote

LARGEST_FILE = 2**20
MOST_VALUES = 200_000
DEEPEST = 12
FORMAT = 1
_PARSER = getattr(yaml, "CBaseLoader", yaml.BaseLoader)
_SWITCHES = dict.fromkeys(("true", "yes", "on"), True) | dict.fromkeys(
    ("false", "no", "off"), False
)


class Node(NamedTuple):
    file: Path
    line: int
    name: str  # the key that it stands under
    value: "str | list[Node] | dict[str, Node]"
    plain: bool = False  # a scalar without quotes

    def error(self, problem: str, remedy: str) -> InputError:
        return InputError.at(self.file, self.line, problem, remedy)

    @property
    def is_empty(self) -> bool:
        return self.plain and self.value in ("", "~", "null")

    def text(self) -> str:
        if not isinstance(self.value, str):
            raise self.error(f"{self.name} is not plain text", "Put the value in quotes")
        return self.value

    def items(self) -> "list[Node]":
        if self.is_empty:
            return []
        if not isinstance(self.value, list):
            raise self.error(f"{self.name} is not a list", "Start each item with '- '")
        return self.value

    def mapping(self) -> "dict[str, Node]":
        if self.is_empty:
            return {}
        if not isinstance(self.value, dict):
            remedy = "Write one 'key: value' on each line, with a space after the colon"
            raise self.error(f"{self.name} does not hold keys and values", remedy)
        return self.value

    def fields(self, known: Collection[str], required: Collection[str] = ()) -> "dict[str, Node]":
        """The mapping, without the optional keys that were left empty."""
        fields = self.mapping()
        for key, node in fields.items():
            if key not in known:
                raise node.error(f"unknown key {quote(key)}", suggest(key, known))
        for key in required:
            if key not in fields:
                raise self.error(f"the key '{key}' is missing", f"Add '{key}: ...'")
        return {key: node for key, node in fields.items() if key in required or not node.is_empty}

    def number(self, least: float = 0, most: float = 1e9) -> float:
        try:
            number = float(self.text())
        except ValueError:
            number = math.nan
        if not least <= number <= most:
            remedy = f"Write a number from {least:g} to {most:.0f}, with a point for decimals"
            raise self.error(f"{self.name} is {quote(self.text())}", remedy)
        return int(number) if number.is_integer() else number

    def whole_number(self, least: int = 0, most: int = 10**9) -> int:
        number = self.number(least, most)
        if not isinstance(number, int):
            raise self.error(f"{self.name} is {number}", "Write a whole number")
        return number

    def choice(self, choices: Collection[str]) -> str:
        """The one that it names, whatever its capitals."""
        word = self.text().strip()
        if word in choices:
            return word
        for choice in choices:
            if choice.lower() == word.lower():
                return choice
        raise self.error(f"{self.name} is {quote(self.text())}", f"Write {listing(choices, 'or')}")

    def switch(self) -> bool:
        word = self.text().strip().lower()
        return _SWITCHES[word if word in _SWITCHES else self.choice(("true", "false"))]

    def check_format(self) -> None:
        version = self.mapping().get("format")
        if version and version.whole_number(1) > FORMAT:
            raise version.error("this file is in a newer format", "Upgrade twentyone")


def suggest(word: str, known: Collection[str]) -> str:
    import difflib

    close = difflib.get_close_matches(word.lower(), list(known), 1)
    return f"Use '{close[0]}' if you meant that" if close else f"Use {listing(known, 'or')}"


def read_yaml(path: Path) -> Node | None:
    """The file's one document, or None if it holds only comments."""
    try:
        with path.open("rb") as file:
            data = file.read(LARGEST_FILE + 1)
    except OSError as error:
        problem = f"cannot be read ({error.strerror})"
        raise InputError.at(path, None, problem, "Check the path") from error
    if len(data) > LARGEST_FILE:
        raise InputError.at(path, 1, "the file is larger than 1 MB", "Split it into several")
    text = decode(data).replace("\N{NO-BREAK SPACE}", " ").rstrip("\x1a\0")
    try:
        return _Builder(path).build(text)
    except yaml.MarkedYAMLError as error:
        line = error.problem_mark.line + 1 if error.problem_mark else 1
        remedy = "Indent with spaces, close each bracket, and quote text that holds ': ' or '#'"
        line = min(line, text.rstrip().count("\n") + 1)
        raise InputError.at(path, line, f"this is not YAML ({error.problem})", remedy) from error
    except (yaml.YAMLError, UnicodeError) as error:
        line = text.encode("utf-8", "replace")[: getattr(error, "position", 0)].count(b"\n") + 1
        problem = "there is a control character here"
        raise InputError.at(path, line, problem, "Save the file as plain UTF-8 text") from error


class _Builder:
    """Builds from parser events, so that size and depth are refused before they cost anything."""

    def __init__(self, path: Path) -> None:
        self._path = path
        self._anchors: dict[str, tuple[Node, int]] = {}
        self._values = 0

    def build(self, text: str) -> Node | None:
        self._events = yaml.parse(text, _PARSER)
        documents = []
        for event in self._events:
            if isinstance(event, yaml.DocumentStartEvent):
                node = self._node(next(self._events), "the file", 0)
                if not node.is_empty:
                    documents.append(node)
                if len(documents) > 1:
                    raise node.error("a second document starts here", "Remove the '---' line")
        return documents[0] if documents else None

    def _node(self, event: yaml.Event, name: str, depth: int) -> Node:
        node = Node(self._path, event.start_mark.line + 1 if event.start_mark else 1, name, "")
        before = self._values
        self._values += 1
        if depth > DEEPEST:
            raise node.error("this is nested too deeply", "Flatten it")
        if isinstance(event, yaml.AliasEvent):
            if event.anchor not in self._anchors:
                raise node.error(f"unknown alias *{event.anchor}", "Quote text that starts with *")
            target, size = self._anchors[event.anchor]
            node = target._replace(name=name)
            self._values += size
        elif getattr(event, "tag", None):
            raise node.error("YAML tags are not supported", "Quote text that starts with !")
        elif isinstance(event, yaml.ScalarEvent):
            node = node._replace(value=event.value, plain=not event.style)
        elif isinstance(event, yaml.SequenceStartEvent):
            items = []
            while not isinstance(item := next(self._events), yaml.SequenceEndEvent):
                items.append(self._node(item, f"an item of {name}", depth + 1))
            node = node._replace(value=items)
        else:
            node = node._replace(value=self._mapping(depth))
        if self._values > MOST_VALUES:
            problem = f"the file expands to more than {MOST_VALUES:,} values"
            raise node.error(problem, "Write the values out, without nested aliases")
        if anchor := getattr(event, "anchor", None):
            self._anchors[anchor] = (node, self._values - before)
        return node

    def _mapping(self, depth: int) -> dict[str, Node]:
        fields: dict[str, Node] = {}
        while not isinstance(event := next(self._events), yaml.MappingEndEvent):
            key = self._node(event, "a key", depth + 1)
            name = key.text()
            if name in fields:
                problem = (
                    f"the key {quote(name)} is a duplicate of the one on line {fields[name].line}"
                )
                raise key.error(problem, "Remove one of them")
            value = self._node(next(self._events), quote(name), depth + 1)
            fields[name] = value._replace(line=key.line)
        return fields
