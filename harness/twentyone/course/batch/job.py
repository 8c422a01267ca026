"""What a worker does for one submission."""

import functools
from collections.abc import Mapping, Set
from typing import NamedTuple

from twentyone.assignment.plan import Plan, load_plan
from twentyone.course.batch.keys import Keys
from twentyone.course.batch.store import Assessed, Store, digest
from twentyone.course.lms import read_handin
from twentyone.course.roster import HandIn
from twentyone.course.similarity.kept import keep_program
from twentyone.diagnose.plain import UNEXPLAINED
from twentyone.errors import HarnessError, InputError, MachineError
from twentyone.flags import near_copy
from twentyone.flags.fingerprints import load_fingerprints
from twentyone.model import SPACING, NoProgram, Program, Upload
from twentyone.options import Options
from twentyone.pipeline import Assessment, assess, not_assessed
from twentyone.play.choice import program_in
from twentyone.result import Note
from twentyone.run.sandbox import Sandbox

# What `check` advises when it cannot tell which file to run. In a class, other advice replaces it.
ENTRY_FLAG = "with --entry FILE"


class Job(NamedTuple):
    """All that a new process needs to become a worker."""

    options: Options
    sandbox: Sandbox
    entries: Mapping[str, str]  # the instructor's choice of file, by submission
    chosen_in_review: Set[str]  # the submissions whose choice was made there
    store: Store


def upload_digest(upload: Upload) -> str:
    """decisions.json holds these, so a change here would flag every decision as outdated."""
    return digest(upload.sources, [(file.path, file.size) for file in upload.others])


def chosen_or_usual(
    upload: Upload, entry: str | None, plan: Plan, sandbox: Sandbox
) -> Program | NoProgram:
    """A file that was chosen from a list can only be missing from a resubmission."""
    try:
        return program_in(upload, entry, plan, sandbox)
    except InputError:
        return program_in(upload, None, plan, sandbox)


class Worker:
    def __init__(self, job: Job) -> None:
        self._job = job
        self._plan = plan = load_plan(job.options, secret_games=True)
        self._known_programs = load_fingerprints(plan.assignment.folder)
        self._keys = Keys(plan, job.sandbox.kind, job.store.out)

    def grade(self, handin: HandIn, failure: str | None = None) -> Assessed:
        """With `failure`, only record that the submission could not be graded."""
        plan, sandbox, entry = self._plan, self._job.sandbox, self._job.entries.get(handin.id)
        if failure:
            review = [Note(code="harness-error", message=failure)]
            failed = not_assessed(None, "The grader itself failed.", plan).noting([], review)
            return Assessed(self._keep(failed), "", "", entry)
        sent = ""
        try:
            upload = read_handin(handin, plan.assignment.limits, plan.provided_names())
            sent = upload_digest(upload)
            find = chosen_or_usual if handin.id in self._job.chosen_in_review else program_in
            program = find(upload, entry, plan, sandbox)
        except (HarnessError, InputError, MachineError) as error:
            return Assessed(self._keep(not_assessed(None, str(error), plan)), "", sent, entry)
        if isinstance(program, NoProgram):
            return Assessed(self._keep(self._without_program(program)), "", sent, entry)
        sources = digest(program.language, program.entry, program.sources)
        self._job.store.keep_sources(sources, program.sources)
        keep_program(self._job.store.out, handin.id, program)
        return Assessed(self._assess(handin.id, program), sources, sent, entry)

    def _keep(self, assessment: Assessment) -> str:
        """Under a key that no later grading looks up, since trying again may go better."""
        key = digest(assessment)
        self._job.store.keep_assessment(key, assessment)
        return key

    def _without_program(self, why: NoProgram) -> Assessment:
        for_student = why._replace(message=why.message.replace(ENTRY_FLAG, "for your instructor"))
        for_instructor = why.message.replace(ENTRY_FLAG, "in `twentyone review`")
        assessment = assess(for_student, self._plan, self._job.sandbox)
        return assessment._replace(review=[Note(code=why.code, message=for_instructor)])

    def _assess(self, name: str, program: Program) -> str:
        """Returns the key of the saved assessment."""
        store, plan = self._job.store, self._plan
        try:
            runs_key = self._keys.runs(program)
        except MachineError as error:
            return self._keep(not_assessed(program, str(error), plan))
        key_for = functools.partial(self._keys.result, runs_key, program, name)
        if store.assessment(key := key_for(plan.policy.whitespace)):
            return key
        strict = store.assessment(key_for("exact"))
        if strict and not _may_owe_to_spacing(strict):
            return key_for("exact")
        history = store.history(runs_key)
        had = len(history.runs)
        assessment = assess(program, plan, self._job.sandbox, history)
        assessment = assessment.noting([], near_copy(program, name, self._known_programs))
        if assessment.verdict == "error":
            return self._keep(assessment)
        if len(history.runs) != had:
            store.keep_history(runs_key, history)
        store.keep_assessment(key, assessment)
        return key


def _may_owe_to_spacing(assessment: Assessment) -> bool:
    """A case that fails by white space alone always leaves one of these findings."""
    return assessment.verdict != "pass" and (
        not assessment.statuses
        or any(m["rule"] == SPACING or m["code"] == UNEXPLAINED for m in assessment.mistakes)
    )
