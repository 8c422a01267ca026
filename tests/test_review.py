"""`twentyone review` below the browser: who gets in, what is refused, and that nothing is lost."""

import json
import signal
from concurrent.futures import ThreadPoolExecutor

import psutil
import pytest

from course_support import WRONG_CASE
from review_support import ORIGINAL, Server, download, graded_class, wait_for
from support import REFERENCE, ROOT, edited, twentyone, write
from twentyone import InputError
from twentyone.course import decision_log
from twentyone.course.batch import regrade, rescore
from twentyone.course.batch.job import upload_digest
from twentyone.course.batch.store import Store
from twentyone.course.review import queue, trial
from twentyone.course.review.desk import Desk
from twentyone.model import ListedFile, SourceFile, Upload


@pytest.fixture(scope="module")
def graded(tmp_path_factory):
    return graded_class(tmp_path_factory.mktemp("review"))


@pytest.fixture
def course(graded, tmp_path):
    return graded.copy(tmp_path)


@pytest.fixture
def server(course):
    with Server(course) as server:
        yield server


def logged(course, *decisions):
    """Writes the log by hand, each decision about the work that is graded now."""
    uploads = {id: each.upload for id, each in Store(course.out).saved_class().assessed.items()}
    entries = [
        {"number": number, **each, "about": {id: uploads.get(id, "") for id in each["about"]}}
        for number, each in enumerate(decisions, 1)
    ]
    write(course.out, {"decisions.json": json.dumps({"format": 1, "decisions": entries})})
    rescore(course.out)
    return course


def test_only_the_instructors_own_tabs_get_in(server):
    sockets = psutil.Process(server.process.pid).net_connections()
    assert {each.laddr.ip for each in sockets} == {"127.0.0.1"}
    fields = {**server.form("11"), "kind": "override", "score": "1", "reason": "Forged."}
    for path, posted, headers in [
        ("/", None, {}),
        ("/student?page=11", None, {}),
        (f"{server.address[:-2]}/", None, {}),
        ("/%C3%A9/", None, {}),
        ("", None, {"Host": "rebound.test"}),
        ("", None, {"Origin": "http://elsewhere.test"}),
        ("decide", fields, {"Origin": "http://elsewhere.test"}),
        ("decide", fields, {"Origin": "http://127.0.0.1:1"}),
        ("decide", fields, {"Origin": "null"}),
        ("decide", fields, {"Origin": None}),
    ]:
        assert server.ask(path, posted, **headers)[0] == 403, (path, headers)
    for path in ("download?name=seed.txt", "download?name=../export.csv", "seed.txt"):
        assert server.ask(path)[0] == 404
    assert not (server.course.out / "decisions.json").exists()
    status, page = server.ask(server.address[:-1])
    assert status == 200 and server.address.split("/")[3] not in page


def test_what_makes_no_sense_is_refused_with_a_remedy(server):
    write(server.course.folder, {"policy.yaml": "manual: {style: 10}"})
    for fields, words in [
        ({"kind": "adjust", "points": "five", "reason": "x"}, "from -110 to 110"),
        ({"kind": "adjust", "points": "nan", "reason": "x"}, "from -110 to 110"),
        ({"kind": "adjust", "points": "0", "reason": "x"}, "change nothing"),
        ({"kind": "adjust", "points": "2", "reason": " "}, "Say why"),
        ({"kind": "override", "score": "+5", "reason": "x"}, "use Adjust"),
        ({"kind": "override", "score": "-5", "reason": "x"}, "from 0 to"),
        ({"kind": "marks", "mark:style": "11", "comment": ""}, "from 0 to 10"),
        ({"kind": "marks", "comment": "x" * 20_001}, "Shorten it"),
        ({"kind": "comment", "file": "0", "line": "999", "text": "x"}, "from 1 to"),
        ({"kind": "mended", "penalty": "0"}, "no longer applies"),
        ({"kind": "entry", "file": "7"}, "no longer there"),
        ({"kind": "undo", "number": "1"}, "undone already"),
    ]:
        status, text = server.ask("decide", {**server.form("11"), **fields})
        assert status in (400, 409) and words in text, text
    assert not (server.course.out / "decisions.json").exists()
    server.decide("11", "marks", comment="", **{"mark:style": " 7,5 "})
    server.decide("11", "adjust", points="\N{MINUS SIGN}1,5", reason="Späť.")
    assert server.files.scores["11"] == 96 + 7.5 - 1.5
    assert '"reason": "Späť."' in (server.course.out / "decisions.json").read_text("utf-8")


