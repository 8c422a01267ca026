"""From sightings of faults to the mistakes behind them."""

from collections import defaultdict
from collections.abc import Iterable
from typing import NamedTuple

from twentyone.judging import Fault
from twentyone.model import Inputs, Place, Run


class Sighting(NamedTuple):
    fault: Fault
    run: Run
    situations: frozenset[str]
    hidden: bool = False

    @property
    def inputs(self) -> Inputs:
        return self.run.inputs[: self.fault.turn]

    def rank(self) -> tuple[bool, bool, int]:
        """Best first: one that a student may see, can type at home, and types fastest."""
        return self.hidden, self.run.draws != 0, self.fault.turn


def group(sightings: Iterable[Sighting]) -> list[list[list[Sighting]]]:
    """For each mistake, the sightings of each cause that is part of it, best first."""
    sightings = sorted(sightings, key=Sighting.rank)
    causes_of: dict[str, set[str]] = defaultdict(set)
    for fault in (sighting.fault for sighting in sightings):
        causes_of[fault.code].add(fault.cause)
        causes_of[fault.rule].add(fault.cause)

    def explainers(fault: Fault) -> set[str]:
        return set().union(*(causes_of[name] for name in fault.explained_by)) - {fault.cause}

    # Whatever explains must itself stand, or two faults could excuse each other.
    standing = {
        s.fault.cause for s in sightings if not s.fault.explained_by or not explainers(s.fault)
    }
    by_cause: dict[str, list[Sighting]] = {}
    for sighting in sightings:
        if not sighting.fault.explained_by or not explainers(sighting.fault) & standing:
            by_cause.setdefault(sighting.fault.cause, []).append(sighting)
    families: dict[tuple[str, int], set[str]] = defaultdict(set)
    for cause, seen in by_cause.items():
        for family in {family for sighting in seen for family in sighting.fault.families}:
            families[family].add(cause)
    mistakes = [{cause} for cause in by_cause]
    for (_, enough), members in families.items():
        if len(members) >= enough:
            joined = set().union(*(mistake for mistake in mistakes if mistake & members))
            mistakes = [mistake for mistake in mistakes if not mistake & members] + [joined]
    return [[seen for cause, seen in by_cause.items() if cause in mistake] for mistake in mistakes]


def locate(fault: Fault, traced: Run) -> Place | None:
    """The student's line behind a fault, in a run that recorded who printed what."""
    if fault.place or fault.offset is None:
        return fault.place
    place, start = None, 0
    for turn in traced.turns:
        for offset, stack in turn.origins:
            if start + offset > max(fault.offset, 0):
                return place
            place = stack[0] if stack else place
        start += len(turn.output)
    return place
