"""Grades a class in two steps: workers assess each program, then decisions make the grades."""

from collections.abc import Callable, Mapping, Sequence
from pathlib import Path
from typing import Any

from twentyone.assignment.bundled import for_instructors
from twentyone.course.batch import inputs, warnings
from twentyone.course.batch.comparing import compare_class
from twentyone.course.batch.decided import Decided
from twentyone.course.batch.decisions import decide
from twentyone.course.batch.inputs import Course, Request, load_course
from twentyone.course.batch.job import Job
from twentyone.course.batch.keys import Keys
from twentyone.course.batch.pool import run_all
from twentyone.course.batch.rescoring import Graded, Reusable, write_outputs
from twentyone.course.batch.store import Assessed, SavedClass, Store, digest
from twentyone.course.decision_log import ChooseFile, read_log
from twentyone.course.lms import open_class
from twentyone.course.similarity.works import open_previous
from twentyone.errors import InputError, MachineError
from twentyone.options import Options
from twentyone.run.sandbox import KINDS, REMEDIES, Sandbox, choose_sandbox, why_unusable

__all__ = ["Graded", "Progress", "Request", "grade", "regrade", "rescore"]

Progress = Callable[[int, int], None] | None


def grade(request: Request, options: Options, progress: Progress = None) -> Graded:
    for_instructors("Grading a class")
    source, out = Path(request.source), Path(request.out)
    if out.resolve().is_relative_to(source.resolve()):
        remedy = "Grade into a folder outside it, or it would be graded as a student"
        raise InputError.at(out, None, f"this lies inside {source}", remedy)
    store = Store(out)
    course = load_course(request, options, store.seed())
    roll = open_class(source, request.pattern, course.book.usernames if course.book else ())
    decisions = decide(course, roll, read_log(out))
    terms = open_previous(request.previous, source, out, request.pattern)
    store.check_nothing_is_lost(course.seed, course.paths(), course.gradebook_names)
    sandbox = choose_class_sandbox(course)
    given = inputs.remembered(request, options)

    with store.opened():
        cautions = list(inputs.absences(store.inputs(), given))
        if store.has_other_seed(course.seed):
            cautions.insert(0, warnings.seed_replaced(course, options))
        else:
            store.keep_seed(course.seed)
        assessed = _assess(course, decisions.submissions, sandbox, store, progress)
        saved = SavedClass(
            roll=roll,
            assessed=assessed,
            sandbox=sandbox.kind,
            grader=Keys(course.plan, sandbox.kind, out).grader,
            games=_games(course),
            warnings=cautions,
            comparison=compare_class(course, decisions, assessed, terms, store, sandbox),
        )
        store.keep_class(given, saved)
        graded = _finish(course, given, saved, store, None)
        # Another seed is kept only now, so that an interruption cannot swallow its warning.
        store.keep_seed(course.seed)
        return graded


def regrade(out: Path, changes: Mapping[str, Any], progress: Progress = None) -> Graded:
    """Grade as `out` was last graded. `changes` are fields of Request and Options."""
    return grade(*inputs.recall(out, Store(out).inputs(), changes), progress)


def rescore(out: Path, reusable: Reusable | None = None) -> Graded:
    """Apply the instructor's files and decisions, as they stand now, to the saved assessments, and
    rewrite the outputs. A program runs only if a decision calls for that.
    """
    store = Store(out)
    # Refuses a folder that was never graded, before opening it would write there.
    inputs.recall(out, store.inputs(), {})
    with store.opened():
        request, options = inputs.recall(out, store.inputs(), {})
        course = load_course(request, options, store.seed())
        saved = store.saved_class()
        if saved and saved.games == _games(course) and not store.has_other_seed(course.seed):
            store.check_nothing_is_lost(course.seed, course.paths(), course.gradebook_names)
            return _finish(course, inputs.remembered(request, options), saved, store, reusable)
    return grade(request, options)


def _finish(
    course: Course,
    given: inputs.Remembered,
    saved: SavedClass,
    store: Store,
    reusable: Reusable | None,
) -> Graded:
    """Write the outputs. The log is read afresh, since `review` adds to it while programs run."""
    request = course.request
    while True:
        decisions = decide(course, saved.roll, read_log(store.out))
        stale = [each for each in decisions.submissions if awaits_grading(each, saved)]
        if not stale:
            return write_outputs(course, decisions, saved, store, reusable)
        sandbox = choose_class_sandbox(course)
        terms = open_previous(request.previous, Path(request.source), store.out, request.pattern)
        assessed = {**saved.assessed, **_assess(course, stale, sandbox, store, None)}
        comparison = compare_class(course, decisions, assessed, terms, store, sandbox)
        saved = saved._replace(assessed=assessed, comparison=comparison)
        store.keep_class(given, saved)


def awaits_grading(decided: Decided, saved: SavedClass) -> bool:
    was = saved.assessed.get(decided.seat.handin.id)
    return not decided.seat.sent_nothing and (not was or was.entry != decided.entry)


def _games(course: Course) -> str:
    """A digest of what is played and how it is compared. If it changes, all is assessed again."""
    plan = course.plan
    return digest(plan.cases, plan.sweep, plan.policy.whitespace, plan.policy.wordings)


def _assess(
    course: Course, chosen: Sequence[Decided], sandbox: Sandbox, store: Store, progress: Progress
) -> dict[str, Assessed]:
    handins = [each.seat.handin for each in chosen if not each.seat.sent_nothing]
    entries = {each.seat.handin.id: each.entry for each in chosen if each.entry}
    in_review = {
        each.seat.handin.id
        for each in chosen
        if any(isinstance(decision, ChooseFile) for decision in each.reviewed)
    }
    job = Job(course.plan.options, sandbox, entries, in_review, store)
    finished = dict(run_all(job, handins, course.request.jobs, progress))
    return {handin.id: finished[index] for index, handin in enumerate(handins)}


def choose_class_sandbox(course: Course) -> Sandbox:
    wanted = course.plan.options.sandbox
    hidden = [Path(course.request.out), *course.paths(), *course.plan.private_paths()]
    sandbox = choose_sandbox(wanted, hidden)
    if sandbox.kind == "none" and wanted != "none":
        reasons = [f"  {kind}: {why_unusable(kind)}. {REMEDIES[kind]}." for kind in KINDS]
        raise MachineError(
            "No sandbox works here, so students' programs could read and change your files.\n"
            + "\n".join(reasons)
            + "\nGrade on Linux (WSL 2 or a virtual machine will do), or, on a machine that you "
            "can throw away, add --sandbox none."
        )
    return sandbox
