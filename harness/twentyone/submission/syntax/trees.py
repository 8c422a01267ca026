"""Parses source with tree-sitter, also when it does not compile."""

import functools
import re
import time
from collections.abc import Iterator
from importlib import import_module

from tree_sitter import Language, Node, Parser

MOST_SECONDS = 2  # of CPU time. A megabyte of real code takes a quarter of that.
MOST_OPEN_ANGLES = 300


@functools.cache
def _grammar(language: str) -> Language:
    return Language(import_module(f"tree_sitter_{language}").language())


def parse(text: str, language: str) -> Node:
    """As much of it as parses in time: two kilobytes of garbage can cost tree-sitter seconds."""
    data = text.encode("utf-8", "replace")
    if data.count(b"<") > MOST_OPEN_ANGLES:
        # Each may open a generic type, and the parser weighs them all in one unstoppable step.
        data = re.sub(rb"[^;]+", _without_many_angles, data)
    deadline = time.thread_time() + MOST_SECONDS
    end = len(data)

    def piece(offset: int, _: object) -> bytes:
        nonlocal end
        if time.thread_time() > deadline:
            end = min(end, offset)
        return data[offset : min(offset + 256, end)]

    parser = Parser(_grammar(language))
    parser.parse(piece)
    # Again, since a tree that was read piece by piece is slow to give its nodes' text.
    return parser.parse(data[:end]).root_node


def _without_many_angles(statement: re.Match[bytes]) -> bytes:
    found = statement[0]
    return found.replace(b"<", b"+") if found.count(b"<") > MOST_OPEN_ANGLES else found


def text_of(node: Node | None) -> str:
    return (node.text or b"").decode("utf-8", "replace") if node else ""


def line_of(node: Node) -> int:
    return node.start_point[0] + 1


def within(root: Node) -> Iterator[Node]:
    """The node and its named descendants, in the order of the text."""
    pending = [root]
    while pending:
        yield (node := pending.pop())
        pending += reversed(node.named_children)