def test_a_killed_server_loses_nothing_and_leaves_no_process(course):
    with Server(course) as server:
        assert server.files
        workers = psutil.Process(server.process.pid).children(recursive=True)
        with Store(course.out).opened():  # So that the files cannot follow in time.
            server.decide("11", "adjust", points="2", reason="Appeal.")
            server.process.kill()
            wait_for(lambda: all(map(is_gone, workers)))
    assert course.grades["11"] == "48"
    with Server(course) as again:
        assert again.files.grades["11"] == "49"
        assert again.address.split("/")[3] != server.address.split("/")[3]


def is_gone(process):
    try:
        return process.status() == psutil.STATUS_ZOMBIE
    except psutil.NoSuchProcess:
        return True


def test_stopping_finishes_the_files(server):
    server.decide("11", "adjust", points="2", reason="Appeal.")
    server.process.send_signal(signal.SIGINT)
    assert server.process.wait() == 0
    assert server.course.grades["11"] == "49"


def test_decisions_at_the_same_moment_are_all_kept(server):
    def comment(line):
        return server.decide("11", "comment", file="0", line=str(line), text=f"On {line}.")

    with ThreadPoolExecutor(6) as pool:
        assert sorted(pool.map(comment, range(1, 13))) == list(range(1, 13))
    assert [c["line"] for c in server.files.results["11"]["line_comments"]] == list(range(1, 13))


def test_a_grading_applies_what_is_decided_while_it_runs(server):
    course = server.files

    def meanwhile(done, total):
        if done == 1:
            server.decide("11", "adjust", points="2", reason="Appeal.")
            server.decide("14", "entry", file="1")
            wait_for(lambda: server.status["state"] == "waiting")
            assert server.ask("download?name=gradebook.csv")[0] == 409
            server.process.kill()

    regrade(course.out, {}, meanwhile)
    assert (course.grades["11"], course.grades["14"]) == ("49", "50")


def test_a_score_that_cannot_reach_the_gradebook_says_so(server):
    export = server.course.folder / "export.csv"
    export.write_text(export.read_text().replace("s11@school.test,A,", "s11@school.test,A,48"))
    server.decide("11", "adjust", points="2", reason="Appeal.")
    page = server.ask("student?page=11")[1]
    assert "does not reach the gradebook" in page and "--replace-grades" in page


def test_grade_honours_the_log_and_says_where_it_goes_over_a_file(course):
    write(course.folder, {"private.yaml": "overrides: {'12': {score: 10, reason: Earlier.}}"})
    logged(
        course,
        {"kind": "override", "about": ["12"], "score": 60, "reason": "Later."},
        {"kind": "override", "about": ["18"], "score": 0, "reason": "Sent nothing."},
        {"kind": "adjust", "about": ["99"], "points": 1, "reason": "Has left."},
    )
    course.grade(gradebook="export.csv", private="private.yaml")
    assert (course.grades["12"], course.grades["18"]) == ("30", "0")
    assert "a decision made in review replaces the private file's override" in course.warnings
    assert any('not applied to "99"' in each for each in course.summary["unmatched"])

    write(course.folder, {"submissions.zip": download(id18={"game.py": WRONG_CASE})})
    regrade(course.out, {})
    assert course.flags("18") == {"resubmitted"}


