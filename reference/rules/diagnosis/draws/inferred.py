"""With a pasted generator nothing records the draws, so this works from the values printed."""

from collections import Counter
from collections.abc import Callable, Sequence

from twentyone.judging import Fault
from twentyone.model import Run

from ...deck import Deck
from ...edition import Edition
from ..catalogue import fault
from ..parse.values import RandomValue, Transcript
from .drawn import Drawn, due_value, evidence_of

LOOKAHEAD = 5
MOST_SKIPPED = 2  # between one value and the next
# Shares of the values that fit. Four ranks are worth the same, so a third can fit by chance.
NEARLY_ALL, MOST, BEYOND_CHANCE = 0.9, 0.8, 0.6

Values = Sequence[RandomValue]


def _in_order(values: Values, index: int) -> int:
    return index


def _in_its_game(values: Values, index: int) -> int:
    return next((n for n in range(index + 1) if values[index - n].name == "first card"), index)


class InferredDraws:
    def __init__(self, runs: Sequence[tuple[Run, Transcript, Deck]], edition: Edition) -> None:
        self._edition = edition
        first, _, deck = runs[0]
        shown = [transcript.values for run, transcript, _ in runs if run.draws == first.draws]

        def share(position: Callable[[Values, int], int], cards: bool = True) -> float:
            fits = [
                self._fits(value, deck, position(values, index))
                for values in shown
                for index, value in enumerate(values)
                if value.is_card == cards and not value.is_blank and not value.mistaken
            ]
            return sum(fits) / len(fits) if fits else 1

        # A dealer from the wrong range leaves the cards as they were.
        cards_in_order = share(_in_order)
        self._wrong_dealer = cards_in_order > MOST and share(_in_order, False) < BEYOND_CHANCE
        votes = Counter(self._vote(values, deck) for values in shown)
        self._code: str | None = None
        if cards_in_order < NEARLY_ALL < max(share(_in_its_game), share(lambda *_: 0)):
            self._code = "generator-remade"
        elif votes["draw-wasted"] or votes["draws-differ"]:
            wasted = 2 * votes["draw-wasted"] >= votes["draws-differ"]
            self._code = "draw-wasted" if wasted else "draws-differ"

    def _fits(self, value: RandomValue, deck: Deck, position: int) -> bool:
        return value.fits(due_value(value, deck, position), self._edition)

    def _parting(self, values: Values, deck: Deck) -> int | None:
        """Where the values leave the generator's, beyond a card or two that is shown wrongly."""
        for index, value in enumerate(values):
            if self._fits(value, deck, index) or (self._wrong_dealer and not value.is_card):
                continue
            ahead = [
                self._fits(later, deck, position)
                for position, later in enumerate(values[index + 1 :][:LOOKAHEAD], index + 1)
                if later.is_card or not self._wrong_dealer
            ]
            if not ahead or sum(ahead) < BEYOND_CHANCE * len(ahead):
                return index
        return None

    def _vote(self, values: Values, deck: Deck) -> str | None:
        """What one run says of why the values part from the generator's."""
        index = self._parting(values, deck)
        if index is None or len(values) - index < LOOKAHEAD - 1:
            return None
        positions = {index}
        for value in values[index : index + 8]:
            tried = {at + skip for at in positions for skip in range(MOST_SKIPPED + 1)}
            positions = {at + 1 for at in tried if self._fits(value, deck, at)}
        return "draw-wasted" if positions else "draws-differ"

    def behind(self, run: Run, transcript: Transcript, deck: Deck) -> Drawn:
        edition, values = self._edition, transcript.values
        if all(shown.is_blank for shown in values):
            return Drawn({})
        due = [due_value(shown, deck, position) for position, shown in enumerate(values)]
        end = self._parting(values, deck) if self._code else None
        if self._code and end is None:  # A short run can part by a name alone, or seem not to.
            end = next((n for n, v in enumerate(values) if v.named not in (None, due[n])), None)
        known, faults = {}, []
        for shown, value in zip(values[:end], due, strict=False):
            if self._code and shown.named != value:
                continue  # A chance fit may hide where the values really parted.
            if shown.is_card or not self._wrong_dealer:
                known[shown.slot] = value
            elif not shown.fits(value, edition):
                faults.append(self._fault("draw-out-of-range", shown, value))
        if end is None or self._code is None:
            return Drawn(known, faults)
        faults.append(self._fault(self._code, values[end], due[end]))
        odd = [v.slot for v in values if v.named is not None and v.named not in edition.names]
        return Drawn(known, faults, frozenset(odd))

    def _fault(self, code: str, shown: RandomValue, due: int) -> Fault:
        return fault(
            f"{code}/inferred",
            shown.turn.number,
            shown.offset,
            evidence=evidence_of(shown, due, self._edition),
            low=self._edition.dealer_low,
            high=self._edition.dealer_high,
        )
