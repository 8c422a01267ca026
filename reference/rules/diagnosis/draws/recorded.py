"""Holds the draws that the provided generator recorded against the values shown."""

from collections import Counter, defaultdict
from collections.abc import Sequence

from twentyone.judging import Fault
from twentyone.model import Draw, Place, Run, Stack

from ...deck import Deck
from ...edition import Edition
from ...situations import phrases
from ..catalogue import CARD_TABLE, fault
from ..parse.values import RandomValue, Transcript
from .drawn import Drawn, Slot, due_value, evidence_of
from .pairing import Made, pairs_in, range_of, value_of


class RecordedDraws:
    """For a program that uses the provided generator, or a standard one."""

    def __init__(self, runs: Sequence[tuple[Run, Transcript, Deck]], edition: Edition) -> None:
        self._edition = edition
        # The places whose draws are used: in the turn that makes them, and in a later one.
        self._useful: set[Place] = set()
        self._early: set[Place] = set()
        fits: dict[str, Counter[bool]] = defaultdict(Counter)
        for run, transcript, _ in runs:
            for shown, made, _, sure in pairs_in(run, transcript, edition):
                if made and sure and shown.named is not None and not shown.mistaken:
                    places = self._useful if made.turn == shown.turn.number else self._early
                    places.update(made.draw.stack)
                    value = value_of(shown, made.draw, edition)
                    fits[shown.name][value is not None and shown.fits(value, edition)] += 1
        # Where a value is hardly ever the one drawn, the draw is turned into it wrongly.
        self._shifted = {name for name, seen in fits.items() if seen[True] < seen[False]}

    def behind(self, run: Run, transcript: Transcript, deck: Deck) -> Drawn:
        edition = self._edition
        values: dict[Slot, int] = {}
        faults: list[Fault] = []
        unreliable: set[Slot] = set()
        suspects: dict[int, tuple[Made, bool]] = {}  # skipped, and not yet seen to matter
        blamed: set[Stack] = set()  # Once a run is enough for each place.
        stranger: Draw | None = None  # the first from a second generator
        lucky: RandomValue | None = None  # not drawn, and right by chance
        generator, position, was_sure = None, 0, True
        for shown, made, skipped, sure in pairs_in(run, transcript, edition):
            if made is None and (shown.is_blank or shown.name.endswith("again")):
                continue
            due = due_value(shown, deck, position)
            position += 1
            is_visible = not shown.is_blank and due != (shown.named or shown.added)
            value = made and value_of(shown, made.draw, edition)
            is_real = value is not None and shown.name not in self._shifted
            if not is_real and shown.named not in edition.names:
                unreliable.add(shown.slot)
            if made is None:
                if is_visible and not any(found.offset is not None for found in faults):
                    faults.append(_undrawn(run, shown, evidence_of(shown, due, edition)))
                lucky = lucky or (None if is_visible else shown)
                continue
            draw = made.draw
            generator = generator or draw.generator
            stranger = stranger or (draw if draw.generator != generator else None)
            for other in skipped:
                if other.draw.generator == draw.generator and other.draw.stack not in blamed:
                    suspects.setdefault(other.order, (other, sure and was_sure))
            was_sure = sure
            if value is None or not is_real:
                if is_visible and (value is None or not shown.fits(value, edition)):
                    faults.append(_out_of_range(shown, draw, value, edition))
                continue
            values[shown.slot] = value
            if value == due or shown.is_blank or not (stranger or suspects or lucky):
                continue
            evidence = evidence_of(shown, due, edition)
            if lucky and not (stranger or suspects or faults):
                faults.append(_undrawn(run, lucky, evidence)._replace(turn=shown.turn.number))
            if stranger:
                turn, place = shown.turn.number, _place(stranger)
                faults.append(fault("generator-remade", turn, place=place, evidence=evidence))
            for other, certain in suspects.values():
                faults.append(self._wasted(other, certain, shown, transcript, evidence))
                if certain or not faults[-1].explained_by:
                    blamed.add(other.draw.stack)
            suspects.clear()
        first_of_each = {(found.cause, found.explained_by): found for found in reversed(faults)}
        return Drawn(values, [*first_of_each.values()], frozenset(unreliable), self._dealers(run))

    def _dealers(self, run: Run) -> dict[int, list[int]]:
        hands = self._edition.dealer_hands
        if len(hands) == len(self._edition.names):
            return {}  # Its draws look like the cards'.
        dealers = defaultdict(list)
        for number, turn in enumerate(run.turns):
            for draw in turn.draws:
                if draw.limit == len(hands):
                    dealers[number].append(hands.start + draw.value)
        return dealers

    def _wasted(
        self, made: Made, sure: bool, shown: RandomValue, transcript: Transcript, evidence: str
    ) -> Fault:
        # A helper that draws is not to blame when only one call of it is wasted.
        stack = made.draw.stack
        place = next((place for place in stack if place not in self._useful), _place(made.draw))
        is_early = place in self._early
        turn = transcript.turns[made.turn]
        ended_by = phrases(self._edition).get(turn.screen.facts.get("result", ""))
        if made.turn == 0:
            when = "at the start"
        else:
            when = f"after {ended_by}" if ended_by else f"when you type {turn.typed}"
        return fault(
            "draw-wasted",
            shown.turn.number,
            place=place,
            key=f"draw-wasted:{place}",
            explained_by=["draw-missing"] if is_early else [] if sure else ["draw-wasted"],
            when=when,
            fate=", before it is needed" if is_early else " and never used",
            evidence=evidence,
        )


def _place(draw: Draw) -> Place | None:
    return draw.stack[0] if draw.stack else None


def _out_of_range(shown: RandomValue, draw: Draw, value: int | None, edition: Edition) -> Fault:
    values = range_of(shown.is_card, edition)
    what = "A card" if shown.is_card else "The dealer's hand"
    return fault(
        "draw-out-of-range/limit" if value is None else "draw-out-of-range/shifted",
        shown.turn.number,
        place=_place(draw),
        key=f"draw-out-of-range:{shown.is_card}",
        merges=[CARD_TABLE] if shown.is_card else [],  # A rank out of range has no name.
        wanted=f"{what} is one of {len(values)} values, {values[0]} to {values[-1]}",
        limit=draw.limit,
        number=draw.value,
        due=shown.describe(value, edition),
        shown=shown.describe(shown.named, edition),
    )


def _undrawn(run: Run, shown: RandomValue, evidence: str) -> Fault:
    turn = shown.turn.number
    foreign = next((d for t in run.turns[turn::-1] for d in t.draws if not d.generator), None)
    if foreign:
        place = _place(foreign)
        return fault("other-random-source", turn, shown.offset, place=place, evidence=evidence)
    return fault("draw-missing", turn, shown.offset, evidence=evidence)
