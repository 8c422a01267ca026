"""Checks the draws that the provided generator recorded against the values shown."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple

from twentyone.judging import Fault
from twentyone.model import Draw, Place, Run

from .game import NAMES, PHRASES, Stream
from .shown import Shown

RULE = "random-order"
RANGES = {True: (13, 1), False: (11, 16)}  # for a card or not: the limit, and what is added


class Dealt(NamedTuple):
    """What a run's values really were, by turn and slot, where that can be known."""

    values: dict[tuple[int, str], int]
    faults: list[Fault]
    unreliable: frozenset[tuple[int, str]] = frozenset()  # not real cards, so not to be judged


class _Made(NamedTuple):
    draw: Draw
    turn: int
    order: int


def _value(shown: Shown, draw: Draw) -> int | None:
    """What a draw should give. `next_int() % 13` is as good as `next_int(13)`."""
    limit, base = RANGES[shown.is_card]
    usable = draw.limit and (draw.limit % limit == 0 or draw.limit == 2**31 - 1)
    return draw.value % limit + base if usable else None


def _fit(shown: Shown, made: _Made) -> int:
    value = _value(shown, made.draw)
    limit, base = RANGES[shown.is_card]
    if value is None:
        near = shown.named is not None and shown.named - made.draw.value in (0, base, base - 1)
        points = 4 * near + (made.draw.limit != RANGES[not shown.is_card][0])
    else:
        points = 3 + 4 * shown.fits(value) + (shown.named == value) + (made.draw.limit == limit)
    return 2 * points + 3 * (made.turn == shown.step.index)


def _pairs(
    run: Run, values: Sequence[Shown]
) -> Iterator[tuple[Shown, _Made | None, list[_Made], bool]]:
    """Each value with the draw behind it, the unused draws before that, and whether that is sure."""
    by_turn: dict[int, list[Shown]] = defaultdict(list)
    for shown in values:
        by_turn[shown.step.index].append(shown)
    unused: list[_Made] = []
    made_so_far = 0
    for index, turn in enumerate(run.turns):
        fresh = [_Made(d, index, made_so_far + n) for n, d in enumerate(turn.draws) if d.generator]
        made_so_far += len(turn.draws)
        wanted = by_turn.get(index, [])
        in_step = len(fresh) == len(wanted) and all(
            (value := _value(shown, made.draw)) is not None and shown.fits(value)
            if unused
            else made.draw.limit != RANGES[not shown.is_card][0]
            for shown, made in zip(wanted, fresh, strict=True)
        )
        unused = unused[-60:] + fresh
        foreign = len(fresh) < len(turn.draws)
        for position, shown in enumerate(wanted):
            later = wanted[position + 1 :]
            if in_step:
                options = [fresh[position]]
            else:
                spare = [made for made in unused if made.turn == index]
                scores = {made: _fit(shown, made) for made in unused[-12:] + unused[:1]}
                # A draw that does not fit is this value's only if nothing later needs it.
                enough = len(spare) > len(later) and not foreign and not shown.is_blank
                least = 0 if enough else 19 - 3 * (not foreign and not shown.is_blank)
                scores = {m: s for m, s in scores.items() if s >= least and (m in spare or s >= 16)}
                best = max(scores.values(), default=0)
                options = sorted((m for m in scores if scores[m] >= best - 3), key=lambda m: -scores[m])
            if options:
                unused.remove(options[0])
                sure = len({made.draw.stack for made in options}) == 1 and not shown.is_blank
                yield shown, options[0], [m for m in unused if m.order < options[0].order], sure
            else:
                yield shown, None, [], True


