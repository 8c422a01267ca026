"""Filling in each LMS's export, and grades.csv."""

import codecs
import csv
import io
from pathlib import Path
from types import SimpleNamespace

import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from twentyone.course.gradebook.export import load_gradebook
from twentyone.course.gradebook.fill import Filler
from twentyone.course.people import seats_of
from twentyone.course.roster import ClassList, HandIn, student
from twentyone.errors import InputError
from twentyone.report import grades_csv

CANVAS = """\
Student,ID,SIS User ID,SIS Login ID,Section,Quiz (11),Blackjack (12),Blackjack Current Score
,,,,,,Manual Posting,
    Points Possible,,,,,5.00,40.00,(read only)
"Ünïcode, Student",710,0071,uni,A,4.50,,90
"Starter, Late",711,0072,late,A,,,
"Excused, Already",712,0073,exc,A,3.00,EX,60
"""
MOODLE = """\
Identifier,"Full name","Email address",Group,Grade,"Maximum Grade","Grade can be changed",\
"Last modified (submission)","Online text","Last modified (grade)"
"Participant 61","Student Ünïcode",uni@school.test,"Table 4",,40.00,Yes,-,"two
lines",-
"Participant 62","Late Starter",late@school.test,"Table 4",,40.00,Yes,-,,-
"Participant 63","Locked Out",out@school.test,"Table 5",,40.00,No,-,,-
"""
BLACKBOARD = """\
"Last Name","First Name","Username","Student ID","Total [Total Pts: up to 40 Score] |1",\
"Blackjack [Total Pts: 40 Score] |2"
"Ünïcode","Student","uni","0071","","Needs Grading"
"Starter","Late","late","0072","",""
"""
BRIGHTSPACE = """\
OrgDefinedId,Username,Last Name,First Name,Lab Groups,\
Blackjack Points Grade <Numeric MaxPoints:40 Weight:10>,End-of-Line Indicator
#0071,#uni,Ünïcode,Student,Table 4,,#
#0072,#late,Starter,Late,Table 4,,#
"""
EXPORTS = {"canvas": CANVAS, "moodle": MOODLE, "blackboard": BLACKBOARD, "brightspace": BRIGHTSPACE}


@pytest.fixture
def load(tmp_path):
    def load(content, column=None):
        path = tmp_path / "export.csv"
        path.write_bytes(content.encode() if isinstance(content, str) else content)
        return load_gradebook(path, column, "Blackjack")

    return load


def result(id, *students, score=86, verdict="wrong-output", **rest):
    common = {"max_score": 100, "adjustments": [], "findings": [], "review": [], "language": None}
    return common | {"id": id, "students": students, "score": score, "verdict": verdict} | rest


def check_matches(book, handins):
    return seats_of(ClassList("any", tuple(handins), ()), book)


def fill_gradebook(book, results, replace=False, ledger=None):
    handins = [HandIn(each["id"], Path(), (), tuple(each["students"])) for each in results]
    seats, unmatched = check_matches(book, handins)
    filler = Filler(book, {} if ledger is None else ledger, replace)
    for each, seat in zip(results, seats, strict=False):
        filler.enter(each, seat.rows)
    return SimpleNamespace(**filler.finish(book.enrolments)._asdict(), unmatched=unmatched)


def grades(book, filled):
    text = filled.data[len(book.sheet.byte_order_mark) :].decode(book.sheet.codec)
    rows = list(csv.reader(io.StringIO(text), delimiter=book.sheet.separator))
    return [row[book.column_index] for row in rows[3 if book.lms == "canvas" else 1 :]]


@pytest.mark.parametrize(
    ("lms", "who", "before", "after"),
    [
        ("canvas", student(name="ünïcodestudent", lms_id="710"), "4.50,,", "4.50,34.4,"),
        ("moodle", student(name="Student Ünïcode", lms_id="61"), '4",,', '4",34.4,'),
        ("blackboard", student(username="UNI"), "Needs Grading", "34.4"),
        ("brightspace", student(name="Student Ünïcode", lms_id="81"), "4,,", "4,34.4,"),
    ],
)
def test_only_our_cell_changes(load, lms, who, before, after):
    book = load(EXPORTS[lms])
    filled = fill_gradebook(book, [result("x", who)])
    expected = EXPORTS[lms].replace(before, after, 1)
    # Canvas would take the blank for an order to remove a grade.
    expected = expected.replace('"Starter, Late",711,0072,late,A,,,\n', "")
    assert (book.lms, filled.data.decode()) == (lms, expected)
    assert (filled.filled, filled.unmatched) == (1, ())
    assert "Starter" in filled.left[0]


