"""How near each condition of the program comes to each outcome. See `Branch` in model.py."""

from __future__ import annotations

import _operator
from _thread import get_ident

from .wire import frame

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

FARTHEST = 2**62
NUMBERS = (int, float)
COLLECTIONS = (list, tuple, set, frozenset, dict, range)
LARGEST_SEARCHED = 64
ORDERINGS = {
    **{"Eq": _operator.eq, "NotEq": _operator.ne, "Lt": _operator.lt},
    **{"LtE": _operator.le, "Gt": _operator.gt, "GtE": _operator.ge},
}
OPERATORS: dict[str, Any] = {
    **ORDERINGS,
    **{"Is": _operator.is_, "IsNot": _operator.is_not},
    **{"In": lambda a, b: a in b, "NotIn": lambda a, b: a not in b},
}
EVALUATED: list[Condition] = []


class Progress:
    """An object of its own, since each change to a class slows every use of that class."""

    turn = 0
    changed = False


PROGRESS = Progress()


class Condition:
    """The probed program calls these methods in place of its own tests."""

    def __init__(self, number: int, operator: str) -> None:
        self.number, self.operator = number, operator
        self.operation = OPERATORS.get(operator, _operator.truth)
        self.when_equal = self.operation(0, 0) if operator in ORDERINGS else None
        self.earlier_cases: list[Condition] = []
        self.reset()

    def reset(self) -> None:
        self.distances, self.turns = [FARTHEST, FARTHEST], [0, 0]  # by outcome
        self.operands: dict[int, object] = {}  # by thread
        for shortcut in ("compare", "truth"):
            vars(self).pop(shortcut, None)

    def saw(self, outcome: bool, gap: int) -> None:
        """`gap` is the distance to the other outcome."""
        distances = self.distances
        if distances[outcome]:
            if distances[outcome] == FARTHEST:
                EVALUATED.append(self)
            distances[outcome], self.turns[outcome], PROGRESS.changed = 0, PROGRESS.turn, True
            if not distances[not outcome]:  # There is no more to learn, so step aside.
                vars(self).update(compare=self.operation, truth=self.operation)
        if gap < distances[not outcome]:
            distances[not outcome], self.turns[not outcome] = gap, PROGRESS.turn
            PROGRESS.changed = True

    def truth(self, value: Any) -> bool:
        outcome = bool(value)
        self.saw(outcome, whole(value) if type(value) in NUMBERS else 1)
        return outcome

    def compare(self, left: Any, right: Any) -> Any:
        outcome = self.operation(left, right)
        if outcome is not True and outcome is not False:
            return outcome
        gap = 1
        if type(left) is int and type(right) is int and self.when_equal is not None:
            gap = abs(left - right) + (outcome is self.when_equal)
            gap = gap if gap < FARTHEST else FARTHEST - 1
        elif type(left) in NUMBERS:
            gap = self.other_gap(left, right, outcome)
        if self.distances[outcome] or gap < self.distances[not outcome]:
            self.saw(outcome, gap)
        return outcome

    def other_gap(self, left: Any, right: Any, outcome: bool) -> int:
        try:
            if type(right) in NUMBERS and self.when_equal is not None:
                return whole(left - right)
            absent = self.operator == ("NotIn" if outcome else "In")
            if absent and type(right) in COLLECTIONS and len(right) <= LARGEST_SEARCHED:
                gaps = [abs(left - item) for item in right if type(item) in NUMBERS]
                return whole(min(gaps, default=1))
        except OverflowError:
            pass
        return 1

    def link(self, left: Any, right: Any) -> Any:
        """Compare, in a chain such as a < b < c, whose next link takes `right` from `operand`."""
        outcome = self.compare(left, right)
        if outcome is not False:
            self.operands[get_ident()] = right
        return outcome

    def operand(self) -> object:
        return self.operands.pop(get_ident())

    def matched(self, outcome: bool) -> None:
        for case in self.earlier_cases:
            case.saw(False, 1)
        self.saw(outcome, 1)


def whole(gap: float) -> int:
    return max(int(-(-abs(gap) // 1)), 1) if abs(gap) < FARTHEST - 1 else FARTHEST - 1


def reset() -> None:
    while EVALUATED:
        EVALUATED.pop().reset()
    PROGRESS.turn, PROGRESS.changed = 0, False


def news() -> bytes:
    """A frame with all that is known, if that has changed."""
    if not PROGRESS.changed:
        return b""
    PROGRESS.changed = False
    fields = [
        f"{c.number}:0:{c.distances[0]}:{c.turns[0]} {c.number}:1:{c.distances[1]}:{c.turns[1]}"
        for c in EVALUATED
    ]
    return frame("Q" + " ".join(fields))
