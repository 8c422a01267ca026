"""Rewrites the reference so that it says, on standard error, which branches a run takes."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from tree_sitter import Node

from twentyone.model import Place, Program, Run
from twentyone.submission.syntax import parse
from twentyone.text import clip

PYTHON_HELPER = """\
def reached_(number, seen=set()):
    if number not in seen:
        seen.add(number)
        __import__("sys").stderr.write(f"\\1{number};")
    return True
"""
JAVA_HELPER = """
class Reached_ {
    static java.util.Set<Integer> seen = new java.util.HashSet<>();
    static boolean at(int number) {
        if (seen.add(number)) System.err.print("\\1" + number + ";");
        return true;
    }
}
"""
CHOICES = ("if_statement", "elif_clause", "while_statement", "do_statement", "ternary_expression")
ARMS = ("case_clause", "except_clause", "catch_clause", "switch_rule")
# Java follows these through a condition, to see that a variable has a value or a loop an end.
FOLLOWED = re.compile(r"\binstanceof\b|[^=!<>]=[^=]|^\(?(true|True|1)\)?$|__name__")


class Fork(NamedTuple):
    """One way that the reference can go."""

    place: Place
    code: str  # a condition, or the heading of a case or a handler
    outcome: bool | None  # of the condition


def marked(program: Program) -> tuple[Program, list[Fork]]:
    """A run of that program reports each fork by its index."""
    forks: list[Fork] = []
    sources = {name: _marked_file(program, name, forks) for name in program.sources}
    return program._replace(sources=sources), forks


def forks_taken(run: Run) -> dict[int, int]:
    """Each with the first turn that took it. A turn that failed does not count."""
    whole = run.turns if run.ending in ("exit", "waiting") else run.turns[:-1]
    return {
        int(number): turn
        for turn, each in enumerate(whole)
        for number in re.findall(r"\x01(\d+);", "".join(text for _, text, _ in each.stderr))
    }


def _marked_file(program: Program, name: str, forks: list[Fork]) -> str:
    data, is_java = program.sources[name].encode(), program.language == "java"
    root = parse(program.sources[name], program.language)
    insertions: list[tuple[int, str]] = []

    def mark(node: Node, end: int, outcome: bool | None) -> str:
        code = " ".join(data[node.start_byte : end].decode().split())
        forks.append(Fork(Place(name, node.start_point[0] + 1), clip(code, 60), outcome))
        return f"{'Reached_.at' if is_java else 'reached_'}({len(forks) - 1})"

    for node in _in_order(root):
        if condition := _condition_of(node):
            yes, no = (mark(condition, condition.end_byte, outcome) for outcome in (True, False))
            tail = f") && {yes} || !{no})" if is_java else f") and {yes} or not {no})"
            insertions += [(condition.start_byte, "(("), (condition.end_byte, tail)]
        elif node.type == "switch_label" and (colon := node.next_sibling) and colon.type == ":":
            if _has_statements(colon):
                insertions.append((colon.end_byte, f" {mark(node, node.end_byte, None)};"))
        elif node.type in ARMS:
            body = node.named_children[-1]
            insertions += _at_start_of(body, mark(node, body.start_byte, None), data, is_java)

    if not is_java:
        statements = (each for each in root.named_children if each.type != "comment")
        futures = [each for each in statements if each.type == "future_import_statement"]
        at = futures[-1].end_byte if futures else 0
        insertions.insert(0, (at, f"\n{PYTHON_HELPER}"))
    elif name == program.entry:
        insertions.append((len(data), JAVA_HELPER))
    pieces, done = [], 0
    for at, text in sorted(insertions, key=lambda insertion: insertion[0]):
        pieces += [data[done:at].decode(), text]
        done = at
    return "".join([*pieces, data[done:].decode()])


def _in_order(node: Node) -> Iterator[Node]:
    pending = [node]
    while pending:
        yield (node := pending.pop())
        pending += reversed(node.named_children) if node.type != "interpolation" else ()


def _condition_of(node: Node) -> Node | None:
    if node.type == "conditional_expression":
        condition: Node | None = [n for n in node.named_children if n.type != "comment"][1]
    else:
        condition = node.child_by_field_name("condition") if node.type in CHOICES else None
    if condition is None or FOLLOWED.search((condition.text or b"").decode()):
        return None
    if condition.type == "parenthesized_expression":
        return next(part for part in condition.named_children if "comment" not in part.type)
    return condition


def _has_statements(colon: Node) -> bool:
    """A label with none only shares the next one's."""
    return colon.next_named_sibling is not None and colon.next_named_sibling.type != "switch_label"


def _at_start_of(body: Node, mark: str, data: bytes, is_java: bool) -> list[tuple[int, str]]:
    if not is_java:
        first = next(each for each in body.named_children if each.type != "comment")
        lead = data[first.start_byte - first.start_point[1] : first.start_byte].decode()
        return [(first.start_byte, f"{mark}; " if lead.strip() else f"{mark}\n{lead}")]
    if body.type == "block":
        return [(body.start_byte + 1, f" {mark};")]
    switch = body.parent and body.parent.parent and body.parent.parent.parent
    around = switch.parent.type if switch and switch.parent else ""
    gives_value = body.type == "expression_statement" and not around.endswith(("block", "group"))
    return [(body.start_byte, f"{{ {mark}; {'yield ' * gives_value}"), (body.end_byte, " }")]
