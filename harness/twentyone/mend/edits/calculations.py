"""Edits for programs that calculate, loop over ranges and index into boards."""

import re
from collections import Counter
from collections.abc import Iterator
from functools import partial

from tree_sitter import Node

from twentyone.mend.code import CALLS, NUMERIC, TEXTS, Code, Site, after, before, name_called
from twentyone.mend.edits.ideas import Idea, printing, rewriting, whole_numbers
from twentyone.mend.lab import Event
from twentyone.mend.suspects import Clues
from twentyone.submission.syntax import line_of, text_of

ARITHMETIC = ("+", "-", "*", "/", "%")
ORDERINGS = {"<": ("<=", ">"), "<=": ("<",), ">": (">=", "<"), ">=": (">",)}
OPPOSITES = {"==": "!=", "!=": "=="}
CONVERSIONS = ("abs", "int", "round", "floor", "ceil")
SUBSCRIPTS = {"subscript": "subscript", "array_access": "index"}  # with the field of the index
LONGEST_SYMBOL = 3  # characters, with its quotes
MOST_CHECKED, MOST_CONDITIONS, MOST_NUMBERS = 10, 6, 4

Rewrite = tuple[float, Node, str]  # a cost, a part and its new text


def calculation_edits(code: Code, clues: Clues) -> Iterator[Idea]:
    numbers = Counter(value for site in code.sites for _, value in whole_numbers(site) if value > 1)
    ranges = list(_ranges(code))
    for site in (*code.sites, *ranges):
        if site.line not in clues.costs:
            continue
        rewrites: list[Rewrite] = [
            (1.3, node, str(other))
            for node, value in whole_numbers(site)
            for other, _ in numbers.most_common(MOST_NUMBERS)
            if abs(other - value) > 1
        ]
        if site in ranges:
            rewrites.append((0.8, site.node, f"reversed(list({text_of(site.node)}))"))
        for node in site.parts:
            rewrites += [*_arithmetic(code, node), *_accumulations(site, node)]
            rewrites += [*_off_by_one(site, node), *_other_symbols(code, node)]
        for cost, part, text in rewrites:
            step = rewriting(code, site, part, text)
            yield Idea(clues.costs[site.line] + cost, line_of(part), [step])
    yield from _missing_checks(code, clues)
    yield from _missing_updates(code, clues)


def _ranges(code: Code) -> Iterator[Site]:
    """What Python's `for` loops run over."""
    for statement in code.statements:
        if statement.kind == "loop" and (listed := statement.node.child_by_field_name("right")):
            yield Site(listed, statement, variables=list(code.variables_in(listed)))


def _arithmetic(code: Code, node: Node) -> Iterator[Rewrite]:
    if node.type == "cast_expression":
        yield 0.7, node, text_of(node.child_by_field_name("value"))
    arguments = node.child_by_field_name("arguments") if node.type in CALLS else None
    if arguments and arguments.named_children and name_called(node) in CONVERSIONS:
        yield 0.7, node, f"({text_of(arguments.named_children[0])})"
        if code.language == "python" and name_called(node) == "int":
            yield 0.8, node, f"float{text_of(arguments)}"
    if node.type in OPPOSITES:
        yield 0.8, node, OPPOSITES[node.type]
    if node.type in ORDERINGS:  # Such as with a length, whose kind is not known.
        yield from ((0.7, node, other) for other in ORDERINGS[node.type])
    left, sign, right = map(node.child_by_field_name, ("left", "operator", "right"))
    if left is None or sign is None or right is None:
        return
    first, second = text_of(left), text_of(right)
    if sign.type == "+" and left.type not in TEXTS and right.type not in TEXTS:
        yield 1.1, node, f"({second}) + ({first})"  # They may be texts.
    if left.type in TEXTS or right.type in TEXTS or (code.language == "java" and _has_text(node)):
        return
    operator, update = sign.type.removesuffix("="), "=" * sign.type.endswith("=")
    operators = (*ARITHMETIC, "//", "**") if code.language == "python" else ARITHMETIC
    if operator not in (*operators, "^"):
        return
    yield from ((0.9, sign, other + update) for other in operators if other != operator)
    if update:
        return
    if operator not in ("+", "*"):
        yield 0.5, node, f"({second}) {operator} ({first})"
    if operator == "/" and code.language == "java":
        yield 0.4, left, f"(double) ({first})"
    if operator == "^" and code.language == "java":
        yield 0.4, node, f"Math.pow({first}, {second})"
    yield from ((0.7 if second.isdecimal() else 1.2, node, first), (1.3, node, second))


def _has_text(node: Node) -> bool:
    return node.type in TEXTS or any(map(_has_text, node.named_children))


