"""Edits within one expression: another operator, constant or variable, or an added term."""

import re
from collections import defaultdict
from collections.abc import Iterator
from functools import partial
from itertools import pairwise

from tree_sitter import Node

from twentyone.mend.code import CALLS, NUMERIC, TEXTS, Code, Site
from twentyone.mend.edits.ideas import Idea, cost_of_printing, rewriting, whole_numbers
from twentyone.mend.speech import letters
from twentyone.mend.suspects import Clues
from twentyone.submission.syntax import text_of

COMPARISONS = ("<", "<=", "==", "!=", ">=", ">")
LIKELY_OPERATORS = {
    **{"<": ("<=", ">"), "<=": ("<",), ">": (">=", "<"), ">=": (">",), "==": (">=",)},
    **{"+": ("-",), "-": ("+",), "//": ("/",), "*": ("/",), "%": ("/",)},
    **{"=": ("+=",), "+=": ("=", "-="), "-=": ("+=",), "++": ("--",), "--": ("++",)},
}
OF_THE_OTHER_SORT = 0.9  # a value changed to take another way, or a condition to show another value

Rewrite = tuple[float, Node, str]  # a cost, a part and its new text


def expression_edits(code: Code, clues: Clues) -> Iterator[Idea]:
    alike = defaultdict(list)
    for site in code.sites:
        alike[site.text].append(site)
    for site in (site for site in code.sites if site.line in clues.costs):
        is_wanted = site.is_condition == clues.is_of_lines or site.line == clues.at.line
        base = clues.costs[site.line] + OF_THE_OTHER_SORT * (not is_wanted)
        twins = [s for s in alike[site.text] if len(s.parts) == len(site.parts)]
        for cost, part, text in (
            *_operators(code, site),
            *_constants(code, site, clues),
            *_variables(code, site, clues),
            *_terms(code, site, clues),
            *_messages(site, clues),
        ):
            line = part.start_point[0] + 1
            yield Idea(base + cost, line, [rewriting(code, site, part, text)])
            if len(twins) > 1 and cost < 1.5:
                index = site.parts.index(part)
                steps = [rewriting(code, twin, twin.parts[index], text) for twin in twins]
                yield Idea(base + cost + 0.2, line, steps, [twin.line for twin in twins])
        yield from _swapped_arguments(code, site, base)
    yield from _off_by_one_throughout(code, clues)


def _operators(code: Code, site: Site) -> Iterator[Rewrite]:
    kinds = code.kinds_at(site)
    for node in site.parts:
        if node.type in ("true", "false"):
            yield 1, node, code.FALSE if node.type == "true" else code.TRUE
        elif node.is_named or node.parent is None or node.parent.type.startswith(("keyw", "type_")):
            continue
        elif node.type in ("&", "|") and site.is_condition:
            yield 0, node, code.AND if node.type == "&" else code.OR
        elif node.type in (code.AND, code.OR):
            yield 0.8, node, code.OR if node.type == code.AND else code.AND
        elif node.type not in LIKELY_OPERATORS and node.type != "!=":
            continue
        elif all(code.kind_of(side, kinds) in NUMERIC for side in node.parent.named_children):
            likely = LIKELY_OPERATORS.get(node.type, ())
            yield from ((0.6, node, other) for other in likely)
            others = COMPARISONS if node.type in COMPARISONS else ()
            yield from ((1.7, node, other) for other in others if other not in (node.type, *likely))
        elif node.type in ("==", "!="):
            yield 1.7, node, "!=" if node.type == "==" else "=="


def _constants(code: Code, site: Site, clues: Clues) -> Iterator[Rewrite]:
    kinds = code.kinds_at(site)
    for node, value in whole_numbers(site):
        yield from ((0.8, node, str(other)) for other in (value + 1, value - 1) if other >= 0)
        for other in dict.fromkeys([*clues.numbers[:6], value + 2, value + 3, 0]):
            if abs(other - value) > 1:
                yield 1.5, node, str(other)
        # The argument of a call, and what is added to its result, often go wrong together.
        call = node.parent and node.parent.parent
        if call and call.type in CALLS and value > 1 and site.line == clues.at.line:
            whole = call.parent if call.parent and "binary" in call.parent.type else call
            for first, second in pairwise(clues.numbers[:4]):
                yield 1.2, whole, f"{text_of(call).partition('(')[0]}({first}) + {second}"
        yield from ((2.6, node, name) for name in clues.variables[:3] if kinds.get(name) == "whole")


def _is_target(site: Site, node: Node) -> bool:
    is_updated = node.parent is not None and node.parent.type == "update_expression"
    is_first = node.start_byte == site.node.start_byte and site.statement.kind == "simple"
    return is_updated or (is_first and bool(site.written))


