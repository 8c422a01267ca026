"""Bulk downloads, each as a zip and unzipped, with and without a folder around it."""

import io
import multiprocessing
import os
import pickle
import zipfile
from datetime import datetime, timedelta, timezone

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from twentyone.course.lms import open_class, read_handin
from twentyone.course.lms.canvas import canvas_claims
from twentyone.course.lms.download import Item
from twentyone.course.lms.times import parse_time
from twentyone.course.roster import student
from twentyone.errors import HarnessError, InputError
from twentyone.model import Limits


def zipped(files):
    buffer = io.BytesIO()
    with zipfile.ZipFile(buffer, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, data in files.items():
            archive.writestr(name, data)
    return buffer.getvalue()


def as_zip(tmp_path, files):
    (tmp_path / "class.zip").write_bytes(zipped(files))
    return tmp_path / "class.zip"


def as_folder(tmp_path, files):
    for name, data in files.items():
        path = tmp_path / "class" / name
        (path if name.endswith("/") else path.parent).mkdir(parents=True, exist_ok=True)
        if not name.endswith("/"):
            path.write_bytes(data.encode() if isinstance(data, str) else data)
    return tmp_path / "class"


@pytest.fixture(params=["zip", "wrapped zip", "folder", "wrapped folder"])
def download(request, tmp_path):
    def download(files, **options):
        wrapper = "week 3/" if "wrapped" in request.param else ""
        files = {wrapper + name: data for name, data in files.items()}
        files |= {"__MACOSX/._x.py": "", wrapper + ".DS_Store": ""}
        return open_class(
            (as_zip if "zip" in request.param else as_folder)(tmp_path, files), **options
        )

    return download


def contents(found):
    return {
        handin.id: {one.path: one.data.decode() for one in read_handin(handin, Limits()).sources}
        for handin in found.handins
    }


def codes(handin):
    return [note["code"] for note in handin.notes]


def test_a_plain_folder_loses_nobody(download):
    found = download(
        {
            "cloned/.git/hooks/x.py": "",
            "cloned/src/Game.java": "a",
            "Ünïcode.py": "b",
            "Ünïcode.pdf": "",
            "packed.zip": zipped({"p/game.py": "c"}),
            "essay.pdf": "",
            "empty/": "",
            "debris/.DS_Store": "",
            "torn.zip": "PK",
            "README.md": "",
            "marks.csv": "",
        }
    )
    assert found.layout == "folder"
    assert contents(found) == {
        "cloned": {"src/Game.java": "a"},
        "Ünïcode": {"Ünïcode.py": "b"},
        "packed": {"p/game.py": "c"},
        **{name: {} for name in ("essay", "empty", "debris", "torn")},
    }
    uploads = {handin.id: read_handin(handin, Limits()) for handin in found.handins}
    assert [file.path for file in uploads["essay"].others] == ["essay.pdf"]
    assert "damaged" in uploads["torn"].problems[0]
    assert ["marks.csv" in sentence for sentence in found.unmatched] == [True]


def test_ids_stay_unique(tmp_path):
    found = open_class(as_zip(tmp_path, dict.fromkeys(["a.py", "a.java", "B/x.py", "b/x.py"], "")))
    assert [handin.id for handin in found.handins] == ["B", "a.java", "a.py", "b~2"]


@pytest.mark.parametrize("files", [["game.py", "cards.py"], ["src/A.java", "docs/a.txt"]])
def test_a_class_of_one_is_not_a_wrapper(tmp_path, files):
    found = open_class(as_folder(tmp_path, {f"only/{name}": "" for name in files}))
    assert [handin.id for handin in found.handins] == ["only"]


def test_canvas(download):
    found = download(
        {
            "ünïcodestudent_710_52001_Game-1.java": "new",
            "ünïcodestudent_710_51000_Game.java": "old",
            "starterlate_LATE_711_52002_game-2.py": "import cards",
            "starterlate_LATE_711_52003_cards-0b9c7a52-1111-4222-8333-444455556666.py": "c",
            "table_4_712_52004_work.zip": zipped({"a-1.py": "z"}),
            "numberer_713_52005_20300101_game-2030.py": "n",
            "LATE_anon_Zz9k1_52006_game.py": "anon",
            "typist_714_text.html": "",
            "stray.py": "",
        }
    )
    assert found.layout == "canvas"
    assert contents(found) == {
        "710": {"Game.java": "new"},
        "711": {"game.py": "import cards", "cards.py": "c"},
        "712": {"a-1.py": "z"},
        "713": {"20300101_game-2030.py": "n"},
        "714": {},
        "anon_Zz9k1": {"game.py": "anon"},
    }
    first = found.handins[0]
    assert first.students == (student(name="ünïcodestudent", lms_id="710"),)
    assert (first.attempts, codes(first)) == (2, ["latest-attempt", "lms-rename"])
    assert [handin.id for handin in found.handins if handin.late] == ["711", "anon_Zz9k1"]
    assert ["stray.py" in sentence for sentence in found.unmatched] == [True]


def test_names_that_only_look_like_canvas_are_not_merged(tmp_path):
    found = open_class(as_folder(tmp_path, {"lab_1_2_one.py": "", "lab_1_2_two.py": ""}))
    assert (found.layout, len(found.handins)) == ("folder", 2)


@settings(derandomize=True, database=None, deadline=None)
@given(
    st.from_regex(r"[a-z]{1,8}(_[0-9]{1,2})?", fullmatch=True),
    st.sampled_from(["", "LATE_"]),
    st.integers(1000, 9999),
    st.from_regex(r"([0-9]{1,4}_){0,2}[a-z]{1,5}\.py", fullmatch=True),
)
def test_canvas_names_split_at_the_user_id(name, late, user, file):
    names = [f"{name}_{late}{user}_7000001_{file}", "other_500_7000900_a.py"]
    claim = canvas_claims([Item(one, one, False) for one in names], ())[0]
    assert (claim.id, claim.name, claim.late) == (str(user), file, bool(late))


def test_moodle(download):
    found = download(
        {
            "Student Ünïcode_61_assignsubmission_file/src/Game.java": "a",
            "Student Ünïcode_61_assignsubmission_onlinetext/onlinetext.html": "",
            "Old Style_62_assignsubmission_file_/game.py": "b",
            "No Folders_63_assignsubmission_file_game.py": "c",
            "No Folders_63_assignsubmission_file_my_cards.py": "d",
            ". Mononym_64_assignsubmission_file/game.py": "e",
            "Default group_assignsubmission_file/game.py": "f",
        }
    )
    assert (found.layout, found.unmatched) == ("moodle", ())
    assert contents(found) == {
        "61": {"src/Game.java": "a"},
        "62": {"game.py": "b"},
        "63": {"game.py": "c", "my_cards.py": "d"},
        "64": {"game.py": "e"},
        "Default group": {"game.py": "f"},
    }


def test_a_lone_lms_folder_is_a_student(download):
    found = download({f"Only One_9_assignsubmission_file/{name}/a.py": "" for name in "xy"})
    assert contents(found) == {"9": {"x/a.py": "", "y/a.py": ""}}


def test_blackboard(download):
    early, last = (f"Lab_One_l_starter_attempt_2030-02-0{day}-10-00-00" for day in (1, 2))
    receipt = "Name: Late Starter (l_starter)\r\n\r\nFiles:\r\n\tOriginal filename: jeu é.py\r\n"
    found = download(
        {
            f"{early}_game.py": "old",
            f"{last}_jeu20e9.py": "new",
            f"{last}.txt": f"{receipt}\tFilename: {last}_jeu20e9.py\r\n",
            "Lab_One_no_receipt_attempt_2030-02-01-09-00-00_game.py": "b",
            "Lab_One_silent_attempt_2030-02-01-09-00-00.txt": "Name: No Files (silent)",
        }
    )
    assert (found.layout, found.unmatched) == ("blackboard", ())
    assert contents(found) == {
        "l_starter": {"jeu é.py": "new"},
        "no_receipt": {"game.py": "b"},
        "silent": {},
    }
    first = found.handins[0]
    assert first.students == (student(name="Late Starter", username="l_starter"),)
    assert (first.attempts, first.submitted_at) == (2, datetime(2030, 2, 2, 10))
    assert codes(first) == ["latest-attempt", "earlier-files"]


def test_usernames_settle_a_blackboard_split(download):
    files = {f"Lab_s_{n}_attempt_2030-02-01-09-00-00_a.py": "" for n in (1, 2)}
    assert list(contents(download(files, usernames={"s_1"}))) == ["s_1", "s_2"]


def test_brightspace(download):
    found = download(
        {
            "81-500 - Late Starter - Feb 9, 2030 1159 AM/game.py": "morning",
            "81-500 - Late Starter - Feb 9, 2030 105 PM/game.py": "afternoon",
            "81-500 - Late Starter - Jan 30, 2030 900 PM/game.py": "january",
            "82-500 - Student Ünï-Code - 3 févr. 2030 1405 - lab - 2030.py": "flat",
            "83-500 - Odd Dates - 01-02-2030 900 - a.py": "one",
            "83-500 - Odd Dates - 02-01-2030 900 - a.py": "other",
            "index.html": "",
        }
    )
    assert (found.layout, found.unmatched) == ("brightspace", ())
    assert contents(found) == {
        "81": {"game.py": "afternoon"},
        "82": {"lab - 2030.py": "flat"},
        "83": {},
    }
    assert found.handins[1].students[0]["name"] == "Student Ünï-Code"
    assert "which attempt is the latest" in read_handin(found.handins[2], Limits()).problems[0]


METADATA = """\
submission_1:
  :submitters:
  - {":name": Late Starter, ":sid": 007, ":email": late@school.test}
  - :name: Student Ünïcode
    :sid:
    :email: uni@school.test
  :created_at: 2030-02-01 10:00:00.500000000 -05:00
  :results: !ruby/hash:Results {}
  :history: [{}, {}]
submission_2:
  :submitters:
submission_3:
  :submitters: [{":name": No Folder}]
"""


def test_gradescope(download):
    files = {"submission_1/a.py": "a", "submission_2/a.py": "b", "submission_4/a.py": "d"}
    found = download({**files, "submission_metadata.yml": METADATA})
    assert (found.layout, found.unmatched) == ("gradescope", ())
    assert [len(sources) for sources in contents(found).values()] == [1, 1, 0, 1]
    group, nameless, *_ = found.handins
    assert [who["sid"] for who in group.students] == ["007", ""]
    assert group.submitted_at == datetime(2030, 2, 1, 15, tzinfo=timezone.utc)
    assert (group.attempts, codes(nameless)) == (3, ["no-submitter"])


def test_damaged_gradescope_metadata_is_bad_input(download):
    with pytest.raises(InputError, match=r"submission_metadata\.yml:\d"):
        download({"submission_1/a.py": "", "submission_metadata.yml": "a: [\n"})


def test_a_pattern(download):
    files = {
        "One_u1_2030-02-01_10-00-00.zip": zipped({"a.py": "old"}),
        "One_u1_2030-02-02_09-00-00.zip": zipped({"a.py": "new"}),
        "Two_u2_2030-02-01_10-00-00/a.py": "folder",
        "other.txt": "",
    }
    found = download(files, pattern=r"(?P<name>\w+?)_(?P<id>u\d)_(?P<time>.+)")
    assert (found.layout, len(found.unmatched)) == ("pattern", 1)
    assert contents(found) == {"u1": {"a.py": "new"}, "u2": {"a.py": "folder"}}
    assert found.handins[0].students[0]["name"] == "One"


def test_a_pattern_may_reach_into_folders(download):
    files = {"am/u1-a.py": "a", "am/u1-b.py": "b", "pm/u2-a.py": "c", "pm/x.py": ""}
    found = download(files, pattern=r"^\w+/(?P<id>u\d)-(?P<file>.+)")
    assert contents(found) == {"u1": {"a.py": "a", "b.py": "b"}, "u2": {"a.py": "c"}}
    assert ["pm/x.py" in sentence for sentence in found.unmatched] == [True]


@pytest.mark.parametrize(
    ("pattern", "message"),
    [
        ("(", "not a regular expression"),
        (".+", "no group named id"),
        ("(?P<id>.)(?P<nmae>.)", "nmae"),
        ("(?P<id>zzz)", "matches nothing"),
        ("(?P<id>.)_(?P<time>.+)", "not a time"),
    ],
)
def test_a_bad_pattern_is_bad_input(tmp_path, pattern, message):
    with pytest.raises(InputError, match=message):
        open_class(as_zip(tmp_path, {"a_01-02-2030.py": ""}), pattern)


@pytest.mark.parametrize(
    ("text", "time"),
    [
        ("Dec 31, 2030 1205 AM", datetime(2030, 12, 31, 0, 5)),
        ("Dec 31, 2030 1205\u202fPM", datetime(2030, 12, 31, 12, 5)),
        ("4 July, 2030 9_05 p.m.", datetime(2030, 7, 4, 21, 5)),
        ("20300704T0905+0530", datetime(2030, 7, 4, 9, 5, tzinfo=timezone(timedelta(hours=5.5)))),
        ("2030-07-04_09-05-10", datetime(2030, 7, 4, 9, 5, 10)),
        ("2030-13-01", None),
        ("04-07-2030", None),
    ],
)
def test_times(text, time):
    assert parse_time(text) == time


def test_sources_that_hold_no_class(tmp_path):
    (tmp_path / "empty").mkdir()
    (tmp_path / "torn.zip").write_bytes(zipped({"a.py": ""})[:-9])
    for source, message in [
        (tmp_path / "empty", "no submissions"),
        (as_zip(tmp_path, {"README.md": ""}), "no submissions"),
        (tmp_path / "torn.zip", "damaged"),
        (tmp_path / "missing", "no such"),
    ]:
        with pytest.raises(InputError, match=message):
            open_class(source)


def test_hostile_entries_spoil_nobody_else(tmp_path):
    files = {"../out.py": "", "bomb/a.py": bytes(20 << 20), "fine/a.py": "a"}
    found = open_class(as_zip(tmp_path, files))
    assert contents(found) == {"bomb": {}, "fine": {"a.py": "a"}}
    assert "out of the folder" in found.unmatched[0]


@pytest.mark.skipif(os.name != "posix", reason="needs links")
def test_the_instructors_links_are_followed_and_a_students_are_not(tmp_path):
    source = tmp_path / "class"
    for folder in (source, tmp_path / "honest", tmp_path / "copier"):
        folder.mkdir()
    (tmp_path / "honest" / "a.py").write_text("a")
    (tmp_path / "copier" / "a.py").symlink_to(tmp_path / "honest" / "a.py")
    (tmp_path / "copier" / "src").symlink_to(tmp_path / "honest")
    links = {"one.b": "honest", "two": "copier", "three.py": "honest/a.py", "four": "absent"}
    for name, target in links.items():
        (source / name).symlink_to(tmp_path / target)
    found = contents(open_class(source))
    assert found == {"one.b": {"a.py": "a"}, "two": {}, "three": {"three.py": "a"}, "four": {}}


def test_a_download_that_vanishes_is_our_fault(tmp_path):
    (handin,) = open_class(as_zip(tmp_path, {"a.py": ""})).handins
    handin.source.unlink()
    with pytest.raises(HarnessError):
        read_handin(handin, Limits())


def first_source(handin):
    return read_handin(handin, Limits()).sources[0].data.decode()


@pytest.mark.skipif(os.name != "posix", reason="needs fork")
def test_forked_workers_each_read_their_own_students(tmp_path):
    files = {f"s_{n}_{n + 50_000}_a.py": str(n) for n in range(1000, 3000)}
    handins = open_class(as_zip(tmp_path, files)).handins
    assert len(pickle.dumps(handins[0])) < 600
    with multiprocessing.get_context("fork").Pool(3) as pool:
        assert pool.map(first_source, handins, 20) == [handin.id for handin in handins]
