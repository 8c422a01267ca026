"""Checks the draws that the provided generator recorded against the values shown."""

import functools
from collections import Counter, defaultdict
from collections.abc import Sequence
from typing import NamedTuple

from twentyone.judging import Fault
from twentyone.model import Draw, Place, Run, Stack

from .game import NAMES, PHRASES, Stream
from .pairing import RANGES, Made, pair_up, value_of
from .shown import Shown, Told

RULE = "random-order"


class Dealt(NamedTuple):
    """What a run's values really were, by turn and slot, where that can be known."""

    values: dict[tuple[int, str], int]
    faults: list[Fault]
    unreliable: frozenset[tuple[int, str]] = frozenset()  # not real cards, so not to be judged


@functools.lru_cache(1500)
def _by_the_book(
    told: Told, stream: Stream
) -> tuple[list[tuple[int, int, int, int]], Dealt] | None:
    """If the values shown are the generator's: the draws that should have given them."""
    draws, values = [], {}
    for position, shown in enumerate(told.values):
        due = stream.card(position) if shown.is_card else stream.dealer(position)
        if shown.named != due:
            return None
        limit, base = RANGES[shown.is_card]
        draws.append((shown.step.turn, 1, limit, due - base))
        values[shown.step.turn, shown.slot] = due
    return draws, Dealt(values, [])


def _faultless(run: Run, told: Told, stream: Stream) -> Dealt | None:
    """The usual case, which needs no pairing."""
    draws, dealt = _by_the_book(told, stream) or (None, None)
    made = [(index, *draw[:3]) for index, turn in enumerate(run.turns) for draw in turn.draws]
    return dealt if made == draws else None


class Recorded:
    """For a program that uses the provided generator, or a standard one."""

    def __init__(self, runs: Sequence[tuple[Run, Told, Stream]]) -> None:
        self._useful: set[Place] = set()
        self._early: set[Place] = set()
        self._plain = {id(run): _faultless(run, told, stream) for run, told, stream in runs}
        fits: dict[str, Counter[bool]] = defaultdict(Counter)
        self._paired = {
            id(run): list(pair_up(run, told.values))
            for run, told, _ in (() if all(self._plain.values()) else runs)
        }
        for pairs in self._paired.values():
            for shown, made, _, sure in pairs:
                if made and sure and shown.named is not None and not shown.mistaken:
                    places = self._useful if made.turn == shown.step.turn else self._early
                    places.update(made.draw.stack)
                    value = value_of(shown, made.draw)
                    fits[shown.slot][value is not None and shown.fits(value)] += 1
        # Where a value is hardly ever the one drawn, the draw is turned into it wrongly.
        self._shifted = {slot for slot, seen in fits.items() if seen[True] < seen[False]}

    def follow(self, run: Run, told: Told, stream: Stream) -> Dealt:
        if plain := self._plain.get(id(run)) or _faultless(run, told, stream):
            return plain
        values = told.values
        dealt: dict[tuple[int, str], int] = {}
        faults: list[Fault] = []
        unreliable: set[tuple[int, str]] = set()
        suspects: dict[int, tuple[Made, bool]] = {}
        blamed: set[Stack] = set()  # Once a run is enough for each place.
        stranger: Draw | None = None  # from a second generator, and not yet seen to matter
        generator, position, was_sure = None, 0, True
        pairs = self._paired.get(id(run)) or pair_up(run, values)
        for shown, made, skipped, sure in pairs:
            if made is None and (shown.is_blank or shown.slot.endswith("again")):
                continue
            due = stream.card(position) if shown.is_card else stream.dealer(position)
            position += 1
            visible = not shown.is_blank and due != (shown.named or shown.added)
            if made is None:
                if visible and not any(fault.offset is not None for fault in faults):
                    faults.append(_undrawn(run, shown, evidence_of(shown, due)))
                unreliable |= {(shown.step.turn, shown.slot)} if shown.named not in NAMES else set()
                continue
            draw, value = made.draw, value_of(shown, made.draw)
            generator = generator or draw.generator
            stranger = stranger or (draw if draw.generator != generator else None)
            for other in skipped:
                if other.draw.generator == draw.generator and other.draw.stack not in blamed:
                    suspects.setdefault(other.order, (other, sure and was_sure))
            was_sure = sure
            if value is None or shown.slot in self._shifted:
                unreliable |= {(shown.step.turn, shown.slot)} if shown.named not in NAMES else set()
                if visible and (value is None or not shown.fits(value)):
                    faults.append(_out_of_range(shown, draw, value))
                continue
            dealt[shown.step.turn, shown.slot] = value
            if value == due or shown.is_blank:
                continue
            evidence = evidence_of(shown, due) if stranger or suspects else ""
            if stranger:
                message = (
                    "This number comes from a new P1Random, which starts "
                    f"again from its first number: {evidence}"
                )
                faults.append(
                    Fault(
                        "generator-remade", RULE, message, shown.step.turn, place=_place(stranger)
                    )
                )
            for order, (other, certain) in list(suspects.items()):
                faults.append(self._wasted(other, certain, shown, values, run, evidence))
                del suspects[order]
                if not faults[-1].explained_by or certain:
                    blamed.add(other.draw.stack)
        return Dealt(dealt, _first_of_each(faults), frozenset(unreliable))

    def _wasted(
        self,
        made: Made,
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
        step = next((value.step for value in values if value.step.turn == made.turn), None)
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
            shown.step.turn,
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
    families = (("card table", 2),) if shown.is_card else ()  # A card of 0 or 14 has no name.
    turn = shown.step.turn
    return Fault("draw-out-of-range", RULE, message, turn, None, _place(draw), key, families)


def _undrawn(run: Run, shown: Shown, evidence: str) -> Fault:
    turn = shown.step.turn
    foreign = [d for t in run.turns[turn::-1] for d in t.draws if not d.generator]
    if foreign:
        message = (
            "This random number does not come from P1Random, so "
            f"the game goes differently: {evidence}"
        )
        return Fault("other-random-source", RULE, message, turn, shown.offset, _place(foreign[0]))
    message = f"No new number is drawn from P1Random for this: {evidence}"
    return Fault("draw-missing", RULE, message, turn, shown.offset)
