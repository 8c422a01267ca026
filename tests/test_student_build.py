"""twentyone init student: a wheel that checks as the course does, and holds no answer."""

import json
import os
import re
import shutil
import sys
import zipfile
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from platforms import run
from support import REFERENCE, ROOT, SUBMISSIONS, check_json, edited, twentyone, write
from twentyone import Options
from twentyone.assignment.plan import load_plan
from twentyone.assignment.rules import rules_member

TERM = ["seed=77", "target=25", "text.tie=A draw!"]
COURSE = ["--assignment=term", "--policy=policy.yaml"]
SECRETS = ["confidential", "7654", "whispered"]
OWN_CASES = """# whispered
cases:
  - {name: own, inputs: ["1", " 2", "4"], points: 3}
  - {name: confidential, inputs: 7654 1 2 4, hidden: true}
"""


@pytest.fixture(scope="module")
def course(tmp_path_factory):
    """An instructor's folder, with a variant, and its wheel installed in `site`."""
    folder = tmp_path_factory.mktemp("course")
    settings = [f"--set={each}" for each in TERM]
    assert twentyone("init", "variant", "term", *settings, cwd=folder).returncode == 0
    game = (folder / "term/game.yaml").read_text()
    write(
        folder,
        {
            "policy.yaml": "# whispered\npoints: {tie: 15}\nwaive:\n  wrong-case:\n",
            "term/cases/own.yaml": OWN_CASES,
            "term/game.yaml": f"# whispered\n{game}",
            "term/private.yaml": "seed: confidential",
            "term/solution.py": REFERENCE,
        },
    )
    done = twentyone("init", "student", "--output=dist", *COURSE, cwd=folder)
    assert done.returncode == 0 and "1 hidden case" in done.stdout, done.stderr
    (wheel,) = (folder / "dist").iterdir()
    pip = [sys.executable, "-m", "pip", "install", "-q", "--no-deps", "--no-index"]
    assert run([*pip, "--target=site", wheel], folder).returncode == 0
    return folder


def as_student(course, *arguments, **options):
    return twentyone(*arguments, env={"PYTHONPATH": str(course / "site")}, **options)


def test_it_holds_nothing_private(course):
    with zipfile.ZipFile(next((course / "dist").iterdir())) as wheel:
        texts = {name: wheel.read(name).decode() for name in wheel.namelist()}
    built_in = "".join(text for name, text in texts.items() if "_bundled" in name)
    assert [secret for secret in SECRETS if secret in built_in] == []
    assert not [name for name in texts if name.endswith(("blackjack.py", "solution.py"))]
    # A solution must read, and print the game's words or take them from game.yaml.
    assert not re.search(r"(?<![\w ])input\(|= input\(|print\(|System\.in", built_in)
    assert [name for name, text in texts.items() if "Get another card" in text] == [
        "twentyone/_bundled/reference/game.yaml"
    ]


def test_it_needs_no_web_server(course, tmp_path):
    (metadata,) = (course / "site").glob("*.dist-info/METADATA")
    needed = re.findall(r"requires-dist: (\w+)", metadata.read_text().lower())
    assert "pexpect" in needed and "flask" not in needed and "waitress" not in needed
    write(tmp_path, dict.fromkeys(("flask.py", "waitress.py"), "raise ImportError"))
    path = os.pathsep.join(map(str, [tmp_path, course / "site"]))
    done = twentyone("review", "out", env={"PYTHONPATH": path})
    assert done.returncode == 2 and "for instructors" in done.stderr


def test_no_file_of_its_assignment_passes_when_handed_in(course, tmp_path):
    files = sorted((course / "site/twentyone/_bundled").rglob("*.py"))
    for number, file in enumerate(files):
        write(tmp_path, {f"class/{number}/blackjack.py": file.read_bytes()})
    flags = ["--assignment", course / "term", "--case=tie", "--explore=0", "--jobs=1"]
    twentyone("grade", tmp_path / "class", "--out", tmp_path / "out", *flags)
    results = json.loads((tmp_path / "out/results.json").read_text())["submissions"]
    assert len(results) == len(files) > 30
    assert not [each["id"] for each in results if each["verdict"] == "pass"]


@pytest.mark.parametrize("name", ["python-five-faults", "java-draws-after-bust", "this term's"])
def test_plain_check_is_the_courses_check(course, tmp_path, name):
    if name == "this term's":
        source = edited((course / "term/blackjack.py").read_text(), ("A draw!", "A Draw!"))
        write(tmp_path, {"blackjack.py": source})
    else:
        shutil.copytree(SUBMISSIONS / name, tmp_path, dirs_exist_ok=True)
    ours = check_json(tmp_path, *COURSE, cwd=course)
    theirs = json.loads(as_student(course, "check", "--format=json", cwd=tmp_path).stdout)
    ours["cases"] = [case for case in ours["cases"] if not case["hidden"]]
    for finding in (*ours["findings"], *theirs["findings"]):
        finding["replay"] = finding["replay"].partition("--input")[2]
    assert theirs["findings"] and theirs["max_score"] == 110
    for field in ("verdict", "score", "findings", "rubric", "cases", "complete"):
        assert theirs[field] == ours[field]


