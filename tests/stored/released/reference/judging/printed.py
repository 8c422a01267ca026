"""With a pasted generator nothing records the draws, so this works from the values printed."""

from collections import Counter
from collections.abc import Callable, Sequence

from twentyone.judging import Fault
from twentyone.model import Run

from .draws import RULE, Dealt, evidence_of
from .game import NAMES, Stream
from .shown import Shown, Told

LOOKAHEAD = 5
MESSAGES = {
    "draw-wasted": (
        "The values printed skip a number of P1Random's just "
        "before this, so one is drawn and never used"
    ),
    "generator-remade": (
        "The values printed start again from P1Random's first number, so a new one is being made"
    ),
    "draws-differ": "From here on the values printed are not the ones that P1Random gives",
}


def _due(shown: Shown, stream: Stream, position: int) -> int:
    return stream.card(position) if shown.is_card else stream.dealer(position)


def _fit_with_skips(values: Sequence[Shown], stream: Stream, start: int) -> bool:
    positions = {start}
    for value in values:
        tried = {at + skip for at in positions for skip in range(3)}
        positions = {at + 1 for at in tried if value.fits(_due(value, stream, at))}
    return bool(positions)


def _position_in_game(values: Sequence[Shown], index: int) -> int:
    return next((n for n in range(index + 1) if values[index - n].slot == "first card"), index)


class Printed:
    def __init__(self, runs: Sequence[tuple[Run, Told, Stream]]) -> None:
        shown = [told.values for run, told, _ in runs if run.draws == runs[0][0].draws]
        stream = runs[0][2]

        def share(position: Callable[[Sequence[Shown], int], int], cards: bool = True) -> float:
            fits = [
                value.fits(_due(value, stream, position(values, index)))
                for values in shown
                for index, value in enumerate(values)
                if value.is_card == cards and not value.is_blank and not value.mistaken
            ]
            return sum(fits) / len(fits) if fits else 1

        def in_order(values: Sequence[Shown], index: int) -> int:
            return index

        # A dealer from the wrong range leaves the cards as they were.
        self._dealer_range = share(in_order) > 0.8 and share(in_order, cards=False) < 0.6
        votes = Counter(self._vote(values, stream) for values in shown)
        self._code: str | None = None
        if share(in_order) < 0.9 and max(share(_position_in_game), share(lambda *_: 0)) > 0.9:
            self._code = "generator-remade"
        elif votes["draw-wasted"] or votes["draws-differ"]:
            wasted = votes["draw-wasted"] >= votes["draws-differ"] / 2
            self._code = "draw-wasted" if wasted else "draws-differ"

    def _strays(self, values: Sequence[Shown], stream: Stream) -> int | None:
        """Where the values leave the generator's, beyond a card or two that is shown wrongly."""
        for index, value in enumerate(values):
            if value.fits(_due(value, stream, index)) or (self._dealer_range and not value.is_card):
                continue
            ahead = list(enumerate(values))[index + 1 : index + 1 + LOOKAHEAD]
            ahead = [(n, v) for n, v in ahead if v.is_card or not self._dealer_range]
            if not ahead or sum(v.fits(_due(v, stream, n)) for n, v in ahead) < 0.6 * len(ahead):
                return index
        return None

    def _vote(self, values: Sequence[Shown], stream: Stream) -> str | None:
        index = self._strays(values, stream)
        if index is None or len(values) - index < 4:
            return None
        skipped = _fit_with_skips(values[index : index + 8], stream, index)
        return "draw-wasted" if skipped else "draws-differ"

    def follow(self, run: Run, told: Told, stream: Stream) -> Dealt:
        values = told.values
        end = self._strays(values, stream) if self._code else None
        if self._code and end is None:  # A short run can stray by a name alone, or seem not to.
            differing = (
                n for n, v in enumerate(values) if v.named not in (None, _due(v, stream, n))
            )
            end = next(differing, None)
        dealt, faults = {}, []
        if all(shown.is_blank for shown in values):
            return Dealt({}, [])
        for index, shown in enumerate(values[:end]):
            due = _due(shown, stream, index)
            if self._code and shown.named != due:
                continue  # A chance fit may hide where the values really strayed.
            if shown.is_card or not self._dealer_range:
                dealt[shown.step.turn, shown.slot] = due
            elif not shown.fits(due):
                message = (
                    f"The dealer's hand is not drawn as one of 16 to 26: {evidence_of(shown, due)}"
                )
                faults.append(
                    Fault("draw-out-of-range", RULE, message, shown.step.turn, shown.offset)
                )
        if end is None or self._code is None:
            return Dealt(dealt, faults)
        shown = values[end]
        message = f"{MESSAGES[self._code]}: {evidence_of(shown, _due(shown, stream, end))}"
        faults.append(Fault(self._code, RULE, message, shown.step.turn, shown.offset))
        odd = [
            (v.step.turn, v.slot) for v in values if v.named is not None and v.named not in NAMES
        ]
        return Dealt(dealt, faults, frozenset(odd))
