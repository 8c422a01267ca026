"""Judges the percentage from the counts that the program printed, and tells its faults apart."""

import math
import re
from collections.abc import Callable, Iterable, Iterator, Sequence
from typing import NamedTuple

from twentyone.judging import Fault

from ...game import COUNTED_AS, RESULT_OF, percentages
from ..catalogue import fault
from ..parse.turns import Turn


class PercentageShown(NamedTuple):
    turn: Turn
    text: str
    # Wins and games: as printed, then the other pairs that the program could fairly have used.
    counts: tuple[tuple[int, int], ...]

    @property
    def value(self) -> float:
        try:
            value = float(self.text.replace(",", "."))
        except ValueError:
            return -1
        return value if math.isfinite(value) else -1

    @property
    def decimals(self) -> int:
        return len(re.split("[.,]", self.text + ".")[1])

    @property
    def is_right(self) -> bool:
        return any(self.text in percentages(wins, games) for wins, games in self.counts)


def percentage_shown(turn: Turn, outcomes: Sequence[str], games: int) -> Iterator[PercentageShown]:
    """The turn's, if it can be judged. `outcomes` and `games` are what the program has played."""
    facts = turn.screen.facts
    wins, total = facts.get("wins"), facts.get("total")
    # With no games by its own count, a program's "NaN" follows from that count.
    if "percentage" in facts and (total is None or total > 0):
        added = sum(facts.get(name) or 0 for name in ("wins", "losses", "ties"))
        won = sum(COUNTED_AS[RESULT_OF[outcome]] == "wins" for outcome in outcomes)
        pairs = [(wins, total), (wins, added), (won, games)]
        usable = tuple((w, g) for w, g in pairs if w is not None and g)
        yield PercentageShown(turn, facts["percentage"], usable)


def _near(value: float, target: float, within: float = 0) -> bool:
    return abs(value - target) <= within + 1e-4


# A form must fit every percentage that the program printed. The first that does names the fault.
FORMS: dict[str, Callable[[PercentageShown, float], bool]] = {
    "percentage-two-decimals": lambda shown, exact: (
        1 <= shown.decimals <= 2 and _near(shown.value, exact, 0.01)
    ),
    "percentage-not-rounded": lambda shown, exact: (
        bool(re.match(r"[^.,]+\.\d", shown.text)) and _near(shown.value, exact, 0.05)
    ),
    "percentage-format": lambda shown, exact: _near(shown.value, exact, 0.05),
    "percentage-integer-division": lambda shown, exact: (
        shown.value in (math.floor(exact + 1e-9), exact // 100 * 100)
    ),
    "percentage-whole-number": lambda shown, exact: (
        _near(shown.value, round(shown.value)) and _near(shown.value, exact, 0.5)
    ),
    "percentage-truncated": lambda shown, exact: _near(shown.value + 0.05, exact, 0.05),
    "percentage-is-fraction": lambda shown, exact: _near(shown.value, exact / 100, 0.05),
}


class Percentages:
    def __init__(self, showings: Iterable[PercentageShown]) -> None:
        showings = list({(each.text, each.counts): each for each in showings}.values())
        # Only a percentage that rounds up from beyond a half tells all the forms apart.
        is_telling = any(
            1000 * wins % games * 2 > games and 100 * wins % games * 2 > games
            for each in showings
            for wins, games in each.counts[:1]
        )
        self.in_doubt = not is_telling and not all(each.is_right for each in showings)
        fitting = (
            (code, surplus)
            for surplus in (0, 1)  # The game in progress may be in the divisor alone.
            for code, fits in FORMS.items()
            if all(
                any(fits(shown, 100 * w / (g + surplus)) for w, g in shown.counts if g + surplus)
                for shown in showings
            )
        )
        self._code, self._surplus = next(fitting, ("percentage-wrong", 0))
        self._decimals = max((each.decimals for each in showings), default=1)

    def faults(self, shown: PercentageShown) -> Iterator[Fault]:
        """A fraction of 1 may also have the wrong number of decimals, which is another mistake."""
        if shown.is_right:
            return
        wins, games = shown.counts[0]
        codes = {self._code: "percentage"}
        if self._code == "percentage-is-fraction":
            codes = {self._code: self._code} if wins else {}
            if shown.decimals != 1:
                form = "two-decimals" if self._decimals == 2 else "not-rounded"
                codes[f"percentage-{form}"] = "percentage"
        if self._surplus:
            if shown.text in percentages(wins, games + 1):
                codes = {}
            codes |= {"percentage-wrong": "percentage-divisor"} if wins else {}
        for code, key in codes.items():
            yield fault(
                code,
                shown.turn.number,
                shown.turn.at("percentage"),
                key=key,
                wins=wins,
                games=games,
                shown=shown.text[:30],
                due=percentages(wins, games)[0],
            )
