"""How wrong a run is, in a measure that an edit cannot lower by hiding what is wrong."""

import functools
import logging
import re
from collections import Counter

from twentyone.assignment.answers import AnswerKey
from twentyone.diagnose.endings import STOPPERS
from twentyone.diagnose.study import Study
from twentyone.diagnose.text import TEXT_RULES
from twentyone.judging import Examination, Fault
from twentyone.mend.search import Harm
from twentyone.model import Inputs, Run

log = logging.getLogger(__name__)

# A fault counts 1. A turn that cannot be judged must count nearly as much, or an edit could
# gain by confusing the examiner. Lines that are not the reference's only break ties.
STOP, UNREACHED, UNJUDGED, WRONG_LINE, MOST_WRONG_LINES = 3, 1.5, 0.8, 0.05, 6
SHARE_LEFT = 0.8  # An edit that leaves more of a mistake's sightings has only dodged a few.
SHARE_LEFT_BY_A_SPECIAL_CASE = 0.55
STOPPED = "stopped"  # An endless loop ends as a crash while edits are tried.


def cause_of(fault: Fault) -> str:
    return STOPPED if fault.code in STOPPERS else f"{fault.rule}/{fault.code}"


def weigh(run: Run, key: AnswerKey) -> Harm:
    return harm_in(run, key.examiner([run]).examine(run), key)


def harm_in(run: Run, examination: Examination, key: AnswerKey) -> Harm:
    expected = key.expected(run.inputs, run.draws).run.turns
    seen = {(f.turn, cause_of(f), f.offset) for f in examination.faults if f.rule not in TEXT_RULES}
    faults = {(turn, cause) for turn, cause, _ in seen}
    amount = len(seen) + UNREACHED * max(len(expected) - len(run.turns), 0)
    if run.ending not in ("exit", "waiting") and not examination.ending_excused:
        faults.add((len(run.turns) - 1, STOPPED))
        amount += STOP
    amount += UNJUDGED * sum(not rules for rules in examination.evidence)
    for due, turn in zip(expected, run.turns, strict=False):
        amount += WRONG_LINE * min(_lines_apart(due.output, turn.output), MOST_WRONG_LINES)
    onset = min((turn for turn, _ in faults), default=len(run.turns))
    return Harm(round(amount, 2), frozenset(faults), onset)


def is_mended(before: Study, after: Study, fault: Fault, key: AnswerKey) -> bool:
    """Whether an edit holds on the games that the search never saw."""

    def harms(studied: Study) -> dict[Inputs, Harm]:
        games = (each for each in studied.evidence.examined if each.case)
        return {each.run.inputs: harm_in(each.run, each.examination, key) for each in games}

    def sightings(studied: Study) -> int:
        seen = (each for causes in studied.mistakes for cause in causes for each in cause)
        return sum((s.fault.cause, s.fault.code) == (fault.cause, fault.code) for s in seen)

    old, new = harms(before), harms(after)
    pairs = [(old[inputs], new[inputs]) for inputs in old if inputs in new]
    known = {cause for harm in old.values() for cause in harm.causes}
    left = sightings(after)
    is_less = sum(b.amount - a.amount for a, b in pairs) < 0
    is_later = not left and sum(b.onset - a.onset for a, b in pairs) > 0
    spoilt = [b for a, b in pairs if b.spoils(a, known)]
    log.debug("%d of %d sightings left, %d games spoilt", left, sightings(before), len(spoilt))
    is_particular = _tests_of_a_value(after) > _tests_of_a_value(before)
    share = SHARE_LEFT_BY_A_SPECIAL_CASE if is_particular else SHARE_LEFT
    return left <= share * sightings(before) and (is_less or is_later) and not spoilt


def _tests_of_a_value(studied: Study) -> set[str]:
    program = studied.program
    return set(re.findall(r"\w+ ?[=!]= ?-?\d+", program.sources[program.entry]))


@functools.lru_cache(8192)
def _lines_apart(expected: str, actual: str) -> int:
    ours, theirs = (
        Counter(filter(None, re.sub(r"[^a-z\d\n]", "", text.lower()).split("\n")))
        for text in (expected, actual)
    )
    return (ours - theirs).total() + (theirs - ours).total()
