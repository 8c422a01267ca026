"""A mistake that shows only after an input which should have changed nothing began there."""

from collections.abc import Callable, Collection, Sequence
from typing import NamedTuple

from twentyone.assignment.answers import AnswerKey
from twentyone.diagnose.causes import Sighting
from twentyone.judging import Examiner
from twentyone.model import Inputs
from twentyone.run.history import Runs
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


def keeping_only(moves: Collection[str], inputs: Inputs) -> Inputs:
    """The last input stays, whatever it is."""
    return (*(typed for typed in inputs[:-1] if typed in moves), inputs[-1])


def find_upset(
    shortest: Sighting,
    sightings: Sequence[Sighting],
    key: AnswerKey,
    examiner: Examiner,
    runs: Runs,
    again: Callable[[Inputs], Sighting | None],
) -> Upset | None:
    """The shortest sighting needs any aside that it still has. Other asides may do as well."""
    turn = first_aside(shortest.inputs, key)
    if turn is None or key.model is None or shortest.fault.is_self_evident:
        return None
    moves, draws = key.model.main_moves, shortest.run.draws
    upset = runs.get(shortest.inputs, draws)
    plain = runs.get(keeping_only(moves, shortest.inputs), draws)
    if (upset.turns[-1].output, upset.ending) == (plain.turns[-1].output, plain.ending):
        return None  # The asides change only what the examiner can tell.
    own_rule = examiner.examine(shortest.run.until(turn)).last_rule
    found = {own_rule: (shortest.inputs[turn - 1], shortest)}
    alike = [s for s in sightings if s.hidden == shortest.hidden and not s.run.draws]
    asides = dict.fromkeys(typed for s in alike for typed in s.inputs[:-1] if typed not in moves)
    for aside in list(asides)[:MOST_ASIDES]:
        having = [each for each in alike if aside in each.inputs[:-1]][:TRIES_FOR_EACH]
        rule = examiner.examine(having[0].run.until(having[0].inputs.index(aside) + 1)).last_rule
        for inputs in (each.inputs for each in having if rule not in found):
            alone = again(keeping_only((*moves, aside), inputs))
            if alone and aside in alone.inputs[:-1]:
                found[rule] = aside, alone
    rules = [rule.name for rule in key.assignment.rubric if rule.name in found]
    return Upset(found[rules[0]][1], {rule: found[rule][0] for rule in rules})
