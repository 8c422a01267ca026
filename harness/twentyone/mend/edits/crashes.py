"""What makes a program stop at a line, such as a misspelt name or a text mixed with a number."""

import builtins
import difflib
import re
from collections.abc import Iterator, Sequence
from functools import partial
from pathlib import Path

from twentyone.explain.guess import Guess
from twentyone.mend.code import Change, Code, Edit, Site, below, edit_of
from twentyone.mend.edits.ideas import Idea, rewriting
from twentyone.mend.suspects import Symptom
from twentyone.submission.syntax import text_of


def guessed_edits(code: Code, guesses: Sequence[Guess]) -> Iterator[Edit]:
    """The changes that go with the explanations of a crash, which come before all others."""
    lines = code.text.split("\n")

    def offset(line: int, column: int) -> int:
        return len("\n".join([*lines[: line - 1], lines[line - 1][:column]]).encode())

    for rank, guess in enumerate(each for each in guesses if not each.invents):
        changes = [
            Change(offset(line, start), offset(line, end), text, switched=None)
            for (line, start, end), text in guess.changes
        ]
        yield from edit_of(rank / 100 - 0.5, guess.at.line, *changes, also=guess.also)


def crash_edits(code: Code, symptom: Symptom, provided: Sequence[Path]) -> Iterator[Idea]:
    if code.language != "python" or symptom.line is None:
        return
    for site in code.sites:
        if site.line <= symptom.line <= site.node.end_point[0] + 1:
            for name in re.findall(r"'(\w+)'", symptom.message):
                if any(text_of(part) == name for part in site.parts):
                    yield from _respellings(code, name, symptom.line, provided)
            yield from _conversions(code, site) if "str" in symptom.message else ()


def _respellings(code: Code, name: str, line: int, provided: Sequence[Path]) -> Iterator[Idea]:
    known = {text_of(node) for node in below(code.root) if node.type == "identifier"}
    for path in provided:
        known.update(re.findall(r"def (\w+)", path.read_text("utf-8")))
    by_lower = {other.lower(): other for other in sorted([*known, *dir(builtins)]) if other != name}
    uses = {
        site: nodes
        for site in code.sites
        if (nodes := [p for p in site.parts if p.type == "identifier" and text_of(p) == name])
    }
    for rank, match in enumerate(difflib.get_close_matches(name.lower(), by_lower)):
        steps = [
            partial(code.rewrite, site, dict.fromkeys(nodes, by_lower[match]))
            for site, nodes in uses.items()
        ]
        yield Idea(rank / 10, line, steps, [site.line for site in uses])


def _conversions(code: Code, site: Site) -> Iterator[Idea]:
    for node in site.variables:
        for kind in ("str", "int"):
            yield Idea(0.3, site.line, [rewriting(code, site, node, f"{kind}({text_of(node)})")])
    if texts := {node: f"str({text_of(node)})" for node in site.variables}:
        yield Idea(0.4, site.line, [partial(code.rewrite, site, texts)])
