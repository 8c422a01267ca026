"""`twentyone grade` as an instructor meets it."""

import csv
import json
import resource
import signal
import subprocess
import time
import zipfile

import psutil
import pytest

from support import COMMAND, REFERENCE, SUBMISSIONS, edited, twentyone, validate, write
from twentyone import InputError, Options, check, grade_class
from twentyone.run.session import Session

WRONG_CASE = edited(REFERENCE, ('You win!\\n")\n        return', 'You Win!\\n")\n        return'))
NO_SPACE = edited(REFERENCE, ("option: ", "option:"))
EXPORT = (
    "Student,ID,SIS User ID,SIS Login ID,Section,Blackjack (31),Quiz (32)\r\n"
    "    Points Possible,,,,,20,5\r\n"
    '"Passing, Student",11,,,A,,4\r\n"Late, Student",12,,,A,,3\r\n"Pdf, Student",13,,,A,,2\r\n'
    '"Absent, Student",14,,,A,7,1\r\n'
)


@pytest.fixture
def course(tmp_path):
    with zipfile.ZipFile(tmp_path / "submissions.zip", "w") as archive:
        archive.writestr("passingstudent_11_901_blackjack.py", REFERENCE)
        archive.writestr("latestudent_LATE_12_902_blackjack.py", WRONG_CASE)
        archive.writestr("pdfstudent_13_903_essay.pdf", "%PDF")
        archive.writestr("strangerstudent_15_904_blackjack.py", NO_SPACE)
    return write(tmp_path, {"export.csv": EXPORT})


def grade(folder, *arguments, source="submissions.zip", **options):
    return twentyone("grade", source, "--out", "graded", *arguments, cwd=folder, **options)


def saved(folder):
    return json.loads((folder / "graded" / "results.json").read_text())


def scores(folder):
    return {result["id"]: result["score"] for result in saved(folder)["submissions"]}


def kept(folder, suffix):
    return {
        path: path.stat().st_mtime_ns for path in (folder / "graded" / ".saved").glob(f"*.{suffix}")
    }


def test_from_the_zip_to_the_gradebook(course):
    done = grade(course, "--gradebook", "export.csv")
    assert done.returncode == 0, done.stderr
    results = saved(course)
    validate(results, "results")
    assert scores(course) == {"11": 100, "12": 96, "13": 0, "15": 96}
    commonest = done.stdout.partition("Commonest mistakes")[2].partition("\n\n")[0]
    assert "wrong-case" in commonest and "no-program" not in commonest
    assert [(cause["code"], cause["count"]) for cause in results["causes"]] == [
        ("no-program", 1), ("prompt-space", 1), ("wrong-case", 1),
    ]  # fmt: skip
    with (course / "graded" / "gradebook.csv").open(newline="") as file:
        book = {
            row["ID"]: (row["Blackjack (31)"], row["Quiz (32)"]) for row in csv.DictReader(file)
        }
    assert (book["11"], book["12"], book["14"]) == (("20", "4"), ("19.2", "3"), ("7", "1"))
    assert book.get("13", ("",))[0] == ""
    assert "Pdf" in done.stdout and "15" in " ".join(results["unmatched"])
    assert "near-copy" in [note["code"] for note in results["submissions"][0]["review"]]
    assert sorted(path.name for path in (course / "graded" / "feedback").iterdir()) == [
        "11.html", "12.html", "13.html", "15.html",
    ]  # fmt: skip


def test_a_policy_change_reruns_nothing_and_says_whose_grade_changed_and_why(course):
    grade(course)
    runs = kept(course, "runs")
    policy = (
        "points: {spacing: 14}\nwaive: {wrong-case: The slides "
        "had it.}\nlate: {percent_per_day: 10}"
    )
    private = "overrides:\n  13: {score: 55, reason: Graded on paper.}\n  99: {score: 1, reason: x}"
    write(course, {"policy.yaml": policy, "private.yaml": private})
    done = grade(course, "--policy", "policy.yaml", "--private", "private.yaml")
    assert scores(course) == {"11": 110, "12": 99, "13": 55, "15": 96}
    assert kept(course, "runs") == runs
    changes = {change["id"]: " ".join(change["reasons"]) for change in saved(course)["changes"]}
    assert changes.keys() == {"12", "13", "15"}  # Full marks stay full marks.
    assert "wrong-case is waived" in changes["12"] and "1 day late" in changes["12"]
    assert '"99"' in done.stdout
    assert "Graded on paper" in (course / "graded" / "report.html").read_text()
    assert "Graded on paper" not in (course / "graded" / "feedback" / "13.html").read_text()

    write(
        course,
        {"policy.yaml": "whitespace: ignore\naccept:\n- {expected: You win!, also: You Win!}"},
    )
    grade(course, "--policy", "policy.yaml")
    assert [result["verdict"] for result in saved(course)["submissions"]].count("pass") == 3
    assert kept(course, "runs") == runs


