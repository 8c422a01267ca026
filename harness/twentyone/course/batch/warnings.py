"""What the instructor should know before importing anything, and what to import where."""

from collections.abc import Iterator, Sequence
from pathlib import Path

from twentyone import output_names
from twentyone.course.batch.decided import Decisions
from twentyone.course.batch.inputs import Course
from twentyone.course.batch.summary import Synopsis
from twentyone.course.gradebook.book import Gradebook
from twentyone.course.gradebook.fill import NOT_FOUND, Filled
from twentyone.course.gradebook.matching import describe
from twentyone.course.lms.returns import ROUTES, Returns
from twentyone.course.people import label
from twentyone.options import Options
from twentyone.text import count, listing, quote

MOST_ALIKE, MOST_NAMED = 10, 5
IMPORTS = {
    "canvas": 'in Canvas, under Grades, "Import"',
    "moodle": 'in Moodle, "Upload grading worksheet"',
    "blackboard": 'in Blackboard\'s Grade Center, "Work Offline", "Upload"',
    "brightspace": 'in Brightspace, under Grades, "Import" (which publishes them)',
}
COMMENT_COLUMNS = {
    "moodle": "turn on the assignment's Feedback comments and download the worksheet again",
    "blackboard": "download that column alone, with its comments included",
}


def first_few(sentences: Sequence[str]) -> list[str]:
    rest = len(sentences) - MOST_ALIKE
    return [*sentences[:MOST_ALIKE], *([f"There are {rest} more like that."] if rest > 0 else [])]


def seed_replaced(course: Course, given: Options) -> str:
    """It shows no seed, since a summary is easily seen by others."""
    origin, remedy = "--seed", "regrade with that line as --seed"
    if course.request.private and not given.seed:
        private = Path(course.request.private).name
        origin, remedy = (
            f"The seed in {private}",
            f"make that line the seed in {private} and regrade",
        )
    effect = "No generated games were played, so none of these grades rests on it."
    if any(case.generated for case in course.plan.cases):
        effect = "Everybody was graded on other generated games, which may change scores."
    return (
        f"{origin} replaced the one that this folder was graded with. {effect} The old seed is "
        f"the last line of {output_names.EARLIER_SEEDS} in the output folder. To go back, {remedy}."
    )


def nothing_filled(book: Gradebook, filled: Filled, decisions: Decisions, layout: str) -> str:
    seats = [each.seat for each in decisions.submissions]
    if not any(seat.rows for seat in seats):
        why = "Nobody in this section has a submission."
        if seats:
            why = (
                f"No submission matches a row of {book.path.name}. The download ({layout} layout) "
                f"has {label(seats[0].handin.id, seats[0].handin.students)}, and the gradebook "
                f"has {describe(book.enrolments[0])}. Check that both are from one course, or give "
                "--pattern a group (?P<id>...) for a login, email or number in the file names."
            )
    else:
        why = " ".join(
            f"In {count(rows, 'row')} {obstacle.replace('says a grade', 'has a grade')}."
            for obstacle, rows in filled.obstacles.most_common()
            if obstacle != NOT_FOUND
        )
    return f"NO GRADES WERE FILLED IN. {why}"


def about_the_gradebook(filled: Filled, has_changes: bool) -> Iterator[str]:
    if filled.not_ours:
        yield (
            f"The gradebook replaces {count(filled.not_ours, 'grade')} that a person may have "
            'entered. Each is listed under "Grades replaced".'
        )
    if filled.predates_import and has_changes:
        yield (
            "The export holds none of the grades from the last grading. If you have imported "
            "those, export again first: this file would overwrite whatever was entered since."
        )


def about_marks(course: Course, synopses: Sequence[Synopsis]) -> Iterator[str]:
    if waiting := sum(each["unmarked"] for each in synopses):
        remedy = "Add the marks to the sheet and regrade"
        if not course.marks:
            remedy = (
                "Mark them in `twentyone review`, or fill in marks.csv in the output folder "
                "and give it with --marks"
            )
        yield (
            f"{count(waiting, 'submission')} cannot be graded until marked. {remedy}. "
            "Feedback that is uploaded before then shows no score."
        )
    if course.marks and course.marks.ignored:
        yield (
            f"In {course.marks.path.name}, {listing(map(quote, course.marks.ignored))} did not "
            "count. Only the items under the policy's manual do."
        )


def about_lateness(course: Course, decisions: Decisions, layout: str) -> Iterator[str]:
    late = course.plan.policy.late
    has_times = any(each.submitted_at for each in decisions.submissions)
    if not late:
        if course.times:
            yield "The times cost nobody anything, since the policy has no late."
        return
    if has_times and not late.due:
        yield "The policy's late has no due date, so no time could be compared with it."
    elif not has_times and layout != "canvas":
        yield "The download has no times, so nobody is late. Give them with --times."
    elif layout == "zybooks" and not course.times:
        yield (
            "zyBooks' file names give no time zone, so their times were read in the deadline's. "
            "For exact ones, give the lab's log of runs with --times."
        )
    if (course.book.lms if course.book else layout) == "canvas":
        yield (
            "Lateness is deducted in these grades. Turn off Canvas's own late policy for this "
            "assignment, or it would deduct again."
        )


def uploads(
    book: Gradebook | None,
    filled: Filled | None,
    returns: Returns | None,
    synopses: Sequence[Synopsis],
) -> Iterator[str]:
    if book and filled and filled.filled:
        comments = f" and {count(filled.commented, 'comment')}" if filled.commented else ""
        grades = count(filled.filled, "grade")
        yield f"{book.upload_name} ({grades}{comments}): {IMPORTS[book.lms]}."
        if book.comment_index is None and book.lms in COMMENT_COLUMNS:
            yield f"To send comments with the grades, {COMMENT_COLUMNS[book.lms]}."
    if returns and returns.reached:
        reached = count(returns.reached, "submission")
        if unscored := [each for each in synopses if each["score"] is None]:
            step = "marked" if all(each["unmarked"] for each in unscored) else "scored"
            yield (
                f"{returns.path.name} ({reached}): do not upload it yet, with "
                f"{count(len(unscored), 'submission')} still to be {step}."
            )
        else:
            yield f"{returns.path.name} ({reached}): {ROUTES[returns.lms]}."
    if returns and returns.missed:
        names = [label(seat.handin.id, seat.handin.students) for seat in returns.missed]
        if len(names) > MOST_NAMED:
            names = [*names[:MOST_NAMED], f"{len(names) - MOST_NAMED} more"]
        yield f"No zip can reach {listing(names)}. Their pages are in feedback/."
    elif not returns and book and book.lms in ROUTES:
        yield (
            f"{book.lms.title()} takes feedback in bulk only for its own downloads. "
            "The pages are in feedback/."
        )
