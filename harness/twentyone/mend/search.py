"""Tries edits, likeliest first, and keeps those that do away with a mistake.

The budget is a count of runs, so a busy machine finds the same edits.
"""

import itertools
import logging
import math
from collections.abc import Callable, Iterable, Iterator, Sequence
from typing import NamedTuple

from twentyone.mend.code import Code, Edit
from twentyone.mend.lab import Attempt, trying
from twentyone.mend.suspects import Symptom
from twentyone.model import Inputs, Program, Run
from twentyone.run.history import Start

log = logging.getLogger(__name__)

BATCHES = (100, 200)  # Most mends are among the first, and fewer edits compile sooner.
LARGEST_BATCH = 30_000  # characters, so that a Java method stays within its 64 KB
PATIENCE = 0.35  # After an edit that will do, one that costs so much more may still do better.
PATIENCE_IF_PARTIAL = 1
MOST_EXAMINED = 40


class Harm(NamedTuple):
    """How wrong one run is."""

    amount: float
    faults: frozenset[tuple[int, str]]  # each a turn and a cause
    onset: int  # the first turn that is not right

    @property
    def causes(self) -> set[str]:
        return {cause for _, cause in self.faults}

    def spoils(self, before: "Harm", known: set[str]) -> bool:
        """Whether a turn that was right has a fault now, and not of a mistake known already."""
        return any(turn < before.onset and cause not in known for turn, cause in self.faults)


Weigh = Callable[[Run], Harm]


class Trial(NamedTuple):
    """Of an edit that helps. The least is the best."""

    is_partial: bool  # The mistake still shows somewhere, or another one in its place.
    amount: float
    cost: float
    edit: Edit


class Found(NamedTuple):
    trials: Sequence[Trial]  # best first
    runs: int  # spent


def _batches(edits: Iterable[Edit]) -> Iterator[list[Edit]]:
    """Edits that cost less than nothing seldom fail, so they have a small batch to themselves."""
    batch: list[Edit] = []
    lengths = itertools.chain(BATCHES, itertools.repeat(BATCHES[-1]))
    size, length = 0, next(lengths)
    for edit in edits:
        if edit.stands_alone:
            yield [edit]
            continue
        if batch and batch[-1].cost < 0 <= edit.cost:
            yield batch
            batch, size = [], 0
        batch.append(edit)
        size += sum(len(text) for change in edit.changes for _, _, text in change.switched or ())
        if size > LARGEST_BATCH or len(batch) == length:
            yield batch
            batch, size, length = [], 0, next(lengths)
    yield from [batch] if batch else ()


class _Judge:
    """An edit must cure the symptom's own short run, and then lessen the harm in longer games."""

    def __init__(
        self, symptom: Symptom, games: Sequence[tuple[Inputs, int]], weigh: Weigh, attempt: Attempt
    ) -> None:
        self._games, self._weigh = [(symptom.inputs, symptom.draws), *games], weigh
        self._harms: dict[object, Harm] = {}
        self.runs = self.examined = 0
        self._before = [self._harm(attempt, None, game) for game in self._games]
        # One short run may not be enough to give the mistake the name that it has.
        seen, rule = self._before[0].causes, symptom.cause.partition("/")[0]
        namesakes = {cause for cause in seen if cause.startswith(f"{rule}/")}
        self._wanted = {symptom.cause} & seen or namesakes or seen
        self._is_named = symptom.cause in seen
        self._known = {cause for harm in self._before for cause in harm.causes} - self._wanted

    def _harm(self, attempt: Attempt, edit: Edit | None, game: tuple[Inputs, int]) -> Harm:
        self.runs += 1
        run = attempt(edit, *game)
        shown = (game, run.ending, *((turn.output, len(turn.draws)) for turn in run.turns))
        if shown not in self._harms:
            self._harms[shown] = self._weigh(run)
        return self._harms[shown]

    def trial(self, attempt: Attempt, edit: Edit, best: Trial | None) -> Trial | None:
        first, *others = self._before
        own = self._harm(attempt, edit, self._games[0])
        if own.amount >= first.amount or (self._is_named and own.causes & self._wanted):
            return None
        self.examined += 1
        amount, delay = own.amount, own.onset - first.onset
        is_partial = not own.causes <= first.causes - self._wanted
        if own.spoils(first, self._known):
            return None
        for game, before in zip(self._games[1:], others, strict=True):
            if best and (is_partial, round(amount, 2)) > best[:2]:
                return None
            harm = self._harm(attempt, edit, game)
            if harm.spoils(before, self._known):
                return None
            amount, delay = amount + harm.amount, delay + harm.onset - before.onset
            is_partial |= self._is_named and bool(harm.causes & self._wanted)
        # With one mistake gone, a later one may show more often than the two did together.
        helps = amount < sum(harm.amount for harm in self._before) or (delay > 0 and not is_partial)
        return Trial(is_partial, round(amount, 2), edit.cost, edit) if helps else None


def search(
    program: Program,
    code: Code,
    edits: Iterable[Edit],
    symptom: Symptom,
    games: Sequence[tuple[Inputs, int]],
    weigh: Weigh,
    start: Start,
    patience_if_partial: float = PATIENCE_IF_PARTIAL,
) -> Found:
    trials: list[Trial] = []
    judge: _Judge | None = None
    enough = math.inf

    def is_worth_trying(edit: Edit) -> bool:
        return edit.cost <= enough

    def may_become_so(edit: Edit) -> bool:
        return edit.cost <= enough + PATIENCE * all(trial.is_partial for trial in trials)

    for batch in _batches(itertools.takewhile(may_become_so, edits)):
        if not is_worth_trying(batch[0]) or (judge and judge.examined >= MOST_EXAMINED):
            break
        with trying(program, code, batch, start) as (compiled, attempt):
            for edit in compiled:
                if judge is None and edit.stands_alone:
                    with trying(program, code, (), start) as (_, unedited):
                        judge = _Judge(symptom, games, weigh, unedited)
                judge = judge or _Judge(symptom, games, weigh, attempt)
                if not is_worth_trying(edit) or judge.examined >= MOST_EXAMINED:
                    break
                best = min(trials, default=None)
                if trial := judge.trial(attempt, edit, best):
                    log.debug("line %d, after %d runs: %s", edit.line, judge.runs, trial[:3])
                    trials.append(trial)
                    if best and best.is_partial and not trial.is_partial:
                        enough = math.inf  # Its close rivals get their turn, however late it came.
                    patience = patience_if_partial if trial.is_partial else PATIENCE
                    enough = min(enough, edit.cost + (patience if trial.amount else -1))
    return Found(sorted(trials), judge.runs if judge else 0)