def test_grade_and_check_agree_on_the_same_seed(tmp_path):
    write(tmp_path, {"class/one/blackjack.py": edited(REFERENCE, ("hand > 21", "hand > 22"))})
    summary, (graded,) = grade_class(tmp_path / "class", tmp_path / "graded")
    seed = (tmp_path / "graded" / "seed.txt").read_text().strip()
    checked = check(tmp_path / "class" / "one", Options(seed=seed), show_hidden=True)
    assert (checked["score"], checked["cases"]) == (graded["score"], graded["cases"])
    assert sum(case["hidden"] for case in graded["cases"]) == 3
    assert summary["causes"][0]["code"] == "result-missing"
    page = (tmp_path / "graded" / graded["feedback"]).read_text()
    assert seed not in page and " ".join(graded["cases"][-1]["inputs"]) not in page


def test_a_late_addition_costs_one_submission_and_an_edit_is_noticed(tmp_path):
    write(tmp_path, {"class/a.py": REFERENCE, "class/b.py": NO_SPACE})
    grade(tmp_path, source="class")
    before = kept(tmp_path, "result")
    write(tmp_path, {"class/c.py": WRONG_CASE})
    grade(tmp_path, source="class")
    assert len(kept(tmp_path, "result").items() - before.items()) == 1
    write(tmp_path, {"class/b.py": REFERENCE})
    (tmp_path / "class" / "a.py").unlink()
    assert "b: 96 to 100. The submission changed." in grade(tmp_path, source="class").stdout
    assert not (tmp_path / "graded" / "feedback" / "a.html").exists()


def start_long_grading(folder):
    write(folder, {f"class/s{number}.py": f"# {number}\n{NO_SPACE}" for number in range(60)})
    arguments = [*COMMAND, "grade", "class", "--out", "graded"]
    process = subprocess.Popen(
        arguments, cwd=folder, stdout=subprocess.PIPE, stderr=subprocess.PIPE, text=True
    )
    while len(kept(folder, "result")) < 3 and process.poll() is None:
        time.sleep(0.01)
    return process


@pytest.mark.parametrize("how", [signal.SIGINT, signal.SIGKILL])
def test_the_same_command_carries_on_after_an_interruption(tmp_path, how):
    process = start_long_grading(tmp_path)
    process.send_signal(how)
    assert "Traceback" not in process.communicate()[1]
    finished = kept(tmp_path, "result")
    assert 3 <= len(finished) < 60
    assert grade(tmp_path, source="class").returncode == 0
    assert finished.items() <= kept(tmp_path, "result").items()
    assert list(scores(tmp_path).values()) == [96] * 60


def test_a_killed_worker_costs_nobody_a_grade(tmp_path):
    process = start_long_grading(tmp_path)
    psutil.Process(process.pid).children()[0].kill()
    process.communicate()
    assert (process.returncode, list(scores(tmp_path).values())) == (0, [96] * 60)


def test_a_full_disk_loses_nothing(course):
    grade(course)
    before = (course / "graded" / "results.json").read_bytes()
    full = grade(
        course, preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_FSIZE, (30_000,) * 2)
    )
    assert (full.returncode, "Traceback" in full.stderr) == (3, False)
    assert (course / "graded" / "results.json").read_bytes() == before
    next(iter(kept(course, "result"))).write_text('{"damaged')
    assert grade(course).returncode == 0
    assert (course / "graded" / "results.json").read_bytes() == before


def test_a_missing_jdk_leaves_java_ungraded_until_it_is_mended(tmp_path):
    java = next((SUBMISSIONS / "java-correct-renamed-file").glob("*.java")).read_bytes()
    write(tmp_path, {"class/a.py": REFERENCE, "class/b.java": java})
    done = grade(tmp_path, source="class", env={"PATH": "/nonexistent", "JAVA_HOME": ""})
    assert (done.returncode, scores(tmp_path)) == (3, {"a": 100, "b": None})
    assert "Install a JDK" in done.stderr
    assert (grade(tmp_path, source="class").returncode, scores(tmp_path)) == (
        0,
        {"a": 100, "b": 100},
    )


