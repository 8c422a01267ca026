"""Works out which recorded draw lies behind each value that a program showed."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from twentyone.model import Draw, Run

from .shown import Shown

RANGES = {True: (13, 1), False: (11, 16)}  # for a card or not: the limit, and what is added
REMEMBERED = 12


class Made(NamedTuple):
    order: int
    turn: int
    draw: Draw


class Pair(NamedTuple):
    shown: Shown
    made: Made | None
    skipped: Sequence[Made] = ()  # earlier draws that nothing has used
    sure: bool = True  # no draw from another line fits as well


def value_of(shown: Shown, draw: Draw) -> int | None:
    """What a draw should give, if its range is right. `next_int() % 13` is as good as any."""
    limit, base = RANGES[shown.is_card]
    usable = draw.limit and (draw.limit % limit == 0 or draw.limit == 2**31 - 1)
    return draw.value % limit + base if usable else None


def _is_for_the_other(shown: Shown, made: Made) -> bool:
    return made.draw.limit == RANGES[not shown.is_card][0]


def _explains(shown: Shown, made: Made) -> bool:
    if shown.is_blank and made.turn != shown.step.turn:
        return False
    if (value := value_of(shown, made.draw)) is not None:
        return shown.fits(value)
    added = (0, RANGES[shown.is_card][1])
    if shown.named is None or _is_for_the_other(shown, made):
        return False
    return shown.named - made.draw.value in added


def _choose(shown: Shown, unused: Sequence[Made], may_guess: bool) -> tuple[Made | None, bool]:
    turn = shown.step.turn
    fitting = [made for made in (*unused[-REMEMBERED:], *unused[:1]) if _explains(shown, made)]
    if not fitting and may_guess:
        fitting = [made for made in unused if made.turn == turn]

    next_in_line = next((made for made in unused if made.turn == turn), None)

    def likelihood(made: Made) -> tuple[bool, ...]:
        exact = shown.named is not None and value_of(shown, made.draw) == shown.named
        return not _is_for_the_other(shown, made), exact, made is next_in_line

    sure = len({made.draw.stack for made in fitting}) == 1 and not shown.is_blank
    return max(fitting, key=likelihood, default=None), sure


def pair_up(run: Run, values: Sequence[Shown]) -> Iterator[Pair]:
    by_turn: dict[int, list[Shown]] = defaultdict(list)
    for shown in values:
        by_turn[shown.step.turn].append(shown)
    unused: list[Made] = []
    order = 0
    for index, turn in enumerate(run.turns):
        fresh = [
            Made(order + n, index, draw) for n, draw in enumerate(turn.draws) if draw.generator
        ]
        order += len(turn.draws)
        wanted = by_turn.get(index, [])
        in_step = len(fresh) == len(wanted) and all(
            shown.named == value_of(shown, made.draw)
            if unused
            else not _is_for_the_other(shown, made)
            for shown, made in zip(wanted, fresh, strict=True)
        )
        if in_step:
            yield from (Pair(s, made, unused) for s, made in zip(wanted, fresh, strict=True))
            continue
        unused = unused[-5 * REMEMBERED :] + fresh
        for position, shown in enumerate(wanted, 1):
            # A draw that does not fit is this value's only if nothing later needs it.
            spare = sum(made.turn == index for made in unused) > len(wanted) - position
            may_guess = spare and len(fresh) == len(turn.draws) and not shown.is_blank
            made, sure = _choose(shown, unused, may_guess)
            unused = [other for other in unused if other is not made]
            yield Pair(shown, made, [m for m in unused if made and m.order < made.order], sure)
