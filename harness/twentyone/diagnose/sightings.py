"""The faults that one run shows: the examiner's, its ending's, or else its first difference."""

from twentyone.assignment.answers import AnswerKey
from twentyone.compare.rows import differs
from twentyone.diagnose.causes import Sighting
from twentyone.diagnose.endings import ending_fault
from twentyone.diagnose.evidence import Evidence
from twentyone.diagnose.plain import is_wording, plain_fault
from twentyone.judging import Examination, Examiner, Fault
from twentyone.model import Run
from twentyone.play.cases import judge, parting, wrong_ending


def sightings_in(
    run: Run,
    key: AnswerKey,
    examiner: Examiner | None,
    hidden: bool,
    plainly: bool,
    examination: Examination | None = None,
) -> list[Sighting]:
    """With `plainly`, a failing run that the examiner cannot fault gives its first difference."""
    if judge(run, key) == "pass":
        return []
    if examination is None:
        nothing = Examination((), frozenset(), key.assignment.unexplained)
        examination = examiner.examine(run) if examiner else nothing
    faults = list(examination.faults)
    if ending := ending_fault(run, examination, key.assignment.limits):
        faults.append(ending)
    if plainly and not faults:
        difference = _first_difference(run, key, examiner)
        faults.append(difference._replace(explained_by=examination.ending_explained_by))
    met = examination.situations
    return [
        Sighting(fault, run, met[fault.turn] if fault.turn < len(met) else frozenset(), hidden)
        for fault in faults
    ]


def all_sightings(evidence: Evidence, key: AnswerKey) -> list[Sighting]:
    found: list[Sighting] = []
    for run, examination, case, _ in evidence.examined:
        hidden = case is not None and case.hidden
        seen = sightings_in(run, key, evidence.examiner, hidden, case is not None, examination)
        # Leading on stands in for the cases. It does not test rules that they leave alone.
        found += [each for each in seen if case or each.fault.rule in key.reach.rules]
    return found


def _first_difference(run: Run, key: AnswerKey, examiner: Examiner | None) -> Fault:
    first = parting(run, key)
    row = next(filter(differs, first.rows), None)
    turn = min(first.typed + 1, len(run.turns) - 1) if row else len(run.turns) - 1
    if row and examiner is None:  # One line may hold several prompts, and so span several turns.
        due = key.expected(run.inputs, run.draws).run.turns
        pairs = enumerate(zip(due, run.turns, strict=False))
        turn = next((n for n, (a, b) in pairs if n >= turn and a.output != b.output), turn)
    rule = key.assignment.unexplained
    if examiner and not is_wording(row):
        so_far = run if turn == len(run.typed) else run.until(turn)
        rule = examiner.examine(so_far).last_rule
    return plain_fault(row, wrong_ending(run, key), rule, turn, first.offset)
