"""twentyone init starter, and the check's pointer to it."""

import shutil
import subprocess
import sys

import pytest

from support import REFERENCE, ROOT, SUBMISSIONS, check_json, twentyone, write

SAMPLE = "1 1 1 2 1 1 1 1 2 1 1 1 2 1 1 6 3 4"
NAMES = ["P1Random.java", "p1_random.py", "sample-output.txt"]


def without_echo(sample):
    for typed in set(SAMPLE.split()):
        sample = sample.replace(f"option: {typed}\n", "option: ")
    return sample


def test_with_it_a_program_of_each_language_runs_at_home_and_prints_the_sample(tmp_path):
    assert twentyone("init", "starter", tmp_path / "my lab").returncode == 0
    folder = tmp_path / "my lab"
    assert sorted(path.name for path in folder.iterdir()) == NAMES
    assert not any("twentyone" in path.read_text() for path in folder.iterdir())
    sample = (folder / "sample-output.txt").read_text()
    assert sample.startswith("START GAME #1\n\nYour card is a 5!\n")
    assert sample.endswith("Choose an option: 4\n")

    write(folder, {"blackjack.py": REFERENCE})
    (java,) = (SUBMISSIONS / "java-draws-after-bust").rglob("[Bb]lack*.java")
    shutil.copy(java, folder)
    subprocess.run(["javac", "P1Random.java", java.name], cwd=folder, check=True)
    for command, typed in (([sys.executable, "blackjack.py"], SAMPLE), (["java", java.stem], "4")):
        done = subprocess.run(
            command, cwd=folder, input=typed.replace(" ", "\n"), capture_output=True, text=True
        )
        assert "Exit" in done.stdout and without_echo(sample).startswith(done.stdout), done.stderr


def test_nothing_is_overwritten_and_the_rest_is_written(tmp_path):
    write(tmp_path, {"p1_random.py": "mine"})
    (tmp_path / "P1Random.java").symlink_to(tmp_path / "nowhere")
    done = twentyone("init", "starter", cwd=tmp_path)
    assert done.returncode == 0 and "Kept p1_random.py. To get" in done.stdout
    assert (tmp_path / "p1_random.py").read_text() == "mine"
    assert sorted(path.name for path in tmp_path.iterdir()) == NAMES
    assert "sample-output.txt, which is up to date" in twentyone("init", "starter", tmp_path).stdout


@pytest.mark.parametrize(
    ("arguments", "complaint"), [(["a.py/b"], "not a folder"), (["--language=c"], "python or java")]
)
def test_bad_usage_writes_nothing(tmp_path, arguments, complaint):
    done = twentyone("init", "starter", *arguments, cwd=write(tmp_path, {"a.py": ""}))
    assert done.returncode == 2 and complaint in done.stderr
    assert [path.name for path in tmp_path.iterdir()] == ["a.py"]


def test_check_mentions_it_only_while_the_generator_is_missing(tmp_path):
    write(tmp_path, {"lab/blackjack.py": REFERENCE})
    said = " ".join(twentyone("check", "lab", "--input=4", cwd=tmp_path).stdout.split())
    assert "you need p1_random.py. Get it with: twentyone init starter lab" in said
    assert "starter" not in str(check_json("lab", "--input=4", cwd=tmp_path))
    twentyone("init", "starter", "lab", cwd=tmp_path)
    done = twentyone("check", "lab/blackjack.py", "--input=4", cwd=tmp_path)
    assert done.returncode == 0 and "starter" not in done.stdout


def test_another_assignment_gets_its_own_sample(tmp_path):
    twentyone("init", "starter", tmp_path, "--assignment", ROOT / "tests/assignments/tally")
    assert [path.name for path in tmp_path.iterdir()] == ["sample-output.txt"]