def _off_by_one(site: Site, node: Node) -> Iterator[Rewrite]:
    """An index, the end of a range, or one side of a comparison."""
    parts: list[Node | None] = []
    if node.type in SUBSCRIPTS:
        parts, cost = [node.child_by_field_name(SUBSCRIPTS[node.type])], 1.2
    elif node.type == "argument_list" and node.parent and name_called(node.parent) == "range":
        parts, cost = [*node.named_children], 0.6
    elif site.is_condition and any(child.type in ORDERINGS for child in node.children):
        parts, cost = [*node.named_children[-1:]], 1.2
    for part in filter(None, parts):
        yield from ((cost, part, f"{text_of(part)} {sign} 1") for sign in "+-")


def _other_symbols(code: Code, node: Node) -> Iterator[Rewrite]:
    """One player's piece for the other's."""
    if node.type in (*TEXTS, "character_literal") and len(text_of(node)) == LONGEST_SYMBOL:
        symbols = dict.fromkeys(re.findall(r"""(?<=['"])[^\s'"\\](?=['"])""", code.text))
        quote, own = text_of(node)[0], text_of(node)[1]
        yield from ((1.4, node, quote + each + quote) for each in list(symbols)[:6] if each != own)


def _accumulations(site: Site, node: Node) -> Iterator[Rewrite]:
    """A value that is thrown away, or that is added at the wrong end of a text."""
    left, right = map(node.child_by_field_name, ("left", "right"))
    if left is None or right is None or node.parent != site.node or site.is_condition:
        return
    name, value = text_of(left), text_of(right)
    sign = text_of(node.child_by_field_name("operator")) or "="
    if node.type == "binary_operator":
        yield 0.2, node, f"{name} {sign}= {value}"
    elif sign == "+=" or (sign == "=" and name not in re.findall(r"[\w.]+", value)):
        yield 0.9, node, f"{name} = ({value}) + {name}"
        yield from [(0.9, node, f"{name} += {value}")] * (sign == "=")


def _missing_updates(code: Code, clues: Clues) -> Iterator[Idea]:
    """A count or a total that is given its first value, and never another."""
    writes = Counter(name for site in code.sites for name in site.written)
    stuck = [
        name
        for site in code.sites
        if re.fullmatch(r"-?[\d.]+", text_of(site.assigned_value))
        for name in sorted(site.written)
        if writes[name] == 1 and not name.isupper()
    ]
    for site in (site for site in code.sites if site.line in clues.turns and site.written):
        gap, is_read = after(site.statement), re.search(r"input\(|\.next", site.text)
        if site.is_condition or not site.statement.enclosing("loop"):
            continue
        visible = code.visible_at(gap)
        terms = ["1", *(name for name in sorted(site.written) if visible.get(name) in NUMERIC)]
        for name in (name for name in stuck if name in visible):
            for term in terms:
                step = partial(code.insert, gap, f"{name} += {term}{code.END}")
                yield Idea(1.2 if is_read else 0.9, gap.line, [step])


def _missing_checks(code: Code, clues: Clues) -> Iterator[Idea]:
    """A value that should have been turned away, such as a divisor of 0 or an empty list."""
    if not clues.missing:
        return
    so_far = {each.line: each for each in clues.this_turn if each.offset <= clues.at.offset}
    for age, event in enumerate(list(reversed(so_far.values()))[:MOST_CHECKED]):
        for site in code.sites_at.get(event.line, ())[:1]:
            gap = before(site.statement)
            message = printing(code, gap, clues.missing[0], clues)
            is_its_test = site.is_condition and clues.speech.says(site.statement, clues.missing[:1])
            for rank, condition in enumerate(_emptiness(code, site, event, clues)):
                if is_its_test:
                    step = rewriting(code, site, site.node, condition)
                    yield Idea(0.5 + rank / 10, site.line, [step])
                for jump in code.jumps_at(gap)[:-1] if message and not site.is_condition else ():
                    step = partial(
                        code.insert, gap, code.conditional(condition, f"{message}\n{jump}")
                    )
                    yield Idea(1.2 + (age + rank) / 20, site.line, [step])


def _emptiness(code: Code, site: Site, event: Event, clues: Clues) -> list[str]:
    """Conditions that held at the event, each with a test for 0 or for an empty list."""
    visible, values = code.kinds_at(site), event.values
    used = {name for each in code.sites_at.get(clues.at.line, ()) for name in each.names}
    names = [name for name in (*sorted(site.names | used), *clues.variables) if name in visible]
    tests = [
        f"{name} == {values[name].removesuffix('.0')}"
        for name in dict.fromkeys(names)
        if re.fullmatch(r"-?\d+(\.0)?", values.get(name, ""))
    ]
    zeros = [test for test in tests if test.endswith(" 0")]
    conditions = [*(f"{a} {code.AND} {b}" for a in tests[:3] for b in zeros if a != b), *zeros]
    if code.language == "python":
        conditions += [f"not {name}" for name in sorted(used & visible.keys() - values.keys())]
    return sorted(conditions, key=len)[:MOST_CONDITIONS]
