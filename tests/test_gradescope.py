"""Unpacks the bundle and runs its scripts as Gradescope does: as root, under Python 3.10."""

import contextlib
import json
import os
import shutil
import tempfile
import time
import zipfile
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import psutil
import pytest

from platforms import (  # noqa: F401
    SECRET_CASES,
    UNROUNDED,
    current_runtimes,
    program,
    python310,
    run,
    wheel,
    without_jdk,
)
from support import FAULTS, REFERENCE, ROOT, SUBMISSIONS, check_json, twentyone, write
from variant_support import init_variant, solution, submit

pytestmark = pytest.mark.skipif(os.geteuid() != 0, reason="Gradescope's scripts run as root")
COURSE = ("--cases", ROOT / "cases", "--cases=secret.yaml", "--policy=policy.yaml")
SEED = "kept-from-students"
TOOLS = ("bash", "chmod", "cp", "javac", "mkdir", "true")


class Container:
    """It has no bubblewrap, no Landlock and no apt-get."""

    def __init__(self, folder):
        self.folder, self.root = folder, folder / "autograder"
        (folder / "bin").mkdir()
        for name, path in {"python3": python310(), **{t: program(t) for t in TOOLS}}.items():
            (folder / "bin" / name).symlink_to(path)
        (folder / "bin" / "python3.14").symlink_to(current_runtimes()[1])

    def run(self, script, **variables):
        usual = {"PATH": self.folder / "bin", "TWENTYONE_LANDLOCK_ABI": 0, "JAVA_HOME": ""}
        usual["JAVA_HOME_25_X64"] = ""
        return run([script], self.root, AUTOGRADER_ROOT=self.root, **usual | variables)

    def grade(self, submission, total_points="110.0"):
        for name in ("submission", "results"):
            shutil.rmtree(self.root / name, ignore_errors=True)
        shutil.copytree(submission, self.root / "submission")
        metadata = {"assignment": {"total_points": total_points}}
        write(self.root, {"submission_metadata.json": json.dumps(metadata)})
        done = self.run(self.root / "run_autograder")
        assert done.returncode == 0, done.stderr
        self.log = done.stdout + done.stderr
        return json.loads((self.root / "results" / "results.json").read_text())

    def check(self, submission):
        return check_json(submission, *COURSE, "--seed", SEED, cwd=self.folder)

    @contextlib.contextmanager
    def lacking(self, name):
        aside = (self.folder / name).rename(self.folder / "aside")
        try:
            yield
        finally:
            aside.rename(self.folder / name)


@pytest.fixture(scope="module")
def container():
    # Open to everyone, unlike pytest's folders, so that only our own permissions protect it.
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        folder.chmod(0o755)
        private = f"seed: {SEED}\noverrides: {{'1': {{score: 1, reason: personal}}}}"
        files = {"secret.yaml": SECRET_CASES, "policy.yaml": "points: {percentage: 15}"}
        write(folder, files | {"private.yaml": private})
        done = twentyone("init", "gradescope", *COURSE, "--private=private.yaml", cwd=folder)
        assert done.returncode == 0, done.stderr
        container = Container(folder)
        source = container.root / "source"
        with zipfile.ZipFile(folder / "autograder.zip") as bundle:
            for entry in bundle.infolist():
                os.chmod(bundle.extract(entry, source), entry.external_attr >> 16 & 0o777)
                assert b"personal" not in bundle.read(entry)
        shutil.copy(source / "run_autograder", container.root)
        done = container.run(source / "setup.sh")
        assert "Ready to grade, in the user sandbox" in done.stdout, done.stdout + done.stderr
        yield container


@pytest.mark.parametrize(
    ("submission", "words"),
    [
        (SUBMISSIONS / "no-program-only-notes", "There is no .py or .java program"),
        (FAULTS / "grades" / "notebook-named-py", "Export it as a Python script"),
    ],
)
def test_what_is_left_for_a_person_is_not_graded_and_says_why(container, submission, words):
    report = container.grade(submission)
    assert report["output"].startswith("NOT GRADED") and report["extra_data"] == {"graded": False}
    assert words in report["output"] and "grader failed" not in report["output"]


@pytest.mark.parametrize("name", ["python-five-faults", "python-replays-sample"])
def test_the_total_is_checks_score(container, name):
    report, expected = container.grade(SUBMISSIONS / name), container.check(SUBMISSIONS / name)
    assert report["score"] == sum(test["score"] for test in report["tests"]) == expected["score"]
    assert report["extra_data"]["verdict"] == expected["verdict"]


def test_the_log_has_the_flags_that_grade_gives_and_the_student_sees_none(container, tmp_path):
    drafts = {"blackjack.py": REFERENCE, "two.py": REFERENCE.replace("You win", "You Win")}
    write(tmp_path / "class" / "student", drafts)
    twentyone("grade", "class", "--out=graded", cwd=tmp_path).check_returncode()
    (graded,) = json.loads((tmp_path / "graded" / "results.json").read_text())["submissions"]
    assert [note["code"] for note in graded["review"]] == ["near-copy", "entry-guessed"]
    report = container.grade(tmp_path / "class" / "student")
    flags = [line for line in container.log.splitlines() if line.startswith("For review: ")]
    assert flags == [f"For review: {note['message']}" for note in graded["review"]]
    assert "nearly the same" not in json.dumps(report)


