"""Marks, times, the private file and regrading, from saved assessments to the gradebook."""

import re

import pytest

from course_support import Course, export, unzipped
from support import SUBMISSIONS, twentyone, validate, write
from twentyone import InputError

LATE = "late: {due: 2030-02-05 23:59, percent_per_day: 10}"
STYLE = "manual: {style: 25}"


@pytest.fixture(scope="module")
def graded(tmp_path_factory):
    return Course.on_canvas(tmp_path_factory.mktemp("course"))


@pytest.fixture
def course(graded, tmp_path, monkeypatch):
    """Moved since it was graded. No decision here may need a program to run."""
    monkeypatch.setattr("twentyone.course.batch.run_all", None)
    return graded.copy(tmp_path)


def changes(course, key="changes"):
    return {c["id"]: (c["was"], c["now"], " ".join(c["reasons"])) for c in course.summary[key]}


def test_students_go_by_their_real_names_and_see_the_gradebooks_score(graded):
    assert graded.grades == {"11": "50", "12": "48"}
    assert [row[1] for row in graded.rows("grades.csv")[1:]] == [
        "Passing, Émile", "Late, Student", "Pdf, Student",
    ]  # fmt: skip
    assert "Late, Student" in graded.page("12") and "<b>48/50</b>" in graded.page("12")
    assert [line.split()[0] for line in graded.summary["uploads"][:2]] == [
        "gradebook.csv", "feedback-for-canvas.zip",
    ]  # fmt: skip
    validate(graded.summary, "results")


def test_canvas_gets_the_source_with_each_finding_at_its_line(graded):
    returned = unzipped((graded.out / "feedback-for-canvas.zip").read_bytes())
    lines = returned["latestudent_LATE_12_902_game-1.py"].decode().split("\n")
    marked = next(line for line in lines if "# <-- 1. " in line)
    assert "You Win!" in marked.partition("#")[0]
    assert "48/50" in lines[0]


@pytest.mark.parametrize(
    "who", ["14", "0074", "absent@school.test", "absent", "Student Absent", "absent, student"]
)
def test_the_private_file_takes_any_name_even_of_one_who_sent_nothing(course, who):
    course.change(private=f'overrides: {{"{who}": {{score: 80, reason: By email.}}}}')
    assert course.grades["14"] == "40"
    assert [cause["count"] for cause in course.summary["causes"]] == [1, 1]
    assert not course.summary["unmatched"]


def test_one_section(course):
    course.change(section="b", private="overrides: {11: {score: 1, reason: Another section.}}")
    assert (list(course.results), course.grades) == (["12", "13"], {"12": "48"})
    with pytest.raises(InputError, match=r'nobody is in the section "C".*"A"'):
        course.change(section="C")


@pytest.mark.parametrize(
    ("time", "score"), [("2030-02-06 00:03", 86), ("2030-02-11 23:00", 36), ("2/5/2030 9:00", None)]
)
def test_times_tell_minutes_from_days(course, time, score):
    times = f"id,submitted_at\nlate@school.test,{time}\n"
    if score is None:
        with pytest.raises(InputError, match=r"times.csv:2: .*day or the month first"):
            course.change(policy=LATE, times=times)
        return
    course.change(policy=LATE, times=times)
    assert (course.scores["11"], course.scores["12"], course.flags("12")) == (100, score, set())
    assert "Canvas's own late policy" in course.warnings


def test_an_extension_is_flagged_until_it_can_be_checked(course):
    assert course.change(policy=LATE).flags("12") == {"late-undated"}
    course.change(private="extensions: {12: {until: 2030-02-08 23:59}}")
    assert (course.scores["12"], course.flags("12")) == (96, {"extension-unchecked"})
    course.change(times="id,submitted_at\n12,2030-02-10 08:00\n")
    assert (course.scores["12"], course.flags("12")) == (76, set())


def test_a_missing_mark_leaves_the_grade_unrecorded(course):
    course.change(policy=STYLE)
    assert (course.scores["11"], course.grades) == (None, {})
    assert course.summary["warnings"][0].startswith("NO GRADES WERE FILLED IN")
    assert changes(course)["11"][2].startswith("It now waits for the mark for style.")
    assert course.rows("marks.csv")[:2] == [
        ["id", "name", "style", "comment"], ["11", "Passing, Émile", "", ""],
    ]  # fmt: skip
    course.change(marks="id,style,comment\n11,,\n12,4,Name <b>things</b>.\n")
    assert (course.scores["11"], course.scores["12"], course.grades) == (None, 100, {"12": "40"})
    assert "still to mark style" in course.page("11")
    assert "Name &lt;b&gt;things" in course.page("12")
    assert course.change(marks="id,style\n11,0\n").grades == {"11": "40"}


