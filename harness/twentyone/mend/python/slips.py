"""Edits for the slips that only Python invites."""

import re
from collections.abc import Iterator, Mapping, Sequence, Set
from pathlib import Path

from twentyone.mend.code import Code, Edit, Gap, before, edit_of, name_called, text_of

# What a call of the library comes to, by its name and how many arguments it has.
DRAWS = {
    ("randint", 2): "({draw}({1} - {0} + 1) + {0})",
    ("randrange", 2): "({draw}({1} - {0}) + {0})",
    ("randrange", 1): "{draw}({0})",
    ("choice", 1): "{0}[{draw}(len({0}))]",
}
GENERATOR = re.compile(r"(?ms)^class (\w+).*?def ([a-z]\w*)\(self, ")


def undeclared_globals(code: Code, costs: Mapping[int, float], names: Set[str]) -> Iterator[Edit]:
    """A function that assigns to some of these global variables without saying so."""
    for site in code.sites:
        function = site.statement.function
        if function and site.line in costs:
            top = Gap(function.clauses[0].body, 0)
            declared = (s.text for s in function.within if s.node.type == "global_statement")
            local = names - set(",".join(declared).replace("global", "").split(","))
            for name in sorted(name for name in site.written & local if "." not in name):
                cost = costs[site.line] / 2
                yield from edit_of(cost, site.line, code.insert(top, f"global {name}"))
                every = ", ".join(sorted(n for n in function.written & local if "." not in n))
                yield from edit_of(cost + 0.1, site.line, code.insert(top, f"global {every}"))


def library_generator(code: Code, provided: Sequence[Path]) -> Iterator[Edit]:
    """The library's random numbers, in place of those of a generator that was handed out."""
    for file in provided:
        if (found := GENERATOR.search(file.read_text("utf-8"))) is None:
            continue
        changes = {}
        for site in code.sites:
            texts = {}
            for call in (part for part in site.parts if part.type == "call"):
                listed = call.child_by_field_name("arguments")
                arguments = [f"({text_of(each)})" for each in (listed or call).named_children]
                if form := DRAWS.get((name_called(call), len(arguments))):
                    texts[call] = form.format(*arguments, draw=f"generator_.{found[2]}")
            if texts:
                changes[site.line] = code.rewrite(site, texts)
        if changes:
            making = f"from {file.stem} import {found[1]}\ngenerator_ = {found[1]}()"
            made = code.insert(before(code.statements[0]), making)
            yield from edit_of(0, min(changes), made, *changes.values(), also=changes)
