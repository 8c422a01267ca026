"""Runs the action and what init writes, in the folders and variables that each service gives."""

import json
import os
import re
import shutil
import sys
from pathlib import Path
from xml.etree import ElementTree

import pytest
import yaml

from platforms import FIVE_FAULTS, current_runtimes, program, run, wheel  # noqa: F401
from support import ROOT, check_json, twentyone, write

POLICY = "course's $HOME: policy.yaml"
COURSE = ("--policy", POLICY, "--cases=more cases", "--cases=exit.yaml")
PATH = f"{Path(sys.executable).parent}{os.pathsep}{os.environ['PATH']}"


@pytest.fixture
def repository(tmp_path):
    stray = "raise SystemExit('a file of the student was imported')"
    files = {
        POLICY: "points: {blackjack: 17}",
        "more cases/long.yaml": "inputs: 1 1 1 1 1 2 3 4",
        "exit.yaml": "inputs: 0 4",
        **dict.fromkeys(("venv.py", "pip.py", "tempfile.py", "twentyone.py"), stray),
    }
    return write(shutil.copytree(FIVE_FAULTS, tmp_path / "repository"), files)


@pytest.fixture(scope="module")
def runner_temp(tmp_path_factory):
    return tmp_path_factory.mktemp("runner")


def init(repository, *arguments):
    done = run([Path(sys.executable).with_name("twentyone"), "init", *arguments], repository)
    assert done.returncode == 0, done.stderr


def expected(repository):
    flags = [f"--policy={repository / POLICY}"]
    flags += [f"--cases={repository / name}" for name in ("more cases", "exit.yaml")]
    result = check_json(repository, *flags)
    assert result["max_score"] == 110 and len(result["cases"]) == 2
    return result


def linted_steps(repository):
    path = repository / ".github/workflows/twentyone.yml"
    done = run([program("actionlint"), path], repository)
    assert done.returncode == 0, done.stdout + done.stderr
    return yaml.safe_load(path.read_text())["jobs"]["check"]["steps"]


def assert_steps_check(steps, inputs, repository, runner_temp):
    outputs = repository.parent / "outputs"
    jdk, python = current_runtimes()
    versions = {key: value for step in steps for key, value in step.get("with", {}).items()}
    assert (versions["java-version"], versions["python-version"]) == ("25", "3.14")
    assert versions["update-environment"] is False
    known = {f"inputs.{name}": value for name, value in inputs.items()}
    known |= {"steps.jdk.outputs.path": str(jdk), "steps.python.outputs.python-path": str(python)}

    def evaluated(expression):
        return next(filter(None, (known[name] for name in expression[1].split(" || "))), "")

    for step in (step for step in steps if "run" in step):
        variables = {
            name: re.sub(r"\$\{\{ (.+?) \}\}", evaluated, value)
            for name, value in step.get("env", {}).items()
        }
        done = run(
            ["bash", "-eo", "pipefail", "-c", step["run"]],
            repository,
            PATH=PATH,
            RUNNER_TEMP=runner_temp,
            GITHUB_ACTION_PATH=ROOT,
            GITHUB_WORKSPACE=repository,
            GITHUB_OUTPUT=outputs,
            **variables,
        )
        assert done.returncode == (step is steps[-1]), done.stderr
    score = expected(repository)["score"]
    assert outputs.read_text() == f"verdict=wrong-output\nscore={score}\nmax-score=110\n"
    assert "::error file=lab1 blackjack.py,line=28," in done.stdout


def test_the_action(repository, runner_temp):
    init(repository, "github", "--action=course/twentyone@v1", *COURSE)
    action = yaml.safe_load((ROOT / "action.yml").read_text())
    inputs = {name: entry.get("default", "") for name, entry in action["inputs"].items()}
    inputs |= linted_steps(repository)[-1]["with"]
    assert_steps_check(action["runs"]["steps"], inputs, repository, runner_temp)

    # actionlint reads an action only when a workflow in its repository uses it.
    workflow = repository / ".github/workflows/twentyone.yml"
    uses = "".join(
        f"      - run: echo ${{{{ steps.twentyone.outputs.{name} }}}}\n"
        for name in ("verdict", "score", "max-score")
    )
    workflow.write_text(workflow.read_text().replace("course/twentyone@v1", "./") + uses)
    write(repository, {"action.yml": (ROOT / "action.yml").read_text(), ".git/HEAD": ""})
    linted_steps(repository)


def test_the_github_workflow_installs_the_build_for_students(repository, runner_temp):
    init(repository, "github", *COURSE)
    steps = linted_steps(repository)[1:]
    assert "policy" not in steps[-1]["run"]
    assert_steps_check(steps, {}, repository, runner_temp)
    assert not list((runner_temp / "twentyone").rglob("blackjack.py"))


def test_the_gitlab_pipeline(repository, wheel, tmp_path):  # noqa: F811
    init(repository, "gitlab", "--from", wheel, *COURSE)
    job = yaml.safe_load((repository / ".gitlab-ci.yml").read_text())["twentyone"]
    script = "\n".join(job["script"])
    done = run(["bash", "-eo", "pipefail", "-c", script], repository, PATH=PATH, TMPDIR=tmp_path)
    assert done.returncode == 1 and "Rubric" in done.stdout, done.stderr
    report = ElementTree.parse(repository / job["artifacts"]["reports"]["junit"])
    score = report.find(".//property[@name='score']").get("value")
    assert float(score) == expected(repository)["score"]


@pytest.mark.parametrize("is_full_package", [True, False])
def test_the_classroom50_autograder(repository, wheel, is_full_package):  # noqa: F811
    init(repository, "classroom50", *["--from", wheel] * is_full_package, *COURSE)
    score = expected(repository)["score"]
    write(repository, {POLICY: "points: {blackjack: 0}", "result.json": "forged"})
    path = f"{current_runtimes()[1].parent}{os.pathsep}{PATH}"
    done = run([sys.executable, "autograder.py"], repository, ASSIGNMENT="lab", PATH=path)
    assert done.returncode == 0, done.stderr
    report = json.loads((repository / "result.json").read_text())
    assert (report["score"], report["max-score"], report["assignment"]) == (score, 110, "lab")
    assert "::error file=lab1 blackjack.py,line=28," in done.stdout
    assert "autograder.py" not in done.stdout


def test_classroom50_gets_no_result_when_we_fail(repository, tmp_path):
    twentyone("init", "classroom50", "--from=./absent.whl", cwd=tmp_path)
    write(repository, {"result.json": "forged"})
    done = run([sys.executable, tmp_path / "autograder.py"], repository)
    assert done.returncode == 3 and "Not graded" in done.stderr
    assert not (repository / "result.json").exists()
