"""Edits for the slips that only Python invites."""

import re
from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence, Set
from pathlib import Path

from tree_sitter import Node

from twentyone.mend.code import Change, Code, Edit, Gap, Site, before, edit_of, name_called
from twentyone.submission.syntax import text_of

# What a call of the library comes to, by its name and how many arguments it has.
DRAWS = {
    ("randint", 2): "({draw}({1} - {0} + 1) + {0})",
    ("randrange", 2): "({draw}({1} - {0}) + {0})",
    ("randrange", 1): "{draw}({0})",
    ("choice", 1): "{0}[{draw}(len({0}))]",
}
# Beginners often take `randrange` to include its end, as `randint` does.
DRAWS_WITH_THE_END = DRAWS | {("randrange", 2): DRAWS["randint", 2]}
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
                advice = (
                    f"Assigning to `{name}` inside a function makes a new variable of that name. "
                    "The one outside keeps its value."
                )
                declaring = code.insert(top, f"global {name}")
                yield from edit_of(cost, site.line, declaring, advice=advice)
                every = ", ".join(sorted(n for n in function.written & local if "." not in n))
                declaring = code.insert(top, f"global {every}")
                yield from edit_of(cost + 0.1, site.line, declaring, advice=advice)


def idle_comparisons(code: Code, costs: Mapping[int, float]) -> Iterator[Edit]:
    """`x == 1` as a statement, where `x = 1` was meant."""
    advice = "`==` only compares, so this line changes nothing. A single `=` assigns."
    for site in code.sites:
        if site.statement.kind == "simple" and site.line in costs:
            for sign in (part for node in site.node.named_children for part in node.children):
                if sign.type == "==":
                    yield from edit_of(0, site.line, code.rewrite(site, {sign: "="}), advice=advice)


def texts_against_numbers(code: Code) -> Iterator[Edit]:
    """A text is compared with a number, which it never equals."""
    never_equal = 'A text never equals a number: "2" is not 2.'
    by_name: dict[str, dict[Site, dict[Node, str]]] = defaultdict(lambda: defaultdict(dict))
    for site in code.sites:
        for node in (part for part in site.parts if part.type == "comparison_operator"):
            name, sign, literal = text_of(node.children[0]), node.children[1], node.children[-1]
            kind, digits = code.kinds_at(site).get(name), text_of(literal).strip("\"'")
            if sign.type in ("==", "!=") and digits.isdecimal():
                if (kind, literal.type) == ("text", "integer"):
                    by_name[name][site][literal] = f'"{digits}"'
                elif (kind, literal.type) == ("whole", "string"):
                    by_name[name][site][literal] = digits
    for name, comparisons in by_name.items():
        reads = {
            site.line: code.rewrite(site, {value: f"int({text_of(value)})"})
            for site in code.sites
            if name in site.written
            and (value := site.assigned_value)
            and name_called(value) == "input"
        }
        if reads:
            advice = f"`input` always gives a text. {never_equal} `int(...)` makes a number of it."
            yield from edit_of(0, min(reads), *reads.values(), also=reads, advice=advice)
        changes = {site.line: code.rewrite(site, texts) for site, texts in comparisons.items()}
        advice = f"{never_equal} Compare `{name}` with a value of its own kind."
        yield from edit_of(0.1, min(changes), *changes.values(), also=changes, advice=advice)


def library_generator(code: Code, provided: Sequence[Path]) -> Iterator[Edit]:
    """The library's random numbers, in place of those of a generator that was handed out."""
    for file in provided:
        if (found := GENERATOR.search(file.read_text("utf-8"))) is None:
            continue
        making = f"from {file.stem} import {found[1]}\ngenerator_ = {found[1]}()"
        for rank, forms in enumerate((DRAWS, DRAWS_WITH_THE_END)):
            if changes := _drawing(code, forms, f"generator_.{found[2]}"):
                made = code.insert(before(code.statements[0]), making)
                yield from edit_of(rank / 10, min(changes), made, *changes.values(), also=changes)


def _drawing(
    code: Code, forms: Mapping[tuple[str, int], str], draw: str
) -> dict[int, Change | None]:
    """By line."""
    changes = {}
    for site in code.sites:
        texts = {}
        for call in (part for part in site.parts if part.type == "call"):
            listed = call.child_by_field_name("arguments")
            arguments = [f"({text_of(each)})" for each in (listed or call).named_children]
            if form := forms.get((name_called(call), len(arguments))):
                texts[call] = form.format(*arguments, draw=draw)
        if texts:
            changes[site.line] = code.rewrite(site, texts)
    return changes
