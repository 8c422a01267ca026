"""Applies the instructor's decisions to the saved assessments, and rewrites every output.

No program runs here and the download is not opened, so it is quick.
"""

import contextlib
import functools
import hashlib
import json
import re
from collections import Counter
from collections.abc import Callable, Iterator
from typing import NamedTuple

from twentyone import output_names
from twentyone.assignment.plan import Plan
from twentyone.course.batch import adjust, changes, outputs, reviewed, summary, warnings
from twentyone.course.batch.decided import Decided, Decisions
from twentyone.course.batch.inputs import Course
from twentyone.course.batch.store import Assessed, SavedClass, Store, digest
from twentyone.course.gradebook.fill import Filler
from twentyone.course.lms.returns import Returns, lms_to_return_to
from twentyone.course.marks import blank_sheet
from twentyone.errors import InputError
from twentyone.files import write_atomically
from twentyone.flags import needing_a_look
from twentyone.model import NoProgram
from twentyone.pipeline import Assessment, assess
from twentyone.report import grades_csv
from twentyone.report.html.feedback import feedback_page
from twentyone.report.plain_feedback import comment_html
from twentyone.result import ClassResult, ClassSummary, ManualMark, Note
from twentyone.run.sandbox import Sandbox
from twentyone.score import file_faults, result_for
from twentyone.text import count, quote

NOT_SENT = Assessed("", "", "", None)


class Graded(NamedTuple):
    summary: ClassSummary
    synopses: list[summary.Synopsis]
    results: Callable[[], Iterator[ClassResult]]  # read back from results.json
    sandbox: str
    gradebook: str  # its file's name, if one was written
    gradebook_note: str
    changed_now: bool  # rather than at an earlier grading


class Feedback(NamedTuple):
    """What is rendered for one student."""

    basis: str  # a digest of all that it follows from
    page: bytes
    returned: dict[str, bytes]  # their files in the LMS's zip


# By submission. `review` keeps one between decisions, which change few students' feedback.
Reusable = dict[str, Feedback]


def write_outputs(
    course: Course, decisions: Decisions, saved: SavedClass, store: Store, reusable: Reusable | None
) -> Graded:
    """The caller holds the store open."""
    plan, book, out, layout = course.plan, course.book, store.out, saved.roll.layout
    title, ledger, settings = plan.assignment.title, store.ledger(), summary.settings(plan, saved)
    filler = Filler(book, ledger, course.request.replace_grades) if book else None
    synopses: list[summary.Synopsis] = []
    grades = [grades_csv.HEADER]
    faults: Counter[str] = Counter()
    with contextlib.ExitStack() as cleanup:
        spool = cleanup.enter_context(contextlib.closing(outputs.Spool(out)))
        returns = None
        if lms := lms_to_return_to(layout, book):
            returns = cleanup.enter_context(contextlib.closing(Returns(out, lms, book, title)))

        for decided in decisions.submissions:
            seat = decided.seat
            assessed = saved.assessed.get(seat.handin.id, NOT_SENT)
            assessment = assessment_of(assessed, plan, store)
            result = class_result(decided, assessment, assessed.upload, plan, saved.sandbox)
            if book and filler:
                result["gradebook"] = filler.enter(result, seat.rows)
                if book.comment_index is not None:
                    filler.comment(seat.rows, comment_html(result, title))
            line = json.dumps(result, separators=(",", ":")).encode()
            basis = digest(hashlib.sha256(line).digest(), assessed, seat, title, lms)
            feedback = reusable.get(seat.handin.id) if reusable else None
            if feedback is None or feedback.basis != basis:
                page = feedback_page(result, title).encode("utf-8", "replace")
                sources = functools.partial(store.sources, assessed.program)
                returned = returns.entries(seat, result, page, sources) if returns else {}
                feedback = Feedback(basis, page, returned)
            if reusable is not None:
                reusable[seat.handin.id] = feedback
            outputs.write_page(out / result["feedback"], feedback.page)
            if returns:
                returns.add(seat, feedback.returned)
            spool.put(line)
            grades.append(grades_csv.row(result))
            synopses.append(summary.synopsis(result, assessed, settings))
            faults.update(file_faults(assessment, plan).keys())

        kept = store.changes()
        gradings = changes.history(synopses, store.previous(), kept)
        changed_now = gradings[:1] != kept[:1]
        filled = filler.finish(decisions.rows) if filler else None
        whole = summary.summarise(synopses, gradings, faults, plan, layout)
        whole["policy"] += summary.class_waivers(decisions.reviewed)
        whole["similar"] = reviewed.with_settlements(
            saved.comparison["similar"], decisions.reviewed
        )
        whole["copies"] = saved.comparison["copies"]
        whole["unmatched"] = list(decisions.unmatched)
        whole["uploads"] = list(warnings.uploads(book, filled, returns, synopses))
        whole["warnings"] = [*saved.warnings, *whole["copies"]["warnings"]]
        whole["warnings"] += warnings.first_few(decisions.warnings)
        if book and filled:
            whole["left_for_instructor"], whole["replaced"] = [*filled.left], [*filled.replaced]
            if not filled.filled:
                whole["warnings"].insert(
                    0, warnings.nothing_filled(book, filled, decisions, layout)
                )
            whole["warnings"] += warnings.about_the_gradebook(filled, changed_now)
            store.keep_gradebook(course.gradebook_names, filled.data, ledger)
        store.set_gradebooks_aside(but=course.gradebook_names)
        whole["warnings"] += warnings.about_marks(course, synopses)
        whole["warnings"] += warnings.about_lateness(course, decisions, layout)
        outputs.write_returns(out, returns)
        outputs.write_reports(out, whole, spool, grades)

    # The instructor fills this in where it lies, so it is written only once.
    if plan.policy.manual and not course.marks and not (out / output_names.MARKS).exists():
        handins = (each.seat.handin for each in decisions.submissions)
        write_atomically(out / output_names.MARKS, [blank_sheet(handins, plan.policy.manual)])
    store.finish(synopses, gradings)
    gradebook_note = ""
    if book and filled:
        gradebook_note = f"{count(filled.filled, 'grade')} in the column {quote(book.column)}"
    return Graded(
        summary=whole,
        synopses=synopses,
        results=functools.partial(outputs.read_results, out),
        sandbox=saved.sandbox,
        gradebook=book.upload_name if book else "",
        gradebook_note=gradebook_note,
        changed_now=changed_now,
    )


