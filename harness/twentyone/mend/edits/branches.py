"""A branch for what the run came with. Its body is another branch's, or one like it."""

import re
from collections.abc import Iterator, Sequence
from functools import lru_cache, partial

from rapidfuzz import fuzz

from twentyone.mend.code import Code, Gap, Statement, after, before
from twentyone.mend.edits.conditions import past_anothers_limit, true_at, true_in_chain
from twentyone.mend.edits.ideas import LONGEST_COPY, Idea, cost_of_printing, printing
from twentyone.mend.speech import letters, lines_of
from twentyone.mend.suspects import Clues
from twentyone.submission.syntax import line_of, text_of

COUNTED = re.compile(r"([\w.]+) *(?:\+\+|\+= *1\b|= *\1 *\+ *1\b)|\+\+([\w.]+)")
MOST_BODIES = 14

Body = tuple[float, str]


def new_branches(code: Code, clues: Clues) -> Iterator[Idea]:
    if not clues.missing:
        return
    ran = {event.line for event in clues.this_turn}
    for chain in (s for s in code.statements if s.kind == "if" and s.sites and s.line in ran):
        yield from _in_chain(code, chain, clues)
    yield from _after_the_symptom(code, clues)


def _in_chain(code: Code, chain: Statement, clues: Clues) -> Iterator[Idea]:
    ran = {event.line for event in clues.this_turn}
    taken = [c for c in chain.clauses if any(each.line in ran for each in c.body.statements)]
    cost = 0.8 + min(clues.costs.get(site.line, 9) for site in chain.sites) / 2
    conditions = true_in_chain(code, chain.sites, clues)
    goes_wrong = taken and clues.extra
    overruling = list(past_anothers_limit(code, chain.sites, clues)) if goes_wrong else []
    for body_cost, body in _bodies(code, before(chain), clues, _near(chain)):
        for condition in overruling:
            step = partial(code.add_first_branch, chain, condition, body)
            yield Idea(cost + body_cost + 0.8, chain.line, [step])
        for rank, condition in enumerate([*conditions, ""]):
            # The same body for another case is a condition that was too narrow.
            twins = (c for c in chain.clauses if c.condition and c.body.statements)
            narrow = [c.condition for c in twins if code.source_of(c.body.statements) == body]
            line = line_of(narrow[0] or chain.node) if narrow else chain.sites[-1].line
            total = cost + body_cost + (0.2 * rank if condition else 0.3)
            if not taken or taken[0].condition is None:
                step = partial(code.add_branch, chain, condition, body)
                yield Idea(total, line, [step])
            if condition:  # It may have to be tested first.
                step = partial(code.insert, before(chain), code.conditional(condition, body))
                yield Idea(total + (0.9 if taken else 1.5), chain.line, [step])


def _near(chain: Statement) -> list[Statement]:
    """Chains that belong to the same decision."""
    statements = chain.block.statements[max(chain.index - 3, 0) : chain.index + 4]
    return [each for each in statements if each.kind == "if"]


def _after_the_symptom(code: Code, clues: Clues) -> Iterator[Idea]:
    """A test that the program does not have at all."""
    for site in code.sites_at.get(clues.at.line, ())[:1]:
        gap = after(site.statement)
        names = [*sorted(site.names), *clues.variables[:2]]
        conditions = true_at(code, gap, names, clues.at.values)
        for name in names[:1]:
            conditions += [f"{name} > {number - 1}" for number in clues.numbers[:1]]
        for body_cost, body in _bodies(code, gap, clues, ()):
            for rank, condition in enumerate(conditions[:4]):
                for extra, jump in enumerate(["", *code.jumps_at(gap)[:2]]):
                    text = code.conditional(condition, f"{body}\n{jump}".rstrip())
                    cost = 1.4 + body_cost + 0.25 * rank + 0.1 * extra
                    yield Idea(cost, gap.line, [partial(code.insert, gap, text)])


def _bodies(code: Code, gap: Gap, clues: Clues, near: Sequence[Statement]) -> list[Body]:
    wanted, speech = clues.missing[0], clues.speech
    printed = (speech.printed.get(event.line, "") for event in clues.this_turn)
    said = [line for text in printed for line in lines_of(text)]
    message = printing(code, gap, wanted, clues)
    found: dict[str, float] = {message: 1.2} if message else {}
    for owner in (s for s in code.statements if s.kind not in ("loop", "function")):
        for run in (clause.body.statements for clause in owner.clauses):
            speakers = [each for each in run if speech.phrases(each)]
            if not speakers or run[-1].lines[-1] - run[0].line > LONGEST_COPY:
                continue
            cost, text = 0.1 if owner in near else 0.5, code.source_of(run)
            if not code.can_copy(run, gap):
                continue
            # To say again what the turn has said is to go round the branch that said it.
            cost += 1.5 * any(speech.says(each, said) for each in speakers)
            if any(speech.says(each, [wanted]) and not each.clauses for each in speakers):
                found.setdefault(text, cost)
                continue
            # Its own message gives way to the one that is due.
            others = [s for s in speakers if not (s.clauses or speech.says(s, clues.missing))]
            for other in others[:3] if message else ():
                likeness = max(
                    fuzz.partial_ratio(p, letters(wanted)) for p in speech.phrases(other)
                )
                reworded = text.replace(text_of(other.node), message, 1)
                total = cost + 1.1 - likeness / 200
                total += 0.3 * (not any(each.written for each in run))
                found.setdefault(reworded, total)
                for recounted in _recounted(code, gap, reworded):
                    found.setdefault(recounted, total + 0.25)
    bodies = [(cost + cost_of_printing(clues), text) for text, cost in found.items()]
    return sorted(bodies)[:MOST_BODIES]


@lru_cache(256)
def _counters(text: str) -> list[str]:
    return list(dict.fromkeys(first or second for first, second in COUNTED.findall(text)))


def _recounted(code: Code, gap: Gap, body: str) -> Iterator[str]:
    """The body, counting up another of the program's counters."""
    own, every = _counters(body), _counters(code.text)
    for counter in own[:2]:
        for other in (name for name in every if name not in own and name in code.visible_at(gap)):
            yield re.sub(rf"\b{re.escape(counter)}\b", other, body)
