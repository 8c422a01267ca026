"""A hang costs seconds, and a program that hangs once usually hangs in most games.

So the first one gets the full limits, and later runs are put on a leash: a limit on each turn.
"""

import math
from collections.abc import Callable

from twentyone.model import RUNAWAYS, Run, Stack
from twentyone.run.host import Order

NO_LEASH = math.inf
SHORT_LEASH = 0.1
GLIMPSE = 0.02  # Enough to see that it is back at a line where it has hung before.
HANGS_BEFORE_GLIMPSES = 4
MOST_CONFIRMED = 2

Play = Callable[[Order, float], Run]  # plays one game on a leash


def _line(run: Run) -> Stack:
    return run.crash.stack[:1] if run.crash else ()


def _alike(run: Run, other: Run) -> bool:
    """Whether two runaways were stopped after the same input, or at the same line."""
    return run.typed[-1:] == other.typed[-1:] or _line(run) == _line(other) != ()


class Runaways:
    def __init__(self) -> None:
        self.confirmed: list[Run] = []  # Those that broke a full limit.
        self._hangs: list[Stack] = []  # Where the leash stopped later ones.
        self._may_glimpse = True

    def pardon(self) -> None:
        self.confirmed.clear()
        self._hangs.clear()

    def play(self, play: Play, order: Order) -> Run:
        """One game, on the shortest leash that the program has earned."""
        if not self.confirmed:
            return play(order, NO_LEASH)
        glimpse = None
        if self._may_glimpse and len(self._hangs) >= HANGS_BEFORE_GLIMPSES:
            glimpse = play(order, GLIMPSE)
            if glimpse.ending not in RUNAWAYS or (_line(glimpse) and _line(glimpse) in self._hangs):
                return glimpse
        run = play(order, SHORT_LEASH)
        if run.ending in RUNAWAYS:
            self._hangs.append(_line(run))
        if glimpse and _line(glimpse) and len(glimpse.turns) == len(run.turns) and _line(run):
            self._hangs.append(_line(glimpse))  # Another line of the same loop.
        elif glimpse:
            self._may_glimpse = False
        return run

    def confirm(self, run: Run, play: Play, order: Order) -> Run:
        """What to record for a run that was stopped."""
        if not self.confirmed:
            self.confirmed.append(run)
            if run.crash is None:  # Stopped from outside: its last output and its place are lost.
                again = play(order._replace(sample=True, ahead=False), SHORT_LEASH)
                if again.ending not in RUNAWAYS:
                    self.pardon()
                    return again
                if len(again.turns) >= len(run.turns):
                    run = self.confirmed[0] = again
        elif len(self.confirmed) < MOST_CONFIRMED and not self._like(run):
            run = play(order, NO_LEASH)  # It may only have been slow here.
            if run.ending in RUNAWAYS:
                self.confirmed.append(run)
        return run

    def as_if_unleashed(self, run: Run) -> Run:
        """The leash cut it short on its way to the same end as the runaway that it is like."""
        return run._replace(ending=(self._like(run) or self.confirmed[0]).ending)

    def _like(self, run: Run) -> Run | None:
        return next((other for other in self.confirmed if _alike(run, other)), None)
