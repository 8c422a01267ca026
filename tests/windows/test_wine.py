"""The installed wheel does on Windows what it does on Linux. Run with: pytest tests/windows"""

import json
import shutil

import pytest

from stages_support import after
from support import REFERENCE, ROOT, SUBMISSIONS, check_json, edited, twentyone, write
from terminal_support import watching
from warm_runs import LASTING, UNDONE, play_each

FOLDER = "Programación 1/Đề 1 (作业)"
EXAMPLES = [
    ("python-correct-modules", "pass", None),
    ("python-unrounded-percentage", "wrong-output", "mended"),
    ("python-hangs-on-invalid-input", "timeout", None),
    ("python-syntax-error", "build-error", None),
    ("java-correct-package-line", "pass", None),
    ("java-tie-counter-stuck", "wrong-output", "mended"),
    ("java-hangs-on-exit", "timeout", None),
    ("java-does-not-compile", "build-error", None),
]
COMPARED = ("verdict", "score", "mended_score", "findings", "complete", "rubric", "parts", "games")


def test_doctor_finds_both_languages_and_asks_for_nothing_of_linux(windows, command):
    done = windows.run(command, "doctor")
    assert done.returncode == 0, done.stdout + done.stderr
    assert "ok      Python 3" in done.stdout and "ok      JDK" in done.stdout
    assert "FAILED" not in done.stdout and "apt-get" not in done.stdout


@pytest.mark.parametrize(("name", "verdict", "proof"), EXAMPLES)
def test_scores_and_findings_are_those_of_linux(windows, command, name, verdict, proof):
    folder = shutil.copytree(SUBMISSIONS / name, windows.home / FOLDER / name)
    done = windows.run(command, "check", "--format=json", cwd=folder)
    assert done.stdout, done.stderr
    here, on_linux = json.loads(done.stdout), check_json(cwd=folder)
    assert (here["verdict"], done.returncode) == (verdict, verdict != "pass"), here["notes"]
    assert proof is None or (here["findings"][0]["proof"], here["complete"]) == (proof, True)
    assert {key: here[key] for key in COMPARED} == {key: on_linux[key] for key in COMPARED}
    assert [case["verdict"] for case in here["cases"]] == [c["verdict"] for c in on_linux["cases"]]
    assert not [*windows.home.rglob("twentyone-run-*")]


def test_the_warm_host_changes_no_transcript(windows, command, tmp_path):
    shutil.copy(ROOT / "tests/warm_runs.py", tmp_path)
    windows.must(command.with_name("python.exe"), "warm_runs.py", "runs.json", cwd=tmp_path)
    (undone, hosts), (lasting, _) = json.loads((tmp_path / "runs.json").read_text())
    for runs, idioms in ((undone, UNDONE), (lasting, LASTING)):
        assert runs == {idiom: once * 2 for idiom, once in play_each(idioms, 1)[0].items()}
    assert hosts == 1


def test_a_student_installs_the_courses_wheel_and_watches(windows, tmp_path):
    assert twentyone("init", "student", "--output", tmp_path).returncode == 0
    command = windows.install(next(tmp_path.glob("*.whl")), "course")
    windows.must(command, "init", "starter", FOLDER + "/mine", cwd=windows.home)
    folder = write(windows.home / FOLDER / "mine", after(3))
    slip = edited(REFERENCE, ("Dealer wins!", "Dealer Wins!"))
    with watching(cwd=folder, command=["wine", command], env=windows.variables) as terminal:
        assert "Write this next: option 1" in terminal.words
        for source, now, gone in (
            (slip, 'You print "Dealer Wins!"', "Write this next"),
            (REFERENCE, "passed, 100/100", "Fix this"),
        ):
            write(folder, {"blackjack.py": source.replace("\n", "\r\n")})
            terminal.until("Checking...").until("stops.")
            assert terminal.rows[0].startswith("blackjack.py: "), terminal.rows
            assert now in terminal.words and gone not in terminal.words, terminal.rows