def test_java_fits_in_the_default_memory(container):
    submission, peak = SUBMISSIONS / "java-crashes-on-jack", 0
    with ThreadPoolExecutor(1) as pool:
        grading = pool.submit(container.grade, submission)
        while not grading.done():
            with contextlib.suppress(psutil.Error):
                scripts = [
                    child
                    for child in psutil.Process().children()
                    if str(container.root / "run_autograder") in child.cmdline()
                ]
                family = [process for script in scripts for process in script.children(True)]
                peak = max(peak, sum(process.memory_info().rss for process in family))
            time.sleep(0.02)
    assert grading.result()["score"] == container.check(submission)["score"]
    assert 0 < peak < 768 * 2**20


def test_the_score_is_scaled_and_hidden_cases_stay_hidden(container):
    report = container.grade(UNROUNDED, total_points="22.0")
    assert (report["score"], report["extra_data"]["score"]) == (19, 95)
    assert sum(test["max_score"] for test in report["tests"]) == pytest.approx(22)
    for secret in ("confidential", "7654", SEED, str(container.root)):
        assert secret not in json.dumps(report)
    assert "confidential" in container.log and report["stdout_visibility"] == "hidden"
    assert container.grade(UNROUNDED, total_points=None)["score"] == 95


def test_the_program_is_unprivileged_and_shut_out(container, tmp_path):
    root = container.root
    reference = next(root.glob("twentyone/lib/*/site-packages/twentyone/_bundled/*/blackjack.py"))
    attempts = [(f"{root}/source/settings.json", "r"), (str(reference), "r")]
    attempts += [(f"{root}/results/results.json", "a"), (f"{root}/run_autograder", "a")]
    probe = (
        "import os\nassert os.getuid() != 0\n"
        f"open('{root}/run_autograder').close()\n"
        f"for path, mode in {attempts}:\n"
        "    try:\n        open(path, mode)\n"
        "    except PermissionError:\n        continue\n"
        "    print('opened', path)\n"
    )
    report = container.grade(write(tmp_path, {"blackjack.py": probe + REFERENCE}))
    assert report["score"] == 110, report["output"]


@pytest.mark.parametrize(
    "part", ["bin/javac", "autograder/twentyone", "autograder/source/policy.yaml"]
)
def test_our_failure_leaves_a_valid_file_that_says_so(container, part, tmp_path):
    without_jdk(tmp_path)
    with container.lacking(part):
        report = container.grade(tmp_path)
    assert report["output"].startswith("NOT GRADED") and report["extra_data"] == {"graded": False}
    assert "score" in report and container.log


def test_an_installed_copy_rebuilds_the_real_wheel(container, wheel, tmp_path):  # noqa: F811
    done = run([container.root / "twentyone/bin/twentyone", "init", "gradescope"], tmp_path)
    assert "--seed" in done.stdout, done.stderr
    with (
        zipfile.ZipFile(tmp_path / "autograder.zip") as bundle,
        zipfile.ZipFile(bundle.open(wheel.name)) as rebuilt,
        zipfile.ZipFile(wheel) as real,
    ):
        assert sorted(rebuilt.namelist()) == sorted(real.namelist())
        for name in real.namelist():
            assert ".dist-info/" in name or rebuilt.read(name) == real.read(name), name


@pytest.mark.parametrize("name", ["newer-java", "newer-python"])
def test_programs_run_on_the_runtimes_that_were_installed(container, name):
    chosen = write(container.root, {"runtimes/jdk": f"{current_runtimes()[0]}\n"}) / "runtimes/jdk"
    try:
        with container.lacking("bin/javac"):
            assert container.grade(FAULTS / "grades" / name)["score"] == 110, container.log
    finally:
        chosen.unlink()


def test_a_variants_bundle_grades_by_this_terms_game(container, tmp_path):
    game = {"target": 19, "dealer_low": 14, "dealer_high": 24}
    init_variant(tmp_path / "term", game).check_returncode()
    twentyone("init", "gradescope", "--assignment=term", cwd=tmp_path).check_returncode()
    source = container.root / "source"
    with container.lacking(source), zipfile.ZipFile(tmp_path / "autograder.zip") as bundle:
        source.mkdir(0o700)
        try:
            bundle.extractall(source)
            new = container.grade(submit(tmp_path / "new", "python", solution("python", game)))
            old = container.grade(submit(tmp_path / "old", "python", solution("python", {})))
        finally:
            shutil.rmtree(source)
    assert new["score"] == 110 and old["score"] < 100
    assert "fits the usual game better" in container.log
