"""Looks for copies once a class is assessed. No score depends on anything here."""

from collections.abc import Mapping, Sequence

from twentyone.course.batch.decided import Decisions
from twentyone.course.batch.inputs import Course
from twentyone.course.batch.store import Assessed, Store
from twentyone.course.similarity.copies import compare, given_by, not_compared
from twentyone.course.similarity.kept import forget_others
from twentyone.course.similarity.works import Term, earlier_works, graded_work
from twentyone.result import Comparison
from twentyone.run.sandbox import Sandbox
from twentyone.text import quote


def compare_class(
    course: Course,
    decisions: Decisions,
    assessed: Mapping[str, Assessed],
    terms: Sequence[Term],
    store: Store,
    sandbox: Sandbox,
) -> Comparison:
    handins = [each.seat.handin for each in decisions.submissions if not each.seat.sent_nothing]
    forget_others(store.out, [handin.id for handin in handins if assessed[handin.id].program])
    works = []
    for handin in handins:
        found = store.assessment(assessed[handin.id].key)
        mistakes = found.mistakes if found and found.verdict != "error" else None
        works.append(graded_work(store.out, handin.id, handin.students, mistakes))
    try:
        for term in terms:
            works += earlier_works(term, course.plan, sandbox)
        similar, copies = compare(works, given_by(course.plan))
    except Exception as error:  # The grades are ready, and must not wait for this.
        why = f"The search for copies failed, which changes no grade: {error!r}"
        return Comparison(similar=[], copies=not_compared(why))
    if section := course.request.section:
        copies["notes"].append(
            f"Only the section {quote(section)} was compared. To find copies across sections, "
            "grade the whole class."
        )
    return Comparison(similar=similar, copies=copies)
