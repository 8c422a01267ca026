"""What a worker does for one submission."""

import functools
import json
import re
from typing import NamedTuple, cast

from twentyone.course.batch import adjust
from twentyone.course.batch.keys import Keys
from twentyone.course.batch.store import Store, digest
from twentyone.course.batch.summary import Outline, outline
from twentyone.course.lms import read_handin
from twentyone.course.roster import HandIn
from twentyone.course.similarity.fingerprints import load_fingerprints
from twentyone.course.similarity.likeness import closest, fingerprint
from twentyone.diagnose.plain import UNEXPLAINED
from twentyone.diagnose.text import SPACING
from twentyone.errors import HarnessError, InputError, MachineError
from twentyone.files import write_atomically
from twentyone.grade.assess import Assessor
from twentyone.grade.choice import program_in
from twentyone.grade.plan import Plan
from twentyone.model import NoProgram, Private, Program
from twentyone.options import Options
from twentyone.report.html.feedback import feedback_page
from twentyone.result import ClassResult, Note, Result
from twentyone.run.history import History
from twentyone.run.sandbox import Sandbox
from twentyone.score import apply_points, flag_a_zero

WORTH_A_LOOK = ("left-out", "entry-guessed", "earlier-files", "no-submitter")


class Job(NamedTuple):
    """All that a new process needs to become a worker."""

    options: Options
    sandbox: Sandbox
    private: Private
    store: Store


class Worker:
    def __init__(self, job: Job) -> None:
        self._job = job
        self._plan = plan = Plan(job.options, secret_games=True)
        self._assessor = Assessor(plan, job.sandbox)
        self._known_programs = load_fingerprints(plan.assignment.folder)
        self._keys = Keys(plan, job.sandbox.kind, job.store.out)

    def grade(self, handin: HandIn, failure: str | None = None) -> tuple[Outline, bytes]:
        """With `failure`, only record that the submission could not be graded."""
        sources = ""
        program = None if failure else self._program(handin)
        if isinstance(program, Program):
            sources = digest(program.language, program.entry, program.sources)
            found = self._assess(handin.id, program)
        elif isinstance(program, NoProgram):
            found = self._assessor.assess(handin.id, program, History([], []))
        else:
            found = self._assessor.error(handin.id, None, program or "The grader itself failed.")
            found["review"] += [Note(code="harness-error", message=failure)] if failure else []
        result = cast(ClassResult, found)
        result["id"] = handin.id
        result["notes"] += handin.notes
        result["review"] += [note for note in result["notes"] if note["code"] in WORTH_A_LOOK]
        if result["verdict"] == "no-program" and handin.attempts > 1:
            message = "The latest attempt has no program, but an earlier one may."
            result["review"].append(Note(code="earlier-files", message=message))
        result["students"] = list(handin.students)
        result["submitted_at"] = handin.submitted_at.isoformat() if handin.submitted_at else None
        result["late"], result["attempts"] = handin.late, handin.attempts
        result["feedback"] = f"feedback/{_page_name(handin.id)}.html"
        apply_points(result, self._plan)
        adjust.apply(result, handin, self._plan.policy, self._job.private)
        flag_a_zero(result)
        page = feedback_page(result, self._plan.assignment.title)
        write_atomically(
            self._job.store.out / result["feedback"], [page.encode("utf-8", "replace")]
        )
        return outline(result, sources), json.dumps(result, separators=(",", ":")).encode()

    def _program(self, handin: HandIn) -> Program | NoProgram | str:
        """A string says why we could not tell."""
        try:
            upload = read_handin(handin, self._plan.assignment.limits, self._plan.provided_names())
            entry = adjust.lookup(self._job.private.entries, handin)
            return program_in(upload, entry, self._plan, self._job.sandbox)
        except (HarnessError, InputError, MachineError) as error:
            return str(error)

    def _assess(self, name: str, program: Program) -> Result:
        store = self._job.store
        try:
            runs_key = self._keys.runs(program)
        except MachineError as error:
            return self._assessor.error(name, program, str(error))
        key_for = functools.partial(self._keys.result, runs_key, program, name)
        result_key = key_for(self._plan.policy.whitespace)
        if result := store.result(result_key):
            return result
        strict = store.result(key_for("exact"))
        if strict and not self._may_owe_to_spacing(strict):
            return strict
        history = store.history(runs_key)
        had = len(history.runs)
        result = self._assessor.assess(name, program, history)
        twin = closest(fingerprint(program.sources, program.language), self._known_programs)
        if twin and twin != f"submissions/{name}":  # The demo class is not a copy of itself.
            message = f"The source is nearly the same as the grader's own {twin}."
            result["review"].append(Note(code="near-copy", message=message))
        if result["verdict"] != "error":
            if len(history.runs) != had:
                store.keep_history(runs_key, history)
            store.keep_result(result_key, result)
        return result

    def _may_owe_to_spacing(self, result: Result) -> bool:
        """A case that fails by white space alone always leaves one of these findings."""
        return result["verdict"] != "pass" and (
            not result["rubric"]
            or any(f["rule"] == SPACING or f["code"] == UNEXPLAINED for f in result["findings"])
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
