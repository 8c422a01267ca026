"""From each LMS's download to the files that go back to it. Every program in faults/ is correct."""

import ast
import shutil

import pytest

from course_support import WRONG_CASE, Course, unzipped, zipped
from support import FAULTS, twentyone, write
from twentyone.course.gradebook.export import load_gradebook
from twentyone.course.lms import open_class
from twentyone.course.people import seats_of

DOWNLOADS = FAULTS / "downloads"
LOG = """\
zybook_code,lab_id,content_section,caption,user_id,first_name,last_name,email,class_section,role,\
date_submitted(UTC),zip_location,is_submission,score,max_score,result,ip_address
C,1,4.1,Blackjack,-1,Solution,,,,,2026-01-01 00:00:00,,1,,,,
C,1,4.1,Blackjack,7,Student,One,one@example.edu,,Student,2026-03-02 02:05:09,,1,,,,
C,1,4.1,Blackjack,7,Student,One,one@example.edu,,Student,2026-03-09 02:05:09,,0,,,,
C,2,4.2,Calculator,7,Student,One,one@example.edu,,Student,2026-03-20 02:05:09,,1,,,,
C,1,4.1,Blackjack,8,Student,Two,student.two@example.edu,,Student,2026-03-04 13:00:00,,1,,,,
"""
WORKSHEET = """\
Identifier,Full name,Email address,Grade,Maximum Grade,Last modified (grade),Feedback comments
Participant 61,Student One,one@example.edu,,20.00,-,<p>See me.</p>
Participant 62,Student De_La Two,student.two@example.edu,,20.00,-,
Participant 63,Student Absent,absent@example.edu,,20.00,-,Kept.
"""


@pytest.fixture
def course(tmp_path):
    return Course(shutil.copytree(DOWNLOADS, tmp_path / "course"))


def test_zybooks_fills_canvas_and_its_log_gives_the_times(course):
    course.grade("zybooks.zip", gradebook="canvas-gradebook.csv")
    assert course.grades == {"4101": "50", "4102": "50"}
    assert course.summary["layout"] == "zybooks"
    assert not list(course.out.glob("*.zip"))  # Canvas takes back only its own files' names.

    policy = "late: {due: 2026-03-01 23:59-05:00, percent_per_day: 10}"
    write(course.folder, {"policy.yaml": policy, "log.csv": LOG})
    course.grade("zybooks.zip", gradebook="canvas-gradebook.csv", times="log.csv")
    # 02:05 UTC is still the 1st at the deadline's place. 08:00 on the 4th begins a third day.
    assert course.grades == {"4101": "50", "4102": "35"}


@pytest.mark.parametrize(
    ("export", "lines"),
    [
        (WORKSHEET, [2, 3]),
        (
            'Last Name,First Name,Username,"Blackjack [Total Pts: 9 Score] |5"\n'
            "Other,Name,student.two,\nElse,Someone,one,\n",
            [3, 2],
        ),
        (
            "Username,Email,Blackjack Points Grade <Numeric MaxPoints:9>,End-of-Line Indicator\n"
            "#a,one@example.edu,,#\n#b,STUDENT.TWO@example.edu,,#\n",
            [2, 3],
        ),
    ],
    ids=["moodle", "blackboard", "brightspace"],
)
def test_zybooks_is_matched_by_email_to_the_other_gradebooks(tmp_path, export, lines):
    book = load_gradebook(write(tmp_path, {"a.csv": export}) / "a.csv", None, "Blackjack")
    seats, unmatched = seats_of(open_class(DOWNLOADS / "zybooks.zip", None, book.usernames), book)
    found = {seat.handin.id: seat.rows[0].line for seat in seats}
    assert [found["oneexample.edu"], found["student.twoexample.edu"]] == lines
    assert not unmatched


