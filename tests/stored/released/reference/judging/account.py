"""What a transcript says, worked out once. Most of a class prints most runs alike."""

import functools
from collections.abc import Mapping
from typing import NamedTuple

from twentyone.judging import Fault, Setting
from twentyone.model import Ending, Inputs, Run, Stderr

from .draws import Dealt
from .layout import check_text
from .play import Play
from .shown import Told
from .turns import read_steps

REMEMBERED = 1500


class Account(NamedTuple):
    play: Play
    text_faults: tuple[Fault, ...]


def tell(run: Run, setting: Setting) -> Told:
    turns = tuple([(turn.output, turn.stderr) for turn in run.turns])
    return _tell(run.typed, turns, setting)


@functools.lru_cache(REMEMBERED)
def _tell(typed: Inputs, turns: tuple[tuple[str, Stderr], ...], setting: Setting) -> Told:
    return Told(read_steps(typed, turns, setting.wordings))


def account_for(
    run: Run, told: Told, dealt: Dealt, learned: Mapping[str, str], setting: Setting
) -> Account:
    dealers = tuple(
        [
            (index, draw.value + 16)
            for index, turn in enumerate(run.turns)
            for draw in turn.draws
            if draw.limit == 11
        ]
    )
    known = tuple(dealt.values.items()), dealt.unreliable, dealers, tuple(learned.items())
    return _account_for(told, run.ending, setting, *known)


@functools.lru_cache(REMEMBERED)
def _account_for(
    told: Told,
    ending: Ending,
    setting: Setting,
    values: tuple[tuple[tuple[int, str], int], ...],
    unreliable: frozenset[tuple[int, str]],
    dealers: tuple[tuple[int, int], ...],
    learned: tuple[tuple[str, str], ...],
) -> Account:
    play = Play(told.steps, ending, Dealt(dict(values), [], unreliable), dealers, dict(learned))
    whole = told.steps if ending in ("waiting", "exit", "crash") else told.steps[:-1]
    return Account(play, tuple(check_text(whole, play.results, setting)))
