"""A wider or a narrower condition."""

import re
from collections.abc import Iterator, Mapping, Sequence

from twentyone.mend.code import Code, Gap, Site, before
from twentyone.mend.edits.ideas import Idea, rewriting, whole_numbers, whole_value
from twentyone.mend.speech import lines_of
from twentyone.mend.suspects import Clues
from twentyone.submission.syntax import text_of

OPPOSITES = {" > ": " <= ", " == ": " != ", " >= ": " < "}
MOST_CONDITIONS = 8


def true_at(code: Code, gap: Gap, names: Sequence[str], values: Mapping[str, str]) -> list[str]:
    """Comparisons that these values satisfy, between variables and with the program's numbers."""
    kinds = code.visible_at(gap)
    known = {
        name: value
        for name in dict.fromkeys(names)
        if kinds.get(name) == "whole" and (value := whole_value(values, name)) is not None
    }
    tested = [site for site in code.sites if site.is_condition]
    found = [
        f"{a} {'>' if known[a] > known[b] else '=='} {b}"
        for a in known
        for b in known
        if (known[a] > known[b] or (known[a] == known[b] and a < b))
        and any({a, b} <= site.names for site in tested)
    ]
    for name, value in known.items():
        constants = {n for site in tested if name in site.names for _, n in whole_numbers(site)}
        lower = sorted((c for c in constants if c < value), reverse=True)
        higher = sorted(c for c in constants if c > value)
        own = [f"{name} == {value}", *(f"{name} > {c}" for c in lower[:2])]
        own += [f"{name} >= {value}"] * (value in constants)
        if lower and higher and higher[0] - lower[0] > 2:  # The gap between two tests.
            own.insert(0, f"({name} > {lower[0]} {code.AND} {name} < {higher[0]})")
        found += own
    return found


def opposite(code: Code, condition: str) -> str:
    if condition.startswith("("):
        return f"{code.NOT}{condition}"
    sign = next(sign for sign in OPPOSITES if sign in condition)
    return condition.replace(sign, OPPOSITES[sign])


def _values_at(chain: Sequence[Site], clues: Clues) -> Mapping[str, str]:
    lines = {site.line for site in chain}
    return next((e for e in reversed(clues.events) if e.line in lines), clues.at).values


def past_anothers_limit(code: Code, chain: Sequence[Site], clues: Clues) -> Iterator[str]:
    """A test of a variable that has no limit, by the highest that it passes among the others'."""
    limits = {site: dict(whole_numbers(site)) for site in code.sites if site.is_condition}
    for name in dict.fromkeys(text_of(node) for site in chain for node in site.variables):
        value = whole_value(_values_at(chain, clues), name)
        if value is None or any(limits[site] for site in limits if name in site.names):
            continue
        if lower := [n for numbers in limits.values() for n in numbers.values() if n < value]:
            yield f"{name} > {max(lower)}"


def true_in_chain(code: Code, chain: Sequence[Site], clues: Clues) -> list[str]:
    """What held when the run last came to these conditions."""
    names = [text_of(node) for site in chain for node in site.variables]
    gap, values = before(chain[0].statement), _values_at(chain, clues)
    found = true_at(code, gap, [*names, *clues.variables[:2]], values)
    return found[:MOST_CONDITIONS]


def condition_edits(code: Code, clues: Clues) -> Iterator[Idea]:
    conditions = [site for site in code.sites if site.is_condition]
    for site in (site for site in conditions if site.line in clues.turns):
        base, whole = clues.costs[site.line] + (not clues.is_of_lines) / 2, text_of(site.node)
        if re.search(r" in [(\[{]|==.*==", whole):  # A list of values invites leaving one out.
            base = min(base, clues.costs[site.line]) - 0.4
        twins = [each for each in conditions if each.text == site.text]
        detour = 1.5 * _says_it_again(site, clues)
        for rank, condition in enumerate(true_in_chain(code, site.statement.sites, clues)):
            wider = f"{whole} {code.OR} {condition}"
            narrower = f"({whole}) {code.AND} {opposite(code, condition)}"
            own = base + rank / 5
            for cost, text in ((own + 1.1 + detour, wider), (own + 1.6, narrower)):
                yield Idea(cost, site.line, [rewriting(code, site, site.node, text)])
                if len(twins) > 1:
                    steps = [rewriting(code, twin, twin.node, text) for twin in twins]
                    yield Idea(cost + 0.1, site.line, steps, [twin.line for twin in twins])
        for node in site.parts:
            if node.type in (code.AND, code.OR) and (both := node.parent):
                lets_in = node.type == code.OR and clues.at.line in site.statement.lines
                cost = 1.2 if lets_in and site.statement.kind == "if" else base + 1.7
                for side in both.named_children:
                    yield Idea(cost, site.line, [rewriting(code, site, both, text_of(side))])
        if text := _compared_with_each(code, whole):
            yield Idea(base, site.line, [rewriting(code, site, site.node, text)])


def _says_it_again(site: Site, clues: Clues) -> bool:
    """Whether its branch prints what a later one rightly did. Widening it goes round that one."""
    ran = {event.line for event in clues.this_turn}
    clauses = site.statement.clauses if site.statement.kind == "if" else []
    index = next((n for n, each in enumerate(clauses) if each.condition == site.node), None)
    if index is None:
        return False
    later = (each for clause in clauses[index + 1 :] for each in clause.body.statements)
    printed = (clues.speech.printed.get(each.line, "") for each in later if each.line in ran)
    said = [line for text in printed for line in lines_of(text)]
    repeats = any(clues.speech.says(each, said) for each in clauses[index].body.statements)
    return repeats and set(said).isdisjoint(clues.extra)


def _compared_with_each(code: Code, condition: str) -> str:
    """What `x == 1 or 2` was meant to say."""
    found = re.fullmatch(r"\(?([\w.]+) *== *(\w+(?: or \d+)+)\)?", condition)
    values = found[2].split(" or ") if found else ()
    return f" {code.OR} ".join(f"{found[1]} == {value}" for value in values if found)
