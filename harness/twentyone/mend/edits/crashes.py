"""What makes a Python program stop at a line: a misspelt name, or text mixed with a number."""

import builtins
import difflib
import re
from collections.abc import Iterator, Sequence
from functools import partial
from pathlib import Path

from twentyone.mend.code import Code, Site, below, text_of
from twentyone.mend.edits.ideas import Idea, rewriting
from twentyone.mend.suspects import Symptom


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
