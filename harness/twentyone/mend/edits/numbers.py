"""A number that is printed wrongly: its decimals, its fraction, its scale, or a fixed one."""

import re
from collections.abc import Iterator

from tree_sitter import Node

from twentyone.mend.code import CALLS, NUMERIC, TEXTS, Code, Site
from twentyone.mend.edits.ideas import Idea, rewriting, whole_value
from twentyone.mend.speech import letters
from twentyone.mend.suspects import Clues, Symptom
from twentyone.submission.syntax import line_of, text_of

DECIMALS = re.compile(r"\d\.(\d+)")
NUMBER = re.compile(r"-?\d[\d.,]*(?:[eE]-?\d+)?|\.\d+|NaN|Infinity")


def number_edits(code: Code, clues: Clues, symptom: Symptom) -> Iterator[Idea]:
    for site in code.sites_at.get(clues.at.line, ()):
        yield from _fixed_numbers(code, site, clues)
        if due := DECIMALS.findall(symptom.message) and DECIMALS.findall(symptom.expected):
            yield from _formats(code, site, clues, len(due[-1]))
            yield from _scales(code, site, clues) if "%" in symptom.message else ()


def _writers(code: Code, site: Site, clues: Clues) -> list[Site]:
    """This turn's assignments before the site, latest first."""
    lines = [event.line for event in clues.this_turn]
    lines = lines[: lines.index(site.line)] if site.line in lines else lines
    return [
        each for line in reversed(lines) for each in code.sites_at.get(line, ()) if each.written
    ]


def _formats(code: Code, site: Site, clues: Clues, decimals: int) -> Iterator[Idea]:
    for each in (site, *_writers(code, site, clues)):
        for literal in (node for node in each.parts if node.type in TEXTS):
            text = text_of(literal)
            if (changed := re.sub(r"(?<=[%:])(?:\d*\.\d+)?f", f".{decimals}f", text)) != text:
                line = line_of(literal)
                yield Idea(-1.1, line, [rewriting(code, each, literal, changed)])
    shown = clues.speech.printed.get(site.line, "")
    numbers = list(NUMBER.finditer(shown))
    for node in reversed(_values_printed(code, site)):
        writers: list[Site] = []
        plain, exact = text_of(node), _exact(code, site, node, clues, writers)
        is_rounded_here = re.search(r"\b(round|int)\b", plain)
        origin = writers[-1].line if writers and not is_rounded_here else line_of(node)
        for cost, line, value in ((-1, line_of(node), plain), (-0.8, origin, exact)):
            formatted = code.with_decimals(value, decimals)
            if node.parent and node.parent.type == "interpolation":
                step = rewriting(code, site, node.parent, f"{{{value}:.{decimals}f}}")
            else:
                step = rewriting(code, site, node, formatted)
            yield Idea(cost, line, [step])
            if len(numbers) == 1:  # What surrounds the number may be part of the mistake.
                pieces = [shown[: numbers[0].start()], formatted, shown[numbers[0].end() :]]
                yield Idea(
                    cost + 0.1, line, [rewriting(code, site, site.node, code.printing(pieces))]
                )


def _scales(code: Code, site: Site, clues: Clues) -> Iterator[Idea]:
    """A share of one, where a percentage is due."""
    for each in (site, *_writers(code, site, clues)):
        for node in each.parts:
            if text_of(node.child_by_field_name("operator")) == "/":
                step = rewriting(code, each, node, f"100 * ({text_of(node)})")
                yield Idea(-1.2, line_of(node), [step])


def _holds(outer: Node, inner: Node) -> bool:
    return outer.start_byte <= inner.start_byte and inner.end_byte <= outer.end_byte


def _values_printed(code: Code, site: Site) -> list[Node]:
    """The largest parts of a print statement that may be the number."""
    kinds, found = code.kinds_at(site), list[Node]()
    for node in site.parts:
        is_value = node in site.variables or code.kind_of(node, kinds) in NUMERIC
        is_value &= any(_holds(node, each) for each in site.variables)
        is_value &= not any(part.type in TEXTS and _holds(node, part) for part in site.parts)
        is_stream = text_of(node) in ("System.out", "out")
        if is_value and not is_stream and not any(_holds(outer, node) for outer in found):
            found.append(node)
    return found


def _exact(code: Code, site: Site, node: Node, clues: Clues, seen: list[Site]) -> str:
    """The expression with this turn's assignments written in, and nothing cut off or rounded.

    `seen` gains those assignments.
    """
    parts = [child for child in node.named_children if "comment" not in child.type]
    if node in site.variables:
        for writer in (each for each in _writers(code, site, clues) if each not in seen):
            value = writer.assigned_value if text_of(node) in writer.written else None
            is_derived = value is not None and re.search(r"[/*(]", text_of(value))
            if value and is_derived and not re.match(r"[\w.]+[-+*/]=", writer.text):
                seen.append(writer)
                return f"({_exact(code, writer, value, clues, seen)})"
        return code.as_fraction(text_of(node))
    if node.type.startswith("binary"):
        left, right = (_exact(code, site, part, clues, seen) for part in parts)
        return f"{left} {text_of(node.child_by_field_name('operator')).replace('//', '/')} {right}"
    if arguments := node.child_by_field_name("arguments"):
        parts = [part for part in arguments.named_children if any(code.variables_in(part))][:1]
    if parts and node.type.startswith(("parenthesized", "cast", *CALLS)):
        return f"({_exact(code, site, parts[-1], clues, seen)})"
    return text_of(node)


def _fixed_numbers(code: Code, site: Site, clues: Clues) -> Iterator[Idea]:
    """A number that is written into a message, where a variable should stand."""
    shown = clues.speech.printed.get(site.line, "")
    found = re.search(r"\d+", shown)
    if found is None or site.names - {"System.out"} or not letters(shown):
        return
    for name, kind in code.kinds_at(site).items():
        value = whole_value(clues.at.values, name) if kind == "whole" else None
        for step in sorted({n - value for n in clues.numbers if value is not None} & {0, 1, 2}):
            pieces = [shown[: found.start()], f"{name} + {step}", shown[found.end() :]]
            yield Idea(
                0.3 + step / 10,
                site.line,
                [rewriting(code, site, site.node, code.printing(pieces))],
            )