@pytest.mark.parametrize("lms", EXPORTS)
@pytest.mark.parametrize(
    ("mark", "codec", "separator", "newline"),
    [
        (codecs.BOM_UTF8, "utf-8", ",", "\r\n"),
        (codecs.BOM_UTF16_LE, "utf-16-le", "\t", "\r\n"),
        (codecs.BOM_UTF16_BE, "utf-16-be", ",", "\n"),
        (codecs.BOM_UTF32_LE, "utf-32-le", ",", "\n"),
        (b"", "utf-16-le", "\t", "\r\n"),
        (b"", "cp1252", ";", "\r\n"),
        (b"", "utf-8", ",", "\r"),
    ],
)
def test_exports_saved_by_a_spreadsheet(load, lms, mark, codec, separator, newline):
    rows = [["Autumn marks"], [], *csv.reader(io.StringIO(EXPORTS[lms])), [""] * 4]
    text = io.StringIO()
    writer = csv.writer(text, delimiter=separator, lineterminator=newline, quoting=csv.QUOTE_ALL)
    writer.writerows([*row, ""] for row in rows)
    book = load(mark + text.getvalue().encode(codec))
    filled = fill_gradebook(book, [result("uni")])
    assert filled.data.startswith(mark + f'"{rows[2][0]}"{separator}'.encode(codec))
    assert filled.data.endswith(newline.encode(codec))
    assert "Ünïcode".encode(codec) in filled.data
    assert b"34.4" in filled.data.replace(b"\0", b"")


def test_rows_that_are_nobody_are_not_students(load):
    assert len(load(MOODLE + "Total,,,,,120.00\n" + ",,,,,,,,,\n" * 500_000).enrolments) == 3


def test_canvas_columns_may_be_reordered(load):
    text = io.StringIO()
    csv.writer(text).writerows(row[::-1] for row in csv.reader(io.StringIO(CANVAS)))
    assert load(text.getvalue()).enrolments == load(CANVAS).enrolments


def test_a_translated_worksheet_with_decimal_commas(load):
    book = load(
        "Tunniste,Nimi,Arvosana,Enimmäisarvosana,Muokattu (palautus),Muokattu (arvosana)\n"
        'Osallistuja 61,Late Starter,,"1,50",-,-\n'
    )
    filled = fill_gradebook(book, [result("61", student(name="Late Starter", lms_id="61"))])
    assert grades(book, filled) == ["1,29"]


def test_what_is_left_for_the_instructor(load):
    book = load(CANVAS)
    results = [
        result("uni", score=0, verdict="no-program"),
        result("late", score=None, verdict="error"),
        result("exc"),
        result("stranger"),
    ]
    filled = fill_gradebook(book, results, replace=True)
    assert (filled.filled, grades(book, filled)) == (0, ["EX"])
    for sentence, reason in zip(filled.left, ["no program", "be scored", '"EX"'], strict=True):
        assert reason in sentence
    assert filled.unmatched == ('"stranger" has no row in the gradebook.',)


def test_an_override_and_a_real_zero_are_filled(load):
    book = load(BLACKBOARD)
    overridden = result("uni", score=50, verdict="no-program", adjustments=[{"kind": "override"}])
    assert grades(book, fill_gradebook(book, [overridden, result("late", score=0)])) == ["20", "0"]


@pytest.mark.parametrize(
    ("cell", "replace", "after", "filled"),
    [("12", False, "12", 0), ("12", True, "34.4", 1), ("34.40", False, "34.4", 1)],
)
def test_an_existing_grade_stays_unless_asked(load, cell, replace, after, filled):
    book = load(BLACKBOARD.replace("Needs Grading", cell))
    outcome = fill_gradebook(book, [result("uni")], replace)
    assert (grades(book, outcome)[0], outcome.filled) == (after, filled)


def test_what_moodle_would_skip_is_listed(load):
    filled = fill_gradebook(load(MOODLE), [result("61", score=110), result("63")])
    assert filled.filled == 0
    assert "range" in filled.left[0]
    assert "locked" in filled.left[2]


@pytest.mark.parametrize("key", ["710", "UNI", "71", "0071", "Student Ünïcode"])
def test_a_folder_name_may_be_any_identifier(load, key):
    assert fill_gradebook(load(CANVAS), [result(key)]).filled == 1


@pytest.mark.parametrize(
    ("export", "students"),
    [
        (MOODLE, [student(name="Table 4", lms_id="63")]),
        (BRIGHTSPACE, [student(name="Table 4", lms_id="9")]),
        (BLACKBOARD, [student(sid="71"), student(name="Late Starter", email="late@school.test")]),
    ],
)
def test_every_member_of_a_group_is_filled(load, export, students):
    book = load(export)
    assert grades(book, fill_gradebook(book, [result("g", *students)]))[:2] == ["34.4", "34.4"]


@pytest.mark.parametrize(
    ("export", "who"),
    [
        (MOODLE, student(name="Table 9", lms_id="61")),
        (CANVAS, student(name="From Brightspace", lms_id="710")),
        (CANVAS, student(name="Late Starter", sid="9999")),
        (BLACKBOARD, student(name="Late Starter", username="namesake")),
        (BLACKBOARD, student(name="Someone Else", email="late@elsewhere.test")),
        (BRIGHTSPACE, student(name="Someone Else", lms_id="71")),
    ],
)
def test_a_coincidence_is_not_a_match(load, export, who):
    filled = fill_gradebook(load(export), [result(who["lms_id"] or "x", who)])
    assert (filled.filled, len(filled.unmatched)) == (0, 1)