def test_play_and_the_starter_follow_the_term(course, tmp_path):
    assert as_student(course, "init", "starter", tmp_path).returncode == 0
    for path in (course / "term/starter").iterdir():
        assert (tmp_path / path.name).read_text() == path.read_text()
    typed = "1\n2\nx\n3\n4\n"
    reference = twentyone("play", "--assignment", course / "term", input=typed)
    assert as_student(course, "play", input=typed).stdout == reference.stdout != ""


@pytest.mark.parametrize("command", ["check --show-hidden", "grade . --out=../o", "init variant v"])
def test_what_would_show_an_edit_or_needs_the_reference_is_refused(course, tmp_path, command):
    done = as_student(course, *command.split(), cwd=write(tmp_path, {"a/a.py": REFERENCE}))
    assert done.returncode == 2 and "for instructors" in done.stderr


def test_a_changed_course_is_a_new_version_that_replaces_the_old(tmp_path):
    def build(*flags):
        done = twentyone("init", "student", "--output=fall.2030", *flags, cwd=tmp_path)
        return done.returncode, [path.name for path in (tmp_path / "fall.2030").iterdir()]

    write(tmp_path, {"policy.yaml": "whitespace: ignore"})
    status, first = build()
    write(tmp_path, {".gitlab-ci.yml": f"script: pip install ./.twentyone/{first[0]}"})
    assert status == 0 and build() == (0, first)
    assert build("--policy=policy.yaml") == (2, first)
    status, second = build("--policy=policy.yaml", "--force")
    assert status == 0 and len(second) == 1 and second != first


def test_an_assignment_that_needs_its_reference_is_refused(course, tmp_path):
    done = twentyone(
        "init", "student", "--assignment", ROOT / "tests/assignments/tally", cwd=tmp_path
    )
    assert done.returncode == 2 and "no Answers" in done.stderr

    reference = shutil.copytree(course / "term", tmp_path / "term") / "blackjack.py"
    reference.write_text(edited(reference.read_text(), ("HALF_UP", "HALF_DOWN")))
    write(tmp_path, {"term/cases/half.yaml": "inputs: " + "2 3 " * 90})
    done = twentyone("init", "student", "--assignment=term", cwd=tmp_path)
    assert done.returncode == 2 and "prints something else" in done.stderr
    assert not list(tmp_path.glob("*.whl"))


def test_a_job_that_installs_it_names_no_file_of_the_course(course, tmp_path):
    flags = [f"--assignment={course / 'term'}", f"--policy={course / 'policy.yaml'}"]
    assert twentyone("init", "gitlab", *flags, cwd=tmp_path).returncode == 0
    (wheel,) = (tmp_path / ".twentyone").iterdir()
    assert wheel.read_bytes() == (course / "dist" / wheel.name).read_bytes()
    url = f"https://example.org/{wheel.name}"
    assert twentyone("init", "github", "--from", url, *flags, cwd=tmp_path).returncode == 0
    for name, location in (
        (".gitlab-ci.yml", wheel.name),
        (".github/workflows/twentyone.yml", url),
    ):
        job = (tmp_path / name).read_text()
        assert location in job and "--assignment" not in job and "--policy" not in job
    full = twentyone("init", "classroom50", "--from=git+https://example.org/a@v1", cwd=tmp_path)
    assert "holds the reference" in full.stdout


@pytest.fixture(scope="module")
def keys():
    return load_plan(Options()).keys


@settings(max_examples=40)
@given(
    st.lists(st.sampled_from([*"11112222233", "0", "-7", "x", "", " 1", "+2", "4"]), max_size=150),
    st.sampled_from([0, 0, 1, 2**31 - 2]),
    st.sampled_from(["python", "java"]),
)
def test_the_rules_answer_as_the_reference_does(keys, inputs, draws, language):
    key = keys[language]
    answers = rules_member(key.assignment, "Answers")(key.setting)
    for script in (tuple(inputs), ("2",) * 70 + tuple(inputs)):  # The generators part at draw 129.
        for reading in (None, *key.assignment.readings):
            assert answers.run(script, draws, reading) == key.reference.run(script, draws, reading)


@pytest.mark.parametrize(
    ("first", "second", "job"),
    [
        ("gitlab", "github", ".gitlab-ci.yml"),
        ("github", "gitlab --output=ci/job.yml", ".github/workflows/twentyone.yml"),
        ("classroom50", "student", "autograder.py"),
    ],
)
def test_a_wheel_stays_for_as_long_as_a_job_names_it(tmp_path, first, second, job):
    def init(command):
        done = twentyone("init", *command.split(), "--cases=cases.yaml", "--force", cwd=tmp_path)
        assert done.returncode == 0, done.stderr
        return done.stdout

    write(tmp_path, {"cases.yaml": "inputs: 4"})
    init(first)
    (old,) = tmp_path.rglob("*.whl")
    write(tmp_path, {"cases.yaml": "inputs: 1 4"})
    assert f"{old.name}, which {Path(job)} still installs" in init(second)
    assert old.exists()
    assert "Deleted the older" in init(first)
    (new,) = tmp_path.rglob("*.whl")
    assert new != old and new.name in (tmp_path / job).read_text()