def class_result(
    decided: Decided, assessment: Assessment, upload: str, plan: Plan, sandbox: str
) -> ClassResult:
    """One submission's result. It touches no file, so it also serves to try a decision out."""
    handin, policy = decided.seat.handin, plan.policy
    has_program = assessment.verdict != "no-program"
    review = needing_a_look([*assessment.notes, *handin.notes])
    if not has_program and handin.attempts > 1:
        message = "The latest attempt has no program, but an earlier one may."
        review.append(Note(code="earlier-files", message=message))
    if decided.seat.sent_nothing:
        assessment = assessment._replace(review=[])  # Its override has settled that.
    result = result_for(
        handin.id,
        assessment.noting(list(handin.notes), review),
        plan._replace(policy=reviewed.own_policy(decided, policy)),
        sandbox,
        lambda marks: adjust.adjusted(marks, decided, policy, has_program),
    )
    result["review"] = reviewed.still_to_look_at(result["review"], decided, upload)
    return ClassResult(
        **result,
        students=list(handin.students),
        submitted_at=decided.submitted_at.isoformat() if decided.submitted_at else None,
        late=adjust.is_late(decided, policy.late),
        attempts=handin.attempts,
        feedback=f"{output_names.FEEDBACK}/{_page_name(handin.id)}.html",
        section=", ".join(dict.fromkeys(row.section for row in decided.seat.rows if row.section)),
        manual=[
            ManualMark(item=item, points=points, earned=decided.marks.get(item))
            for item, points in policy.manual.items()
        ],
        comment=decided.comment,
        line_comments=reviewed.line_comments(decided),
        gradebook=None,
    )


def assessment_of(assessed: Assessed, plan: Plan, store: Store) -> Assessment:
    if assessed is NOT_SENT:
        return assess(NoProgram("no-program", "Nothing was handed in."), plan, Sandbox("none"))
    if assessment := store.assessment(assessed.key):
        return assessment
    remedy = "Run `twentyone regrade` on it to do that work again"
    raise InputError.at(store.out, None, "some of its saved work is damaged", remedy)


def _page_name(submission: str) -> str:
    """A file name on any system, and no other submission's."""
    plain = re.sub(r"[^\w-]+", "_", submission, flags=re.ASCII)[:80]
    reserved = re.fullmatch(r"(?i)con|prn|aux|nul|com\d|lpt\d|-.*", plain)
    if plain == submission and not reserved:
        return plain
    return f"{plain.strip('_-')}_{digest(submission)[:8]}"
