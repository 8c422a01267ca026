"""Keeps the game number and the counts as a program showed them, and what happened since."""

from collections import Counter
from collections.abc import Iterator

from twentyone.judging import Fault
from twentyone.text import quote

from . import game
from .counts import ASKING, Reading, due_changes
from .messages import COUNTS, TEMPLATES
from .percentage import Share
from .turns import ANSWERS, Step

TOTAL = 3


class Tally:
    def __init__(self) -> None:
        self.readings: list[Reading] = []
        self.shares: list[Share] = []
        self.events = Counter(["start"])
        self.games = 0
        self._wins = self._ties = 0
        self._latest: str | None = None
        self._number: int | None = 0  # of the game, or None if it is in doubt
        self._asked = False  # for statistics, since that number was shown
        self._counts: tuple[int | None, ...] = (0, 0, 0, 0)
        self._doubted: set[int] = set()  # counts that an earlier mistake may have put out

    def doubt(self) -> None:
        """After a wrong result nobody knows what was counted, so the next change is not judged."""
        self._doubted |= set(range(len(COUNTS)))
        self._number = None

    def count(self, outcome: str) -> None:
        self.events[outcome] += 1
        self._wins += game.WINNER[game.RESULT_OF[outcome]] == "player"
        self._ties += outcome == "tie"
        self._latest = outcome

    def statistics(self, step: Step) -> list[str]:
        """Take in what option 3 showed, and return the situations that it met."""
        slots = step.parts.slots
        met = game.statistics_situations(self._wins, self._ties, self.games, self._latest)
        if self.games:
            shown = tuple(slots[slot].number if slot in slots else None for slot in COUNTS)
            changes = zip(shown, self._counts, due_changes(self.events), strict=True)
            errors = tuple(
                None if now is None or was is None or column in self._doubted else now - was - due
                for column, (now, was, due) in enumerate(changes)
            )
            self.readings.append(Reading(step, self.events, shown, errors))
            self._counts, self.events, self._doubted = shown, Counter(), set()
            wins, total = shown[0], shown[TOTAL]
            # With no games by its own count, a program's "NaN" follows from that count.
            if "percentage" in slots and (total is None or total > 0):
                added = sum(count or 0 for count in shown[:TOTAL])
                pairs = [(wins, total), (wins, added), (self._wins, self.games)]
                usable = tuple((w, t) for w, t in pairs if w is not None and t)
                self.shares.append(Share(step, slots["percentage"].value, usable))
        self.events["ask"] += 1
        self._latest, self._asked = None, True
        return met

    def forget_number(self) -> None:
        self._number = None

    def check_banner(self, step: Step) -> Iterator[Fault]:
        banner = step.parts.slots.get("banner")
        last, asked = self._number, self._asked
        self._number, self._asked = banner.number if banner else None, False
        if last is None or self._number in (None, last + 1):
            return
        self._doubted.add(TOTAL)  # It is often worked out from the game's number.
        which = f"The game after #{last}" if step.turn else "The first game"
        evidence = f"{which} is announced as #{self._number}, not #{last + 1}."
        if asked:
            message = f"Asking for the statistics changes the game number. {evidence}"
            unless = frozenset(["game-number-wrong"])
            yield step.fault(ASKING, "statistics", message, "banner")._replace(explained_by=unless)
        else:
            yield step.fault("game-number-wrong", "game-number", evidence, "banner")


def missing_lines(step: Step) -> list[str]:
    return [slot for slot in ANSWERS["statistics"] if slot not in step.parts.slots]


def line_missing(step: Step, slot: str, rule: str) -> Fault:
    line = quote(TEMPLATES[slot].replace("{}", "..."))
    return step.fault(
        "statistics-line-missing", rule, f"The statistics lack the line {line}.", slot
    )
