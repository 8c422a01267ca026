"""How wrong a run is, in a measure that an edit cannot lower by hiding what is wrong."""

import functools
import re
from collections import Counter

from twentyone.assignment.answers import AnswerKey
from twentyone.diagnose.endings import STOPPERS
from twentyone.diagnose.text import TEXT_RULES
from twentyone.judging import Examination, Fault
from twentyone.mend.search import Harm
from twentyone.model import Run

# A fault counts 1. A turn that cannot be judged must count nearly as much, or an edit could
# gain by confusing the examiner. Lines that are not the reference's only break ties.
STOP, UNREACHED, UNJUDGED, WRONG_LINE, MOST_WRONG_LINES = 3, 1.5, 0.8, 0.05, 6
STOPPED = "stopped"  # An endless loop ends as a crash while edits are tried.


def cause_of(fault: Fault) -> str:
    return STOPPED if fault.code in STOPPERS else f"{fault.rule}/{fault.code}"


def weigh(run: Run, key: AnswerKey) -> Harm:
    return harm_in(run, key.examiner([run]).examine(run), key)


def harm_in(run: Run, examination: Examination, key: AnswerKey) -> Harm:
    expected = key.expected(run.inputs, run.draws).run.turns
    faults = {(f.turn, cause_of(f)) for f in examination.faults if f.rule not in TEXT_RULES}
    amount = len(faults) + UNREACHED * max(len(expected) - len(run.turns), 0)
    if run.ending not in ("exit", "waiting") and not examination.ending_excused:
        faults.add((len(run.turns) - 1, STOPPED))
        amount += STOP
    amount += UNJUDGED * sum(not rules for rules in examination.evidence)
    for due, turn in zip(expected, run.turns, strict=False):
        amount += WRONG_LINE * min(_lines_apart(due.output, turn.output), MOST_WRONG_LINES)
    return Harm(round(amount, 2), frozenset(faults))


@functools.lru_cache(8192)
def _lines_apart(expected: str, actual: str) -> int:
    ours, theirs = (
        Counter(filter(None, re.sub(r"[^a-z\d\n]", "", text.lower()).split("\n")))
        for text in (expected, actual)
    )
    return (ours - theirs).total() + (theirs - ours).total()
