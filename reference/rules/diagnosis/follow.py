"""Takes one run through the diagnosis, a turn at a time."""

import functools
from collections.abc import Mapping, Sequence
from typing import NamedTuple

from twentyone.judging import Fault, Setting
from twentyone.model import Ending

from ..edition import Edition
from ..game import RESULT_OF, Choice
from ..situations import sequence
from .draws.drawn import Drawn, DrawnInTurn
from .explain.counts import CountsShown, counts_shown
from .explain.percentage import PercentageShown, percentage_shown
from .explain.text import text_faults
from .judge import Meanings, judge, judge_move
from .parse.turns import Turn
from .predict import Predictor

# Where one of these leaves a line out, the white space around its place goes with it.
LINES_MISSING = ("result-missing", "card-not-shown", "hand-not-shown", "hands-not-shown")


class Followed(NamedTuple):
    """The counts and percentages are judged later, together with those of the other runs."""

    faults: Sequence[Fault]
    text_faults: Sequence[Fault]
    evidence: Sequence[frozenset[str]]  # for each turn, the rules that it showed working
    situations: Sequence[frozenset[str]]
    counts: Sequence[CountsShown]
    percentages: Sequence[PercentageShown]
    unread_results: Sequence[tuple[str, str]]  # the shape of each such line, and the result due
    last_rule: str
    ends_excused: bool  # The handout leaves the answer to the last input open.


def follow(
    turns: Sequence[Turn],
    ending: Ending,
    drawn: Drawn,
    meanings: Mapping[str, str],
    edition: Edition,
    setting: Setting,
) -> Followed:
    draws = drawn.by_turn(len(turns))
    return _follow(tuple(turns), ending, draws, tuple(meanings.items()), edition, setting)


@functools.lru_cache(256)  # An edit leaves many games as they were.
def _follow(
    turns: Sequence[Turn],
    ending: Ending,
    draws: Sequence[DrawnInTurn],
    meanings: Meanings,
    edition: Edition,
    setting: Setting,
) -> Followed:
    predictor = Predictor(edition, Drawn({}), {})  # It predicts only the statistics itself.
    faults: list[Fault] = []
    percentages: list[PercentageShown] = []
    evidence, situations, counts, unread = [], [], [], []
    results: list[str | None] = []
    derailed, last_end, previous = False, None, None
    last_answered = len(turns) - 1 - (ending != "waiting" and not turns[-1].screen.text.strip())
    for turn, its_draws in zip(turns, draws, strict=True):
        screen, choice = turn.screen, turn.choice
        own_ending = ending if turn is turns[-1] else None
        is_answered = turn.number < last_answered
        excused = choice == "statistics" and not predictor.games
        # The rules say nothing of play past the target, or of answers to other questions.
        is_past = choice != "exit" and (predictor.state.hand or 0) >= edition.target
        is_judged = not (derailed or excused or is_past)
        if choice == "statistics":
            found = judge(predictor, turn, own_ending, is_answered, edition)
        else:
            found = judge_move(
                predictor, turn, its_draws, meanings, own_ending, is_answered, edition
            )
        prediction, derailed = found.prediction, found.derails

        met, previous = _met_by_choosing(previous, choice), choice
        situations.append(met | found.situations if is_judged else met)
        evidence.append(found.working if is_judged else frozenset())
        results.append(found.result if is_judged else None)
        if is_judged:
            faults += found.faults
        elif choice in ("hit", "hold"):
            predictor.doubt_counts()
        if prediction.events is not None:
            counts.append(counts_shown(turn, prediction, found.differences, last_end))
            percentages += percentage_shown(turn, predictor.outcomes, predictor.games)
        last_end = turn.number if prediction.outcome else last_end
        line = screen.slots.get("result")
        if line and not line.kind and prediction.answered and prediction.outcome:
            unread.append((line.shape, RESULT_OF[prediction.outcome]))
    whole = turns if ending in ("waiting", "exit", "crash") else turns[:-1]
    spoilt = {fault.turn for fault in faults if fault.code in LINES_MISSING}
    slips = list(text_faults(whole, results, spoilt, edition, setting))
    return Followed(
        faults, slips, evidence, situations, counts, percentages, unread, found.rule, excused
    )


@functools.cache
def _met_by_choosing(previous: Choice | None, choice: Choice) -> frozenset[str]:
    return frozenset([choice, sequence(previous, choice)] if previous else [choice])