def _variables(code: Code, site: Site, clues: Clues) -> Iterator[Rewrite]:
    kinds = code.kinds_at(site)
    for node in site.variables:
        name = text_of(node)
        others = [
            o for o, kind in kinds.items() if kind == kinds.get(name) != "other" and o != name
        ]
        for other in others:
            cost = 1.3 if other in clues.variables[:4] else 2.6
            if not _is_target(site, node):
                yield cost + 0.4, node, other
            else:  # In `x = x + 1`, both go.
                text = re.sub(rf"\b{re.escape(name)}\b", other, text_of(site.node))
                yield cost - 0.6 * (other in clues.variables[:1]), site.node, text
        # Python lets a flag be counted up, as if it were the counter that was meant.
        if kinds.get(name) == "flag" and re.fullmatch(r"\w+\+=1", site.text):
            yield from ((0.5, node, other) for other in clues.variables[:4])


def _terms(code: Code, site: Site, clues: Clues) -> Iterator[Rewrite]:
    kinds = code.kinds_at(site)
    for node in site.variables:
        name = text_of(node)
        if kinds.get(name) not in NUMERIC or _is_target(site, node) or site.is_condition:
            continue
        yield from ((1 + rank / 10, node, f"({name} {sign} 1)") for rank, sign in enumerate("-+"))
        yield from ((1.8, node, f"{code.LEAST}({name}, {n})") for n in clues.numbers[:3])
    if (value := site.assigned_value) and code.kind_of(value, kinds) in NUMERIC:
        yield from ((1.3, value, f"{text_of(value)} {sign} 1") for sign in "+-")
        yield from ((2, value, f"{text_of(value)} + {number}") for number in clues.numbers[:3])


def _messages(site: Site, clues: Clues) -> Iterator[Rewrite]:
    """The message that was due, in place of the one that was printed."""
    # A number that varies would be an answer written into the program.
    fixed = [
        due for due in clues.missing[:2] if due in clues.fixed_lines or not re.search(r"\d", due)
    ]
    for literal in (node for node in site.parts if node.type in TEXTS):
        for line in (line for line in clues.extra if letters(line) and line in text_of(literal)):
            for due in (due for due in fixed if not re.search(r'["\\{]', due)):
                inner = text_of(literal).lstrip("f")[1:-1].replace(line, due)
                cost = 2.2 + cost_of_printing(clues) * (due == clues.missing[0])
                yield cost, literal, f'"{inner}"'


def _swapped_arguments(code: Code, site: Site, base: float) -> Iterator[Idea]:
    """At this call, or at every call of the function."""
    kinds = code.kinds_at(site)

    def arguments(each: Site) -> Iterator[tuple[str, list[Node]]]:
        for call in (part for part in each.parts if part.type in CALLS):
            name, listed = text_of(call).partition("(")[0], call.child_by_field_name("arguments")
            if name in code.functions and listed:
                yield name, listed.named_children

    for name, given in arguments(site):
        calls = [(s, nodes) for s in code.sites for other, nodes in arguments(s) if other == name]
        for index, (first, second) in enumerate(pairwise(given)):
            if code.kind_of(first, kinds) != code.kind_of(second, kinds):
                continue
            steps = {
                each: partial(code.rewrite, each, {a: text_of(b), b: text_of(a)})
                for each, nodes in calls
                for a, b in pairwise(nodes[index : index + 2])
            }
            yield Idea(base + 1.2, site.line, [steps[site]])
            yield Idea(base + 1.3, site.line, [*steps.values()], [each.line for each in steps])


def _off_by_one_throughout(code: Code, clues: Clues) -> Iterator[Idea]:
    """A variable that is one out wherever the symptom's block reads it."""
    for shown in code.sites_at.get(clues.at.line, ()):
        block = [site for each in shown.statement.block.statements for site in each.sites]
        for name in sorted(n for n in shown.names if code.kinds_at(shown).get(n) in NUMERIC):
            if any(site.text.startswith(f"{name}=") and not site.is_condition for site in block):
                continue  # That one assignment is the place.
            uses = {
                site: [node for node in site.variables if text_of(node) == name]
                for site in block
                if name in site.names and name not in site.written
            }
            for sign in "-+" if sum(map(len, uses.values())) > 1 else ():
                steps = [
                    partial(code.rewrite, site, dict.fromkeys(nodes, f"({name} {sign} 1)"))
                    for site, nodes in uses.items()
                ]
                yield Idea(0.9, shown.line, steps, [site.line for site in uses])
