"""Takes one turn through the diagnosis: predict, compare, explain."""

import functools
from collections.abc import Sequence
from typing import NamedTuple

from twentyone.judging import Fault
from twentyone.model import Ending

from ..edition import Edition
from ..game import MENU, Choice
from .compare import Differences, compare
from .draws.drawn import DrawnInTurn
from .explain.turn import explain_turn
from .parse.turns import Screen, Turn
from .predict import Position, Prediction, Predictor

Meanings = tuple[tuple[str, str], ...]  # see `Predictor`


class Judgement(NamedTuple):
    prediction: Prediction
    differences: Differences
    faults: Sequence[Fault]
    rule: str  # see `Ruling`
    derails: bool
    working: frozenset[str]  # the rules that the turn showed working
    situations: frozenset[str]
    result: str | None  # the text that its result line stands for, if that is the right one


def judge(
    predictor: Predictor, turn: Turn, ending: Ending | None, is_answered: bool, edition: Edition
) -> Judgement:
    """`ending` is the run's, in its last turn. `is_answered` says that more output follows."""
    screen, has_asked = turn.screen, predictor.has_asked
    broken_off = ending not in (None, "waiting", "exit")
    cut_short = ending not in (None, "waiting") and not screen.has(MENU)
    prediction = predictor.predict(turn, broken_off, cut_short)
    differences = compare(prediction.due, prediction.shown)
    # A prompt may show only after its read, so it can be missing if no answer follows.
    if not is_answered and "prompt" in differences and screen.has(MENU):
        differences = {name: each for name, each in differences.items() if name != "prompt"}
    ruling = explain_turn(turn, prediction, differences, ending, has_asked, edition)
    # A fault that is put down to another mistake costs nothing, but earns nothing either.
    working = ruling.judged.difference(f.rule for f in ruling.faults if f.explained_by)
    is_right = "result" in prediction.shown and "result" not in differences
    return Judgement(
        prediction,
        differences,
        ruling.faults,
        ruling.rule,
        ruling.derails,
        frozenset(working),
        frozenset(prediction.situations),
        prediction.due["result"] if is_right else None,
    )


def judge_move(
    predictor: Predictor,
    turn: Turn,
    drawn: DrawnInTurn,
    meanings: Meanings,
    ending: Ending | None,
    is_answered: bool,
    edition: Edition,
) -> Judgement:
    """The same, for a turn that does not ask for the statistics.

    Most of those recur in other games, in a program's edits and in other programs. So each is
    judged once, as if it were the first after the start, and its faults are then put in place.
    """
    shown = turn.choice, turn.typed, turn.screen
    found, after = _judged_alone(
        predictor.position, shown, drawn, meanings, ending, is_answered, edition
    )
    predictor.catch_up(after)
    if not found.faults:
        return found
    later = max(turn.number - 1, 0)
    faults = [
        fault._replace(turn=fault.turn + later, offset=(fault.offset or 0) + turn.offset)
        for fault in found.faults
    ]
    return found._replace(faults=faults)


@functools.lru_cache(8192)
def _judged_alone(
    position: Position,
    shown: tuple[Choice, str, Screen],
    drawn: DrawnInTurn,
    meanings: Meanings,
    ending: Ending | None,
    is_answered: bool,
    edition: Edition,
) -> tuple[Judgement, Predictor]:
    choice, typed, screen = shown
    turn = Turn(0 if choice == "start" else 1, choice, typed, screen, 0)
    predictor = Predictor(edition, drawn.as_turn(turn.number), dict(meanings))
    predictor.start_from(position)
    return judge(predictor, turn, ending, is_answered, edition), predictor
