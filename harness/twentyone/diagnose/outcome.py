"""What a diagnosis comes to. A passing program needs only this, and imports none of the rest."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

from twentyone.assignment.plan import Plan
from twentyone.diagnose.shares import Share
from twentyone.result import Mistake, Note, Part, RuleStatus

BUILD_RULE = "build"  # Not a rule of the rubric: without a program, none of those is earned.
LOST = ("broken", "not-seen")


class Diagnosis(NamedTuple):
    mistakes: Sequence[Mistake]
    statuses: Mapping[str, RuleStatus]  # by rule; empty if there is no examiner to say
    review: Sequence[Note] = ()
    notes: Sequence[Note] = ()
    complete: bool = False  # The mended program passes.
    parts: Sequence[Part] = ()
    lost_unmended: frozenset[str] = frozenset()  # The rules lost by the program as handed in.
    shares: Sequence[Share] = ()  # only under the general rules

    @property
    def broken(self) -> set[str]:
        return {mistake["rule"] for mistake in self.mistakes}

    @property
    def lost(self) -> set[str]:
        return {rule for rule, status in self.statuses.items() if status in LOST}


def every_rule(status: RuleStatus, plan: Plan) -> dict[str, RuleStatus]:
    return {rule.name: status for rule in plan.assignment.rubric}
