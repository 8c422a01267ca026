"""Works out which recorded draw lies behind each value that a program showed."""

import functools
from collections import defaultdict
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from twentyone.model import Draw, Run

from ...edition import Edition
from ..parse.values import RandomValue, Transcript

DEFAULT_LIMIT = 2**31 - 1  # of next_int() without an argument
REMEMBERED = 12  # How far back an unused draw may still turn out to be a value's.

Draws = Sequence[Sequence[Draw]]  # by turn


class Made(NamedTuple):
    order: int
    turn: int
    draw: Draw


class Pair(NamedTuple):
    shown: RandomValue
    made: Made | None
    skipped: Sequence[Made] = ()  # earlier draws that nothing has used
    sure: bool = True  # no draw from another line fits as well


def range_of(is_card: bool, edition: Edition) -> range:
    return edition.ranks if is_card else edition.dealer_hands


def value_of(shown: RandomValue, draw: Draw, edition: Edition) -> int | None:
    """What a draw should give, if its range is right. The remainder of a wider one is as good."""
    values = range_of(shown.is_card, edition)
    usable = draw.limit and (draw.limit % len(values) == 0 or draw.limit == DEFAULT_LIMIT)
    return values[draw.value % len(values)] if usable else None


def _is_for_the_other(shown: RandomValue, made: Made, edition: Edition) -> bool:
    own, other = range_of(shown.is_card, edition), range_of(not shown.is_card, edition)
    return made.draw.limit == len(other) != len(own)


def _explains(shown: RandomValue, made: Made, edition: Edition) -> bool:
    if shown.is_blank and made.turn != shown.turn.number:
        return False
    if (value := value_of(shown, made.draw, edition)) is not None:
        return shown.fits(value, edition)
    if shown.named is None or _is_for_the_other(shown, made, edition):
        return False
    return shown.named - made.draw.value in (0, range_of(shown.is_card, edition).start)


def _choose(
    shown: RandomValue, unused: Sequence[Made], may_guess: bool, edition: Edition
) -> tuple[Made | None, bool]:
    of_this_turn = [made for made in unused if made.turn == shown.turn.number]
    candidates = (*unused[-REMEMBERED:], *unused[:1])
    fitting = [made for made in candidates if _explains(shown, made, edition)]
    if not fitting and may_guess:
        fitting = of_this_turn

    def likelihood(made: Made) -> tuple[bool, ...]:
        exact = shown.named is not None and value_of(shown, made.draw, edition) == shown.named
        return not _is_for_the_other(shown, made, edition), exact, [made] == of_this_turn[:1]

    sure = len({made.draw.stack for made in fitting}) == 1 and not shown.is_blank
    return max(fitting, key=likelihood, default=None), sure


def pairs_in(run: Run, transcript: Transcript, edition: Edition) -> Sequence[Pair]:
    return _pairs(tuple([turn.draws for turn in run.turns]), transcript, edition)


@functools.lru_cache(256)  # An edit leaves many games as they were.
def _pairs(draws: Draws, transcript: Transcript, edition: Edition) -> Sequence[Pair]:
    return list(_pair_up(draws, transcript.values, edition))


def _pair_up(draws: Draws, values: Sequence[RandomValue], edition: Edition) -> Iterator[Pair]:
    by_turn: dict[int, list[RandomValue]] = defaultdict(list)
    for shown in values:
        by_turn[shown.turn.number].append(shown)
    unused: list[Made] = []
    order = 0
    for index, own in enumerate(draws):
        wanted = by_turn.get(index, [])
        if not (own or wanted):
            continue
        fresh = [Made(order + n, index, draw) for n, draw in enumerate(own) if draw.generator]
        order += len(own)
        in_step = len(fresh) == len(wanted) and all(
            shown.named == value_of(shown, made.draw, edition)
            if unused
            else not _is_for_the_other(shown, made, edition)
            for shown, made in zip(wanted, fresh, strict=True)
        )
        if in_step:
            yield from (Pair(s, made, unused) for s, made in zip(wanted, fresh, strict=True))
            continue
        unused = unused[-5 * REMEMBERED :] + fresh
        for position, shown in enumerate(wanted, 1):
            # A draw that does not fit is this value's only if nothing later needs it.
            spare = sum(made.turn == index for made in unused) > len(wanted) - position
            may_guess = spare and len(fresh) == len(own) and not shown.is_blank
            made, sure = _choose(shown, unused, may_guess, edition)
            unused = [other for other in unused if other is not made]
            yield Pair(shown, made, [m for m in unused if made and m.order < made.order], sure)