def test_a_waiver_leaves_the_same_code_under_another_rule(course):
    results = ('"Dealer wins!', '"You win!'), ("\"It's a tie! No one wins!", '"You win!')
    write(
        course.folder, {"submissions.zip": download(id12={"game.py": edited(REFERENCE, *results)})}
    )
    regrade(course.out, {})
    lost = {each["rule"]: each for each in course.results["12"]["findings"]}
    assert lost.keys() == {"dealer-wins", "tie"}
    waive = {
        "kind": "waive",
        "about": [],
        "code": lost["tie"]["code"],
        "rule": "tie",
        "reason": "x",
    }
    assert lost["tie"]["code"] == lost["dealer-wins"]["code"]
    assert logged(course, waive).scores["12"] == 100 - lost["dealer-wins"]["points"]


def test_one_of_several_copies_pays_once_and_the_last_pair_is_not_asked(course):
    write(course.folder, {"submissions.zip": download(id15={"game.py": ORIGINAL})})
    regrade(course.out, {})

    def open_pairs():
        entries = queue.entries(Desk(course.out).now())
        return [e for e in entries if e.address.startswith("pair") and "Work" in e.name]

    assert len(open_pairs()) == 3
    pair = {"kind": "pair", "verdict": "copied", "penalty": 30, "reason": "Shared."}
    logged(course, *({**pair, "about": ids, "ids": ids} for ids in (["15", "16"], ["16", "17"])))
    assert [course.scores[id] for id in ("15", "16", "17")] == [70, 70, 70]
    assert not open_pairs()


def test_marks_that_no_longer_fit_the_policy_are_not_counted(course):
    write(course.folder, {"policy.yaml": "manual: {style: 5}"})
    marks = {"kind": "marks", "comment": ""}
    logged(
        course,
        {**marks, "about": ["11"], "marks": {"style": 8}},
        {**marks, "about": ["12"], "marks": {"style": 4, "design": 9}},
        {**marks, "about": ["13"], "marks": {"style": 3}},
    )
    assert [course.scores[id] for id in ("11", "12", "13")] == [None, 100, 3]
    assert "8 for style no longer fits" in course.warnings
    assert course.flags("13") == {"zero"}  # A mark must not hide a program that earns nothing.


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ('{"format": 1, "decisions": [\n{"kind": }]}', "decisions.json:2: this is not JSON"),
        ('{"format": 2, "decisions": []}', "$.format"),
        ('{"format": 1, "decisions": [{"kind": "adjust", "points": NaN, "reason": ""}]}', "points"),
        ('{"format": 1, "decisions": [{"kind": "stands"}, {"kind": "stands"}]}', "rising order"),
        ("[" * 100_000, "decisions.json"),
    ],
    ids=range(5),
)
def test_a_damaged_log_is_named_and_never_written_over(tmp_path, text, words):
    write(tmp_path, {"decisions.json": text, ".saved/lock": ""})
    with pytest.raises(InputError) as refusal:
        decision_log.append(tmp_path, lambda log: decision_log.LetStand())
    assert words in str(refusal.value)
    assert (tmp_path / "decisions.json").read_text() == text


def test_a_folder_that_was_never_graded_is_refused(tmp_path):
    done = twentyone("review", tmp_path / "nowhere", "--no-browser")
    assert done.returncode == 2 and "twentyone grade" in done.stderr
    assert not (tmp_path / "nowhere").exists()


def test_no_other_command_loads_the_web_framework(course):
    done = twentyone("regrade", course.out, env={"PYTHONPROFILEIMPORTTIME": "1"})
    assert "jinja2" in done.stderr
    assert not any(name in done.stderr for name in ("flask", "waitress", "werkzeug"))


def test_format_1_opens_whole(course):
    stored = (ROOT / "tests/stored/decisions-1.json").read_text("utf-8")
    write(course.folder, {"policy.yaml": "manual: {style: 10}", "graded/decisions.json": stored})
    rescore(course.out)
    assert (course.scores["11"], course.scores["15"]) == (107.5, 30)
    write(course.folder, {"policy.yaml": ""})
    rescore(course.out)
    assert course.scores == {
        "11": 100,
        "12": 100,
        "13": 80,
        "14": 100,
        "15": 30,
        "16": 50,
        "17": 50,
    }
    decision_log.append(course.out, lambda log: decision_log.Undo(undoes=10))
    rewritten = (course.out / "decisions.json").read_text("utf-8")
    assert json.loads(rewritten)["decisions"][:-1] == json.loads(stored)["decisions"]