def test_a_canvas_name_may_hold_combining_marks(course):
    course.grade("canvas-combining-marks.zip", gradebook="canvas-gradebook.csv")
    assert course.grades == {"4101": "50", "4102": "50", "4103": "50"}
    returned = unzipped((course.out / "feedback-for-canvas.zip").read_bytes())
    sent = unzipped((DOWNLOADS / "canvas-combining-marks.zip").read_bytes())
    assert returned.keys() == sent.keys()
    for name, source in returned.items():
        assert ast.dump(ast.parse(source)) == ast.dump(ast.parse(sent[name]))
        assert b"# Blackjack: 50/50" in source


def test_canvas_puts_its_suffix_before_the_first_period(course):
    course.grade("canvas-suffix-after-first-dot.zip", gradebook="canvas-gradebook.csv")
    assert course.grades == {"4101": "50"}
    returned = unzipped((course.out / "feedback-for-canvas.zip").read_bytes())
    assert list(returned) == ["onestudent_4101_88005_p1-1.blackjack.py"]


def test_a_dutch_blackboard_gets_an_xls_with_comments(course):
    course.grade("blackboard-dutch.zip", gradebook="blackboard-gradebook.xls")
    assert course.scores == {"one": 100, "two": 100}
    for row in course.rows("gradebook.xls", "utf-16", "\t")[1:]:
        assert (row[6], row[10]) == ("100", "SMART_TEXT")
        assert row[9].startswith("Blackjack: 100/100 (passed)")
    (replaced,) = course.summary["replaced"]
    assert '100 replaces "40.00" for an earlier attempt' in replaced
    assert course.summary["uploads"][0].startswith("gradebook.xls (2 grades and 2 comments)")


def test_brightspace_may_put_the_student_number_first(course):
    course.grade("brightspace-numbers.zip", gradebook="brightspace-gradebook.csv")
    assert [row[4] for row in course.rows()[1:]] == ["100", "100"]
    assert list(unzipped((course.out / "feedback-for-brightspace.zip").read_bytes())) == [
        "7301-9902 - N0000001 - Student One- Mar 1, 2026 905 PM/feedback.html",
        "7302-9902 - N0000002 - Student Two- Mar 1, 2026 905 PM/feedback.html",
    ]


def test_moodle_gets_pages_and_comments_and_a_persons_comment_stays(course):
    folders = ["Student One_61_assignsubmission_file", "Student De La Two_62_assignsubmission_file"]
    download = zipped({f"{folder}/BlackJack.py": WRONG_CASE for folder in folders})
    write(course.folder, {"moodle.zip": download, "export.csv": WORKSHEET})
    course.grade("moodle.zip", gradebook="export.csv")
    pages = unzipped((course.out / "feedback-for-moodle.zip").read_bytes())
    assert list(pages) == [f"{folder}/feedback.html" for folder in folders]
    assert all(b"<b>19.2/20</b>" in page for page in pages.values())
    first, second, absent = (row[-1] for row in course.rows()[1:])
    assert first.startswith("<p>See me.</p><br><br>Blackjack: 19.2/20")
    assert (second[:18], absent) == ("Blackjack: 19.2/20", "Kept.")

    imported = (course.out / "gradebook.csv").read_bytes()
    course.change(export=imported, replace_grades=True)
    assert (course.out / "gradebook.csv").read_bytes() == imported  # Ours is not added twice.


def test_a_run_that_fills_nothing_says_why_first(course):
    other = "Student,ID,Section,Blackjack (1)\nPoints Possible,,,5\nSomeone Else,9,A,\n"
    write(course.folder, {"other.csv": other})
    flags = ["--gradebook", "other.csv", "--out", "graded", "--explore", 0, "--jobs", 1]
    done = twentyone("grade", "canvas-suffix-after-first-dot.zip", *flags, cwd=course.folder)
    first = done.stdout.split("\n")[0]
    assert first.startswith("WARNING: NO GRADES WERE FILLED IN. No submission matches")
    assert "4101" in first and "Someone Else" in first