@pytest.mark.parametrize(
    ("sheet", "words"),
    [
        ("id,style\n11,26\n", "marks.csv:2: .*from 0 to 25"),
        ("id,stile\n11,2\n", 'marks.csv:1: .*no column .*"style"'),
        ("id,style\n11,2\npassing,3\n", "marks.csv:3: .*other marks on line 2"),
        ("id,style\n,2\n", "marks.csv:2: .*no id"),
    ],
)
def test_bad_marks_change_nothing(course, sheet, words):
    before = course.summary
    with pytest.raises(InputError, match=words):
        course.change(policy=STYLE, marks=sheet)
    assert course.summary == before


@pytest.mark.parametrize("entry", ["overrides: {12: {score: +3", "adjustments: {12: {points: 3"])
def test_a_relative_adjustment_follows_the_score(course, entry):
    assert course.change(private=entry + ", reason: Secret.}}").scores["12"] == 99
    assert course.change(policy="points: {wording: 24}").scores["12"] == 99
    assert course.change(policy=LATE).scores["12"] == 89
    assert "3 points added" in course.page("12") and "Secret" not in course.page("12")


def test_a_wrong_file_name_is_counted_and_costs_only_by_policy(tmp_path):
    java = next((SUBMISSIONS / "java-correct-renamed-file").glob("*.java")).read_bytes()
    course = Course(write(tmp_path, {"class/a/Game.java": java, "policy.yaml": ""})).grade("class")
    assert course.scores == {"a": 100}
    assert course.summary["policy"][-1].startswith("1 submission with a name other than BlackJack")
    assert course.change(policy="files: {wrong_name: 2, extra_files: 5}").scores == {"a": 98}


def test_replacing_tells_our_grades_from_a_persons(course):
    private = "adjustments: {11: {points: -10, reason: x}, 12: {points: -10, reason: x}}"
    course.change(export=export(id11="50.00", id12="49"), private=private)
    assert course.grades == {"11": "50.00", "12": "49"}
    course.change(replace_grades=True)
    assert course.grades == {"11": "45", "12": "49"}
    (replaced,) = course.summary["replaced"]
    assert "Passing" in replaced and "which we wrote" in replaced
    assert "which a person entered" in course.summary["left_for_instructor"][0]
    assert "<b>49/50</b>" in course.page("12")


def test_a_grade_of_unknown_origin_is_replaced_only_aloud(course):
    (course.out / ".saved" / "ledger").unlink()
    course.change(export=export(id11="7", id12="EX"), replace_grades=True)
    assert course.grades == {"11": "50", "12": "EX"}
    assert "replaces 1 grade that a person may have entered" in course.warnings
    assert '50 replaces "7"' in course.summary["replaced"][0]


def test_changes_compare_what_the_gradebook_gets_and_keep_their_history(course):
    # 100/100 becomes 125/125, the same grade. 96/100 becomes 96/125, another.
    first = changes(course.change(policy="points: {wording: 29}"))
    assert first.keys() == {"12"} and first["12"][:2] == ("48/50", "38.4/50")
    assert "The worth of rule wording went from 4 to 29." in first["12"][2]
    assert changes(course.change()) == first
    course.change(private="overrides: {13: {score: 125, reason: On paper.}}")
    assert changes(course)["13"][:2] == ("no score", "50/50")
    assert changes(course, "earlier_changes") == first


def test_regrade_remembers_and_grade_warns_of_what_is_absent(course):
    write(course.folder, {"private.yaml": "overrides: {13: {score: 50, reason: On paper.}}"})
    done = twentyone("regrade", course.out, cwd=course.folder.parent)
    assert (done.returncode, course.grades["13"]) == (0, "25"), done.stderr
    assert "Pdf, Student (13): no score to 25/50" in done.stdout
    flags = ["--out", "graded", "--explore", 0, "--jobs", 1]
    said = twentyone("grade", "submissions.zip", *flags, cwd=course.folder).stdout
    assert re.match(r"WARNING: .* had --policy .*\n\nWARNING: .* had --private ", said)


def test_regrade_names_what_it_cannot_find(course):
    done = twentyone("regrade", course.folder / "never")
    assert done.returncode == 2 and "no grading has left its inputs here" in done.stderr
    assert not (course.folder / "never").exists()


def test_the_feedback_is_not_to_be_uploaded_until_all_is_marked(course):
    def advice():
        return next(line for line in course.summary["uploads"] if line.startswith("feedback-for"))

    course.change(policy="manual: {style: 10}", marks="id,style\n11,9\n")
    assert "do not upload it yet, with 1 submission still to be marked" in advice()
    course.change(marks="id,style\n11,9\n12,8\n")
    assert "Re-Upload Submissions" in advice() and "yet" not in advice()
