"""A mistake that shows only after an input which should have changed nothing began there."""

from collections.abc import Callable, Sequence
from typing import NamedTuple

from twentyone.assignment.answers import AnswerKey
from twentyone.diagnose.causes import Sighting
from twentyone.judging import Examiner
from twentyone.model import Inputs
from twentyone.text import listing

MOST_ASIDES, TRIES_FOR_EACH = 6, 2


class Upset(NamedTuple):
    """An aside is an input that does not move play along."""

    sighting: Sighting  # one that follows an aside of the first of the rules
    asides: dict[str, str]  # by the rule that answers it, in the rubric's order

    @property
    def rule(self) -> str:
        return next(iter(self.asides))

    @property
    def sentence(self) -> str:
        return f"It happens only once {listing(list(self.asides.values()), 'or')} has been typed."


def first_aside(inputs: Inputs, key: AnswerKey) -> int | None:
    """Its turn, unless it is the last input."""
    moves = key.model.main_moves if key.model else inputs
    return next((turn for turn, typed in enumerate(inputs[:-1], 1) if typed not in moves), None)


def find_upset(
    shortest: Sighting,
    sightings: Sequence[Sighting],
    key: AnswerKey,
    examiner: Examiner,
    again: Callable[[Inputs], Sighting | None],
) -> Upset | None:
    """The shortest sighting needs any aside that it still has. Other asides may do as well."""
    turn = first_aside(shortest.inputs, key)
    if turn is None or key.model is None or shortest.fault.is_self_evident:
        return None
    moves = key.model.main_moves
    own_rule = examiner.examine(shortest.run.until(turn)).last_rule
    found = {own_rule: (shortest.inputs[turn - 1], shortest)}
    alike = [s for s in sightings if s.hidden == shortest.hidden and not s.run.draws]
    asides = dict.fromkeys(typed for s in alike for typed in s.inputs[:-1] if typed not in moves)
    for aside in list(asides)[:MOST_ASIDES]:
        having = [each for each in alike if aside in each.inputs[:-1]][:TRIES_FOR_EACH]
        rule = examiner.examine(having[0].run.until(having[0].inputs.index(aside) + 1)).last_rule
        for *before, last in (each.inputs for each in having if rule not in found):
            alone = again((*(typed for typed in before if typed in (*moves, aside)), last))
            if alone and aside in alone.inputs[:-1]:
                found[rule] = aside, alone
    rules = [rule.name for rule in key.assignment.rubric if rule.name in found]
    return Upset(found[rules[0]][1], {rule: found[rule][0] for rule in rules})
