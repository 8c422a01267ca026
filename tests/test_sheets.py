"""The marks and the times, as spreadsheets save them."""

import pytest

from support import write
from twentyone import InputError
from twentyone.course.marks import load_marks
from twentyone.course.times import load_times


@pytest.mark.parametrize(
    "sheet",
    [
        "id,style,comment\n11,7.5,Très bien\n",
        "Marks for week 3\r\n\r\nID;Name;Style (10);Comments\r\n11;A;7,5;Très bien\r\n".encode(
            "cp1252"
        ),
        "comment\tid\tstyle\nTrès bien\t11\t75%\n\t\t\n".encode("utf-16"),
        "\ufeffid,style,comment,\n11, 7.5/10 ,Très bien,\n12,n/a,,\nTotal,45.5,,\n",
    ],
    ids=["clean", "european", "tabs", "total"],
)
def test_marks(tmp_path, sheet):
    marks = load_marks(write(tmp_path, {"m.csv": sheet}) / "m.csv", {"style": 10})
    assert [row[1:] for row in marks.rows] == [("11", {"style": 7.5}, "Très bien")]
    assert not marks.ignored


def times(folder, sheet):
    return [str(row.time) for row in load_times(write(folder, {"t.csv": sheet}) / "t.csv", "").rows]


@pytest.mark.parametrize(
    "sheet",
    [
        "id,submitted_at\n1,2030-02-03T21:05\n2,2030-02-13 09:00:00\n",
        "id,submitted_at\n1,2/3/30 9:05 PM\n2,2/13/30 9:00 AM\n",
        "ID;Submitted at\n1;03/02/2030 21:05\n2;13/02/2030 09:00\n3;\n",
        'Identifier,Last modified (submission)\nParticipant 1,"Sunday, 3 February 2030, 9:05 PM"\n'
        'Participant 2,"Wednesday, 13 February 2030, 9:00 AM"\nParticipant 3,-\n',
    ],
    ids=["iso", "month-first", "day-first", "moodle"],
)
def test_times(tmp_path, sheet):
    assert times(tmp_path, sheet) == ["2030-02-03 21:05:00", "2030-02-13 09:00:00"]


@pytest.mark.parametrize(
    "cell", ["2030-02-03", "47517.88", "2030-02-30 10:00", "2030-02-03 10:00Z"]
)
def test_a_time_is_never_guessed(tmp_path, cell):
    with pytest.raises(InputError, match=r"t\.csv:3: "):
        times(tmp_path, f"id,submitted_at\n1,2030-02-01 10:00\n2,{cell}\n")
