"""The class as it stands this moment, worked out from the folder without waiting for its files."""

import functools
import threading
from collections.abc import Iterable, Mapping, Sequence
from pathlib import Path
from typing import NamedTuple

from twentyone import output_names
from twentyone.course import decision_log
from twentyone.course.batch import awaits_grading, inputs
from twentyone.course.batch.decided import Decided, Decisions
from twentyone.course.batch.decisions import decide
from twentyone.course.batch.inputs import Course, load_course
from twentyone.course.batch.rescoring import NOT_SENT, assessment_of, class_result
from twentyone.course.batch.store import Assessed, SavedClass, Store, digest
from twentyone.course.decision_log import Decision, Waive
from twentyone.course.gradebook.fill import Filler
from twentyone.course.people import label
from twentyone.course.review.handed_in import Files, as_graded, files_of
from twentyone.errors import InputError
from twentyone.pipeline import Assessment
from twentyone.report.recorded import recorded_score, unmarked
from twentyone.report.wording import score_text
from twentyone.result import ClassResult


class Outdated(InputError):
    """The page that a request came from no longer shows how things stand."""


class Standing(NamedTuple):
    decided: Decided
    assessed: Assessed
    result: ClassResult  # without transcripts and source
    so_far: float | None  # its score, with nothing for marks that it still lacks
    is_being_graded: bool  # with another file; until then the result is the last one's

    @property
    def id(self) -> str:
        return self.result["id"]

    @property
    def name(self) -> str:
        return label(self.id, self.result["students"])

    @property
    def page(self) -> str:
        """Stands for it in an address, whatever characters its id has."""
        return Path(self.result["feedback"]).stem

    @property
    def score_text(self) -> str:
        if self.so_far is not None and unmarked(self.result):
            return f"{self.so_far:g} before marks"
        return score_text(self.result)

    @property
    def basis(self) -> str:
        """Changes when a page about it shows other work than is graded now."""
        return digest(self.assessed.key, self.assessed.upload)


class Snapshot(NamedTuple):
    course: Course
    saved: SavedClass
    log: Sequence[Decision]
    decisions: Decisions
    standings: Mapping[str, Standing]  # by id, in the order of names

    @property
    def latest(self) -> int:
        return self.log[-1].number if self.log else 0


def _marks_of(paths: Iterable[Path]) -> list[object]:
    """Enough to tell that any was written."""
    found = [path.stat() for path in paths if path.is_file()]
    return [(each.st_ino, each.st_mtime_ns, each.st_size) for each in found]


class Desk:
    def __init__(self, out: Path) -> None:
        self.out, self.store = out, Store(out)
        self._lock = threading.Lock()
        self._slim: dict[str, Assessment] = {}
        self._course_files: list[Path] = []
        self._load = functools.lru_cache(1)(self._loaded)
        self._snapshot = functools.lru_cache(1)(self._worked_out)

    def stamp(self) -> str:
        """Changes with anything that a grade follows from."""
        return digest(self._grading_stamp(), _marks_of([self.out / output_names.DECISIONS]))

    def now(self) -> Snapshot:
        with self._lock:
            return self._snapshot(self.stamp())

    def _grading_stamp(self) -> str:
        return digest(_marks_of([*self.store.class_files(), *self._course_files]))

    def _loaded(self, _stamp: str) -> tuple[Course, SavedClass]:
        request, options = inputs.recall(self.out, self.store.inputs(), {})
        course = load_course(request, options, self.store.seed())
        self._course_files = course.paths()
        if saved := self.store.saved_class():
            return course, saved
        remedy = "Let a grading that is under way finish, or run `twentyone regrade` on it"
        raise InputError.at(self.out, None, "this holds no finished grading", remedy)

    def _worked_out(self, _stamp: str) -> Snapshot:
        course, saved = self._load(self._grading_stamp())
        log = decision_log.read_log(self.out)
        decisions = decide(course, saved.roll, log)
        everybody = (*decisions.submissions, *decisions.absent)
        standings = [self._standing(decided, course, saved) for decided in everybody]
        standings.sort(key=lambda each: each.name.casefold())
        return Snapshot(course, saved, log, decisions, {each.id: each for each in standings})

    def _standing(self, decided: Decided, course: Course, saved: SavedClass) -> Standing:
        assessed, plan = saved.assessed.get(decided.seat.handin.id, NOT_SENT), course.plan
        if assessed.key not in self._slim:
            self._slim[assessed.key] = _slimmed(assessment_of(assessed, plan, self.store))
        rest = self._slim[assessed.key], assessed.upload, plan, saved.sandbox
        result = marked = class_result(decided, *rest)
        if missing := dict.fromkeys(unmarked(result), 0):
            marked = class_result(decided._replace(marks={**decided.marks, **missing}), *rest)
        is_being_graded = awaits_grading(decided, saved)
        return Standing(decided, assessed, result, recorded_score(marked), is_being_graded)

    def tried(self, now: Snapshot, standing: Standing, waiver: Waive) -> Standing:
        """How it would stand. Nothing is saved."""
        decided = standing.decided._replace(reviewed=[*standing.decided.reviewed, waiver])
        return self._standing(decided, now.course, now.saved)

    def files(self, now: Snapshot, standing: Standing) -> Files:
        """Raises InputError if the download has changed since it was graded."""
        seat, plan = standing.decided.seat, now.course.plan
        if seat.sent_nothing:
            return Files([], [])
        return files_of(as_graded(seat.handin, standing.assessed.upload, plan), plan)

    def in_full(self, now: Snapshot, standing: Standing) -> tuple[ClassResult, list[str]]:
        """Its result as results.json gets it, and why the gradebook will not get its score."""
        course, decided, assessed = now.course, standing.decided, standing.assessed
        assessment = assessment_of(assessed, course.plan, self.store)
        result = class_result(decided, assessment, assessed.upload, course.plan, now.saved.sandbox)
        if not course.book:
            return result, []
        filler = Filler(course.book, self.store.ledger(), course.request.replace_grades)
        result["gradebook"] = filler.enter(result, decided.seat.rows)
        if not decided.seat.rows:
            return result, ["it matches no row"]
        return result, filler.why_left(decided.seat.rows)


def _slimmed(assessment: Assessment) -> Assessment:
    """All that a score needs. The whole class's stay in memory."""
    return assessment._replace(
        cases=[{**case, "inputs": [], "difference": None} for case in assessment.cases],
        mistakes=[{**each, "source": [], "transcript": []} for each in assessment.mistakes],
    )