def test_ambiguous_students_are_named_before_grading(load):
    namesakes = load(BRIGHTSPACE.replace("Ünïcode,Student", "Starter,Late"))
    handin = HandIn("81", Path(), (), (student(name="Late Starter", lms_id="81"),))
    with pytest.raises(InputError, match=r"\(uni\) on line 2 or .*\(late\) on line 3"):
        check_matches(namesakes, [handin])
    with pytest.raises(InputError, match=r'csv:3: .*"81" or "82"'):
        check_matches(load(BRIGHTSPACE), [handin, handin._replace(id="82")])


def test_choosing_the_column(load):
    assert load(CANVAS).usernames >= {"uni", "710"}
    assert load(CANVAS, "quiz").column == "Quiz (11)"
    assert load(CANVAS.replace("Blackjack (", "P1: Black Jack (")).column_index == 6
    assert load(CANVAS.replace("Quiz", "Blackjack"), "Blackjack (12)").column_index == 6
    assert load(MOODLE, "Project 1").column == "Grade"


@pytest.mark.parametrize(
    ("content", "column", "message"),
    [
        (CANVAS.replace("Quiz", "Blackjack"), None, r'"Blackjack \(11\)" or "Blackjack \(12\)"'),
        (CANVAS.replace("Blackjack", "Lab"), None, r"--column with .*Quiz.*Lab"),
        (CANVAS, "Blackjack Current Score", "no column of grades"),
        (CANVAS.replace("40.00", "0"), None, r"csv:3: .*no maximum"),
        (CANVAS.replace("40.00", "1.000"), None, "two ways"),
        (CANVAS.replace("710", "7.1E+11"), None, r"csv:4: .*rounded"),
        (CANVAS.replace('"Starter, Late"', "Starter, Late") + "a,1,,,,,,,x", None, "more cells"),
        (CANVAS + '"Cut, Sh', None, r"csv:7: .*never closed"),
        (CANVAS.replace('Late",', "Late,"), None, r"csv:5: .*never closed"),
        (MOODLE.replace('Out",', "Out,"), None, r"csv:5: .*never closed"),
        (MOODLE.replace("Maximum Grade", "Scale"), None, "no maximum"),
        (BLACKBOARD.replace("Pts: 40 Score", "Pts: 40 Letter"), None, "not shown as points"),
        (BRIGHTSPACE.replace(" <Numeric MaxPoints:40 Weight:10>", ""), None, "MaxPoints"),
        (CANVAS.partition("\n")[0], None, "no students"),
        (CANVAS + "x," * 100_000, None, "5,000 columns"),
        ("", None, "not the header"),
        ("a,b\n1,2\n", None, "not the header"),
        (b"PK\x03\x04", None, "as CSV"),
    ],
    ids=range(18),
)
def test_bad_exports(load, content, column, message):
    with pytest.raises(InputError, match=message):
        load(content, column)


def test_a_long_cell_is_written_back_whole(load):
    export = MOODLE.replace("two\nlines", 'print(""a"", 1)\n' * 20_000)
    assert fill_gradebook(load(export), []).data.decode() == export


def test_a_students_formula_stays_text_in_the_gradebook(load):
    filled = fill_gradebook(load(MOODLE.replace("two\nlines", "=1+1")), [])
    assert b'"\'=1+1"' in filled.data


@settings(
    derandomize=True,
    database=None,
    deadline=None,
    max_examples=300,
    suppress_health_check=[HealthCheck.function_scoped_fixture],
)
@given(
    st.sampled_from(list(EXPORTS.values())), st.integers(0, 450), st.integers(0, 30), st.binary()
)
def test_any_damage_is_at_worst_bad_input(load, export, start, length, noise):
    data = export.encode()
    try:
        fill_gradebook(load(data[:start] + noise + data[start + length :]), [result("uni")])
    except InputError as error:
        assert "export.csv" in str(error)


def test_grades_csv():
    first = result(
        "=1+1",
        student(name="@one\x1b"),
        student(name="-two"),
        language="java",
        findings=[{"code": "tie"}, {"code": "tie"}, {"code": "bust"}],
        adjustments=[{"kind": "late", "points": -9.5, "reason": "a day,\nroughly"}],
    )
    second = result("b", score=None, verdict="error", review=[{"message": "Look."}])
    lines = [grades_csv.HEADER, grades_csv.row(first), grades_csv.row(second)]
    assert lines[1:] == [
        "'=1+1,'@one\\x1b;' -two,java,wrong-output,86,100,tie; bust,"
        '"late -9.5 (a day,\\nroughly)",\n',
        "b,,,error,,100,,,Look.\n",
    ]
