"""Judges the percentage from the counts that the program printed, and tells its faults apart."""

import functools
import math
import re
from collections.abc import Callable, Iterable
from typing import NamedTuple

from twentyone.judging import Fault

from .turns import Step


class Share(NamedTuple):
    step: Step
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
        return any(self.text in _tenths(wins, games) for wins, games in self.counts)


@functools.lru_cache(1024)
def _tenths(wins: int, games: int) -> list[str]:
    """Both neighbours are right when the exact value lies halfway between them."""
    up, down = (2000 * wins + games) // (2 * games), (2000 * wins + games - 1) // (2 * games)
    return [f"{tenths / 10:.1f}" for tenths in (up, down)]


def _near(value: float, target: float, within: float = 1e-3) -> bool:
    return abs(value - target) <= within


# A form must fit every percentage that the program printed. The first that does names the fault.
FORMS: list[tuple[str, str, Callable[[Share, float], bool]]] = [
    (
        "percentage-two-decimals",
        "has two decimals where one is expected",
        lambda share, exact: 1 <= share.decimals <= 2 and _near(share.value, exact, 0.0101),
    ),
    (
        "percentage-not-rounded",
        "is not rounded to one decimal",
        lambda share, exact: (
            share.decimals >= 1
            and _near(share.value, exact, 0.0501)
            and share.text[0] != "."
            and "," not in share.text
        ),
    ),
    (
        "percentage-format",
        "is not written with digits on both sides of a decimal point",
        lambda share, exact: _near(share.value, exact, 0.0501),
    ),
    (
        "percentage-integer-division",
        "loses its fraction, as happens when whole numbers are divided",
        lambda share, exact: share.value in (math.floor(exact + 1e-9), exact // 100 * 100),
    ),
    (
        "percentage-whole-number",
        "is rounded to a whole number, not to one decimal",
        lambda share, exact: (
            _near(share.value, round(share.value)) and _near(share.value, exact, 0.501)
        ),
    ),
    (
        "percentage-truncated",
        "is cut off after one decimal, not rounded",
        lambda share, exact: -1e-6 < exact - share.value < 0.1001,
    ),
    (
        "percentage-is-fraction",
        "is a fraction of 1, not of 100",
        lambda share, exact: _near(share.value, exact / 100, 0.0501),
    ),
    ("percentage-wrong", "does not follow from the counts", lambda share, exact: True),
]


class Percentages:
    def __init__(self, shares: Iterable[Share]) -> None:
        shares = list({(share.text, share.counts): share for share in shares}.values())
        # Only a share that rounds up from beyond a half tells all the forms apart.
        telling = any(
            1000 * w % g * 2 > g and 100 * w % g * 2 > g for s in shares for w, g in s.counts[:1]
        )
        self.in_doubt = not telling and not all(share.is_right for share in shares)
        self._code, self._what = next(
            (code, what)
            for code, what, fits in FORMS
            if all(any(fits(s, 100 * wins / games) for wins, games in s.counts) for s in shares)
        )

    def fault(self, share: Share) -> Fault | None:
        if share.is_right:
            return None
        wins, games = share.counts[0]
        message = (
            f"The percentage {self._what}: {wins} of {games} games won is shown as "
            f"{share.text[:30]}%, not {_tenths(wins, games)[0]}%."
        )
        step = share.step
        return Fault(
            self._code, "percentage", message, step.turn, step.at("percentage"), key="percentage"
        )
