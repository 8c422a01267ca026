"""Takes one run through the diagnosis, a turn at a time: predict, compare, explain."""

import functools
from collections.abc import Iterable, Mapping, Sequence
from typing import NamedTuple

from twentyone.judging import Fault, Setting
from twentyone.model import Ending

from ..edition import Edition
from ..game import MENU, RESULT_OF
from ..situations import sequence
from .compare import compare
from .draws.drawn import Drawn, Slot
from .explain.counts import CountsShown, counts_shown
from .explain.percentage import PercentageShown, percentage_shown
from .explain.text import text_faults
from .explain.turn import explain_turn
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
    dealers = tuple((turn, tuple(hands)) for turn, hands in drawn.dealers.items())
    draws = tuple(drawn.values.items()), drawn.unreliable, dealers
    return _follow(tuple(turns), ending, draws, tuple(meanings.items()), edition, setting)


@functools.lru_cache(256)  # An edit leaves many games as they were.
def _follow(
    turns: Sequence[Turn],
    ending: Ending,
    draws: tuple[Iterable[tuple[Slot, int]], frozenset[Slot], Iterable[tuple[int, Sequence[int]]]],
    meanings: Iterable[tuple[str, str]],
    edition: Edition,
    setting: Setting,
) -> Followed:
    values, unreliable, dealers = draws
    drawn = Drawn(dict(values), (), unreliable, dict(dealers))
    predictor = Predictor(edition, drawn, dict(meanings))
    faults: list[Fault] = []
    percentages: list[PercentageShown] = []
    evidence, situations, counts, unread = [], [], [], []
    results: list[str | None] = []
    derailed, last_end = False, None
    last_answered = len(turns) - 1 - (ending != "waiting" and not turns[-1].screen.text.strip())
    for turn, previous in zip(turns, [None, *turns], strict=False):
        screen, choice = turn.screen, turn.choice
        own_ending = ending if turn is turns[-1] else None
        excused = choice == "statistics" and not predictor.games
        # The rules say nothing of play past the target, or of answers to other questions.
        is_past = choice != "exit" and (predictor.state.hand or 0) >= edition.target
        is_judged = not (derailed or excused or is_past)
        has_asked = predictor.has_asked

        broken_off = own_ending not in (None, "waiting", "exit")
        cut_short = own_ending not in (None, "waiting") and not screen.has(MENU)
        prediction = predictor.predict(turn, broken_off, cut_short)
        differences = compare(prediction.due, prediction.shown)
        # A prompt may show only after its read, so it can be missing if no answer follows.
        if turn.number >= last_answered and "prompt" in differences and screen.has(MENU):
            differences = {name: each for name, each in differences.items() if name != "prompt"}
        ruling = explain_turn(turn, prediction, differences, own_ending, has_asked, edition)

        derailed = ruling.derails
        met = [choice, *([sequence(previous.choice, choice)] if previous else [])]
        situations.append(frozenset([*met, *prediction.situations] if is_judged else met))
        # A fault that is put down to another mistake costs nothing, but earns nothing either.
        working = ruling.judged.difference(f.rule for f in ruling.faults if f.explained_by)
        evidence.append(frozenset(working if is_judged else ()))
        is_right = is_judged and "result" in prediction.shown and "result" not in differences
        results.append(prediction.due["result"] if is_right else None)
        if is_judged:
            faults += ruling.faults
        elif choice in ("hit", "hold"):
            predictor.doubt_counts()
        if prediction.events is not None:
            counts.append(counts_shown(turn, prediction, differences, last_end))
            percentages += percentage_shown(turn, predictor.outcomes, predictor.games)
        last_end = turn.number if prediction.outcome else last_end
        line = screen.slots.get("result")
        if line and not line.kind and prediction.answered and prediction.outcome:
            unread.append((line.shape, RESULT_OF[prediction.outcome]))
    whole = turns if ending in ("waiting", "exit", "crash") else turns[:-1]
    spoilt = {found.turn for found in faults if found.code in LINES_MISSING}
    slips = list(text_faults(whole, results, spoilt, edition, setting))
    return Followed(
        faults, slips, evidence, situations, counts, percentages, unread, ruling.rule, excused
    )