def test_the_digest_that_stored_decisions_hold_never_changes():
    upload = Upload("1", (SourceFile("a.py", b"pass"),), (ListedFile("notes.pdf", 4),))
    assert upload_digest(upload) == "3d3874125b3ccc7b12000ae7b73d0ceb"


def test_no_decision_settles_what_it_is_not_about(server):
    server.decide("15", "override", score="0", reason="Only a PDF.")
    server.decide("14", "entry", file="0")
    assert server.files.scores["14"] == 96
    again = {"id15": {"a.py": REFERENCE, "b.py": WRONG_CASE}, "id14": {"last.py": REFERENCE}}
    write(server.course.folder, {"submissions.zip": download(**again)})
    assert twentyone("regrade", server.course.out).returncode == 0
    assert server.files.scores["14"] == 100  # The chosen file is gone, so the usual one is graded.
    server.decide("15", "entry", file="0", settles="")
    assert server.files.flags("15") == server.files.flags("14") == {"resubmitted"}


def test_a_penalty_that_a_set_score_hides_is_flagged(course):
    pair = {"kind": "pair", "about": ["16", "17"], "ids": ["16", "17"], "verdict": "copied"}
    score = {"kind": "override", "score": 90, "reason": "x"}
    logged(
        course,
        {**score, "about": ["16"]},
        {**pair, "penalty": 30, "reason": "Shared."},
        {**score, "about": ["17"]},
    )
    assert (course.flags("16"), course.flags("17")) == ({"adjustment-unused"}, set())


def test_handing_in_the_partners_file_is_a_resubmission(course):
    pair = {"kind": "pair", "about": ["16", "17"], "ids": ["16", "17"], "verdict": "not-copied"}
    logged(course, {**pair, "penalty": 0, "reason": ""})
    write(course.folder, {"submissions.zip": download(id17={"game.py": ORIGINAL})})
    regrade(course.out, {})
    assert (course.flags("16"), course.flags("17")) == (set(), {"resubmitted"})


def test_what_the_sheet_says_can_be_taken_back_and_the_rest_follows_it(course):
    sheet = "id,style,design,comment\n11,6,3,Not for the student.\n"
    course.change(policy="manual: {style: 10, design: 10}", marks=sheet)
    with Server(course) as server:
        for _ in range(2):
            server.decide("11", "marks", comment="", **{"mark:style": "", "mark:design": "3"})
        assert "Not for the student" not in server.files.page("11")
        write(course.folder, {"marks.csv": sheet.replace("6,3", "6,4")})
        assert [mark["earned"] for mark in server.files.results["11"]["manual"]] == [None, 4]


def test_a_log_that_has_gone_is_missed(course):
    decision_log.append(course.out, lambda log: decision_log.LetStand())
    (course.out / "decisions.json").unlink()
    with pytest.raises(InputError, match=r"it is gone.*Put it back"):
        regrade(course.out, {})


def test_a_grade_that_was_imported_and_then_undone_is_pointed_out(course):
    logged(course, {"kind": "override", "about": ["18"], "score": 0, "reason": "Sent nothing."})
    write(course.folder, {"export.csv": (course.out / "gradebook.csv").read_bytes()})
    left = logged(course).summary["left_for_instructor"]
    assert any("Sent Nothing" in each and 'still has the "0"' in each for each in left)


@pytest.mark.parametrize("inputs", [(), ("1", "-2"), ("",), ("a b",), ("1,", "2"), (",", "", " ")])
def test_the_box_gives_back_the_inputs_that_were_put_in_it(inputs):
    assert trial.typed_inputs(trial.box_text(inputs)) == inputs