def test_a_bug_of_ours_spoils_one_submission_and_gives_no_zero(tmp_path, monkeypatch):
    build = Session.build
    monkeypatch.setattr(
        Session, "build", lambda self, *_: 1 / 0 if self._program.entry == "b.py" else build(self)
    )
    write(tmp_path, {"class/a.py": REFERENCE, "class/b.py": REFERENCE})
    _, results = grade_class(tmp_path / "class", tmp_path / "graded")
    assert [(result["verdict"], result["score"]) for result in results] == [
        ("pass", 100),
        ("error", None),
    ]


def test_lateness_and_extensions_by_the_clock(tmp_path):
    times = {
        "early": "01-23-59-30",
        "grace": "02-00-09-00",
        "two": "03-08-00-00",
        "excused": "03-08-00-00",
        "capped": "20-00-00-00",
    }
    write(
        tmp_path,
        {f"class/P1_{user}_attempt_2027-03-{when}_a.py": REFERENCE for user, when in times.items()},
    )
    late = "late: {due: 2027-03-01, percent_per_day: 10, max_percent: 30, grace_minutes: 10}"
    write(
        tmp_path,
        {"policy.yaml": late, "private.yaml": "extensions: {excused: {until: 2027-03-02 12:00}}"},
    )
    grade(tmp_path, "--policy", "policy.yaml", "--private", "private.yaml", source="class")
    assert scores(tmp_path) == {"early": 100, "grace": 100, "two": 80, "excused": 90, "capped": 70}


def test_the_instructor_can_settle_an_ambiguous_entry(tmp_path):
    write(
        tmp_path, {"class/a/v1.py": NO_SPACE, "class/a/v2.py": REFERENCE, "class/b/a.py": REFERENCE}
    )
    write(tmp_path, {"private.yaml": "entries: {a: v2.py}"})
    assert "a: no program" in grade(tmp_path, source="class").stdout
    grade(tmp_path, "--private", "private.yaml", source="class")
    assert scores(tmp_path)["a"] == 100


@pytest.mark.parametrize(
    ("option", "text", "words"),
    [
        ("policy", "seed: abc", "Move it to the file for --private"),
        ("policy", "points: {spaceing: 1}", "Use 'spacing'"),
        ("policy", "late: {due: 3/1/27, percent_per_day: 5}", "not a date"),
        ("private", "whitespace: ignore", "Move it to the file for --policy"),
        ("private", "overrides: {11: {score: 5}}", "'reason' is missing"),
    ],
)
def test_a_bad_policy_is_refused_before_any_grading(course, option, text, words):
    write(course, {"file.yaml": f"# Ours.\n{text}"})
    done = grade(course, f"--{option}", "file.yaml")
    assert done.returncode == 2
    assert "file.yaml:2: " in done.stderr and words in done.stderr
    assert not (course / "graded").exists()


def test_the_output_folder_may_not_be_among_the_submissions(tmp_path):
    with pytest.raises(InputError, match="outside"):
        grade_class(tmp_path, tmp_path / "graded")


def test_an_outdated_gradebook_is_set_aside_and_thin_cases_are_named(course):
    grade(course, "--gradebook", "export.csv")
    write(course, {"thin.yaml": "inputs: 1 4", "policy.yaml": "generated_games: 0"})
    done = grade(course, "--cases", "thin.yaml", "--policy", "policy.yaml", "--seed", "ours")
    assert "These cases never test game-number, blackjack" in done.stdout
    assert not (course / "graded" / "gradebook.csv").exists()
    assert (course / "graded" / "seed.txt").read_text() == "ours\n"


def test_a_regrade_that_ignores_white_space_equals_a_first_grading_that_does(course):
    grade(course, "--seed", "s")
    grade(course, "--seed", "s", "--whitespace", "ignore")
    _, fresh = grade_class(
        course / "submissions.zip", course / "new", Options(seed="s", whitespace="ignore")
    )
    for first, again in zip(fresh, saved(course)["submissions"], strict=True):
        assert (first["score"], first["rubric"]) == (again["score"], again["rubric"])
        assert [c["verdict"] for c in first["cases"]] == [c["verdict"] for c in again["cases"]]
    assert scores(course)["15"] == 100