class Recorded:
    """For a program that uses the provided generator, or a standard one."""

    def __init__(self, runs: Iterable[tuple[Run, Sequence[Shown]]]) -> None:
        self._useful: set[Place] = set()
        self._early: set[Place] = set()
        offsets: dict[str, Counter[int]] = defaultdict(Counter)
        self._paired = {id(run): list(_pairs(run, values)) for run, values in runs}
        for pairs in self._paired.values():
            for shown, made, _, sure in pairs:
                if made and sure and shown.named is not None:
                    places = self._useful if made.turn == shown.step.index else self._early
                    places.update(made.draw.stack)
                    value = _value(shown, made.draw)
                    fits = value is not None and shown.fits(value)
                    offsets[shown.slot][0 if fits else shown.named - (value or 99)] += 1
        # Where a value is hardly ever the one drawn, the draw is turned into it wrongly.
        self._shifted = {slot for slot, seen in offsets.items() if seen[0] < 0.5 * seen.total()}

    def follow(self, run: Run, values: Sequence[Shown], stream: Stream) -> Dealt:
        dealt: dict[tuple[int, str], int] = {}
        faults, unreliable = [], set()
        suspects: dict[int, tuple[_Made, bool]] = {}
        generator, position, was_sure = None, 0, True
        pairs = self._paired.get(id(run)) or _pairs(run, values)
        for shown, made, skipped, sure in pairs:
            if made is None and shown.is_blank:
                continue
            due = stream.card(position) if shown.is_card else stream.dealer(position)
            position += 1
            visible = not shown.is_blank and due != (shown.named or shown.added)
            evidence = evidence_of(shown, due)
            if made is None:
                faults += [_undrawn(run, shown, evidence)] * visible
                unreliable |= (
                    {(shown.step.index, shown.slot)} if shown.named not in NAMES else set()
                )
                continue
            draw, value = made.draw, _value(shown, made.draw)
            generator = generator or draw.generator
            for other in skipped:
                if other.draw.generator == draw.generator:
                    suspects.setdefault(other.order, (other, sure and was_sure))
            was_sure = sure
            if value is None or shown.slot in self._shifted:
                unreliable |= (
                    {(shown.step.index, shown.slot)} if shown.named not in NAMES else set()
                )
                if visible and (value is None or not shown.fits(value)):
                    faults.append(_out_of_range(shown, draw, value))
                continue
            dealt[shown.step.index, shown.slot] = value
            if value == due or shown.is_blank:
                continue
            if draw.generator != generator:
                message = f"This number comes from a new P1Random, which starts again from its first number: {evidence}"
                faults.append(
                    Fault("generator-remade", RULE, message, shown.step.index, place=_place(draw))
                )
            for order, (other, certain) in list(suspects.items()):
                faults.append(self._wasted(other, certain, shown, values, run, evidence))
                del suspects[order]
        return Dealt(dealt, _first_of_each(faults), frozenset(unreliable))

    def _wasted(
        self,
        made: _Made,
        sure: bool,
        shown: Shown,
        values: Sequence[Shown],
        run: Run,
        evidence: str,
    ) -> Fault:
        # A helper that draws is not to blame when only one call of it is wasted.
        stack = made.draw.stack
        place = next((place for place in stack if place not in self._useful), _place(made.draw))
        early = place in self._early
        fate = ", before it is needed" if early else " and never used"
        step = next((value.step for value in values if value.step.index == made.turn), None)
        result = step.parts.slots.get("result") if step else None
        if made.turn == 0:
            when = "at the start"
        elif result and result.kind in PHRASES:
            when = f"after {PHRASES[result.kind]}"
        else:
            when = f"when you type {run.inputs[made.turn - 1]}"
        message = (
            f"A random number is drawn {when}{fate}, so every later card is different: {evidence}"
        )
        explained_by = {"draw-missing"} if early else set() if sure else {"draw-wasted"}
        return Fault(
            "draw-wasted",
            RULE,
            message,
            shown.step.index,
            place=place,
            key=f"draw-wasted:{place}",
            explained_by=frozenset(explained_by),
        )


def _first_of_each(faults: list[Fault]) -> list[Fault]:
    return list({(fault.cause, fault.explained_by): fault for fault in reversed(faults)}.values())


def _place(draw: Draw) -> Place | None:
    return draw.stack[0] if draw.stack else None


def evidence_of(shown: Shown, due: int) -> str:
    what = "the card" if shown.is_card else "the dealer's hand"
    return f"{what} that should be {shown.describe(due)} is {shown.describe(shown.named)}."


def _out_of_range(shown: Shown, draw: Draw, value: int | None) -> Fault:
    limit, base = RANGES[shown.is_card]
    what = "A card" if shown.is_card else "The dealer's hand"
    wanted = f"{what} is one of {limit} values, {base} to {base + limit - 1}"
    if value is None:
        message = f"{wanted}, but this draws one of {draw.limit}."
    else:
        message = (
            f"{wanted}. The number drawn here, {draw.value}, stands for {shown.describe(value)}, "
            f"but the program shows {shown.describe(shown.named)}."
        )
    key = f"draw-out-of-range:{shown.is_card}"
    return Fault("draw-out-of-range", RULE, message, shown.step.index, place=_place(draw), key=key)


def _undrawn(run: Run, shown: Shown, evidence: str) -> Fault:
    turn = shown.step.index
    foreign = [d for t in run.turns[turn::-1] for d in t.draws if not d.generator]
    if foreign:
        message = f"This random number does not come from P1Random, so the game goes differently: {evidence}"
        return Fault("other-random-source", RULE, message, turn, shown.offset, _place(foreign[0]))
    message = f"No new number is drawn from P1Random for this: {evidence}"
    return Fault("draw-missing", RULE, message, turn, shown.offset)
