"""What a worker does for one submission."""

import functools
import json
import re
from typing import NamedTuple

from twentyone.assignment.plan import load_plan
from twentyone.course.batch import adjust
from twentyone.course.batch.keys import Keys
from twentyone.course.batch.store import Store, digest
from twentyone.course.batch.summary import Synopsis, synopsis
from twentyone.course.lms import read_handin
from twentyone.course.roster import HandIn
from twentyone.course.similarity.fingerprints import load_fingerprints
from twentyone.course.similarity.likeness import closest, fingerprint
from twentyone.diagnose.plain import UNEXPLAINED
from twentyone.diagnose.text import SPACING
from twentyone.errors import HarnessError, InputError, MachineError
from twentyone.files import write_atomically
from twentyone.model import NoProgram, Private, Program
from twentyone.options import Options
from twentyone.pipeline import Assessment, assess, not_assessed
from twentyone.play.choice import program_in
from twentyone.report.html.feedback import feedback_page
from twentyone.result import ClassResult, Note
from twentyone.run.sandbox import Sandbox
from twentyone.score import result_for

NEEDS_A_LOOK = ("left-out", "entry-guessed", "earlier-files", "no-submitter")


class Job(NamedTuple):
    """All that a new process needs to become a worker."""

    options: Options
    sandbox: Sandbox
    private: Private
    store: Store


class Worker:
    def __init__(self, job: Job) -> None:
        self._job = job
        self._plan = plan = load_plan(job.options, secret_games=True)
        self._known_programs = load_fingerprints(plan.assignment.folder)
        self._keys = Keys(plan, job.sandbox.kind, job.store.out)

    def grade(self, handin: HandIn, failure: str | None = None) -> tuple[Synopsis, bytes]:
        """With `failure`, only record that the submission could not be graded."""
        plan, private = self._plan, self._job.private
        sources = ""
        program = "The grader itself failed." if failure else self._program(handin)
        if isinstance(program, Program):
            sources = digest(program.language, program.entry, program.sources)
            assessment = self._assess(handin.id, program)
        elif isinstance(program, NoProgram):
            assessment = assess(program, plan, self._job.sandbox)
        else:
            assessment = not_assessed(None, program, plan)
        notes = [*assessment.notes, *handin.notes]
        review = [note for note in notes if note["code"] in NEEDS_A_LOOK]
        if failure:
            review.append(Note(code="harness-error", message=failure))
        if assessment.verdict == "no-program" and handin.attempts > 1:
            message = "The latest attempt has no program, but an earlier one may."
            review.append(Note(code="earlier-files", message=message))
        result = ClassResult(
            **result_for(
                handin.id,
                assessment.noting(list(handin.notes), review),
                plan,
                self._job.sandbox.kind,
                lambda marks: adjust.adjusted(marks, handin, plan.policy, private),
            ),
            students=list(handin.students),
            submitted_at=handin.submitted_at.isoformat() if handin.submitted_at else None,
            late=handin.late or adjust.is_late(handin, plan.policy),
            attempts=handin.attempts,
            feedback=f"feedback/{_page_name(handin.id)}.html",
            section="",
            manual=[],
            comment="",
            gradebook=None,
        )
        page = feedback_page(result, self._plan.assignment.title)
        write_atomically(
            self._job.store.out / result["feedback"], [page.encode("utf-8", "replace")]
        )
        return synopsis(result, sources), json.dumps(result, separators=(",", ":")).encode()

    def _program(self, handin: HandIn) -> Program | NoProgram | str:
        """A string says why we could not tell."""
        try:
            upload = read_handin(handin, self._plan.assignment.limits, self._plan.provided_names())
            entry = adjust.lookup(self._job.private.entries, handin)
            return program_in(upload, entry, self._plan, self._job.sandbox)
        except (HarnessError, InputError, MachineError) as error:
            return str(error)

    def _assess(self, name: str, program: Program) -> Assessment:
        store, plan = self._job.store, self._plan
        try:
            runs_key = self._keys.runs(program)
        except MachineError as error:
            return not_assessed(program, str(error), plan)
        key_for = functools.partial(self._keys.result, runs_key, program, name)
        if saved := store.assessment(key_for(plan.policy.whitespace)):
            return saved
        strict = store.assessment(key_for("exact"))
        if strict and not _may_owe_to_spacing(strict):
            return strict
        history = store.history(runs_key)
        had = len(history.runs)
        assessment = assess(program, plan, self._job.sandbox, history)
        twin = closest(fingerprint(program.sources, program.language), self._known_programs)
        if twin and twin != f"submissions/{name}":  # The demo class is not a copy of itself.
            message = f"The source is nearly the same as the grader's own {twin}."
            assessment = assessment.noting([], [Note(code="near-copy", message=message)])
        if assessment.verdict != "error":
            if len(history.runs) != had:
                store.keep_history(runs_key, history)
            store.keep_assessment(key_for(plan.policy.whitespace), assessment)
        return assessment


def _may_owe_to_spacing(assessment: Assessment) -> bool:
    """A case that fails by white space alone always leaves one of these findings."""
    return assessment.verdict != "pass" and (
        not assessment.statuses
        or any(m["rule"] == SPACING or m["code"] == UNEXPLAINED for m in assessment.mistakes)
    )


def _page_name(submission: str) -> str:
    """A file name on any system, and no other submission's."""
    plain = re.sub(r"[^\w-]+", "_", submission, flags=re.ASCII)[:80]
    reserved = re.fullmatch(r"(?i)con|prn|aux|nul|com\d|lpt\d|-.*", plain)
    return (
        plain
        if plain == submission and not reserved
        else f"{plain.strip('_-')}_{digest(submission)[:8]}"
    )
