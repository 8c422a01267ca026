"""What the tests of the CI and course platforms share."""

import functools
import os
import shutil
import subprocess
import sys

import pytest

from support import REFERENCE, ROOT, SUBMISSIONS, check_json, edited, needed, write

FIVE_FAULTS = SUBMISSIONS / "python-five-faults"
UNROUNDED = SUBMISSIONS / "python-unrounded-percentage"
WRONG_WORD = edited(REFERENCE, ("Dealer wins!", "Dealer won!"))
SECRET_CASES = """
cases:
  - {name: open-case, inputs: 1 4}
  - {name: confidential, inputs: 7654 1 2 2 2 3 4, hidden: true}
  - {name: optional, inputs: 1 2 2 2 3 3 4, advisory: true}
"""
# The tests may themselves run in GitHub Actions, whose files they must not write to.
PLATFORM_VARIABLES = ("GITHUB_", "CLASSROOM", "ASSIGNMENT", "SUBMISSION_TAG")


@functools.cache
def five_faults():
    return check_json(FIVE_FAULTS)


@pytest.fixture(scope="session")
def wheel(tmp_path_factory):
    folder = tmp_path_factory.mktemp("wheel")
    done = run([sys.executable, "-m", "hatchling", "build", "-t", "wheel", "-d", folder], ROOT)
    assert done.returncode == 0, done.stderr
    return next(folder.glob("*.whl"))


def run(command, cwd=None, **variables):
    own = {k: v for k, v in os.environ.items() if not k.startswith(PLATFORM_VARIABLES)}
    return subprocess.run(
        list(map(str, command)),
        cwd=cwd,
        env=own | {"PIP_COMPILE": "false"} | {k: str(v) for k, v in variables.items()},
        capture_output=True,
        encoding="utf-8",
        timeout=600,
    )


def program(name):
    return needed(name, shutil.which(name))


def python310():
    return os.environ.get("TWENTYONE_TEST_PYTHON310") or program("python3.10")


def current_runtimes():
    """The home of JDK 25, and Python 3.14."""
    jdk, python = ROOT / ".tools/jdk25/lib/jvm", ROOT / ".tools/python314/bin/python3.14"
    return needed("JDK 25", jdk.exists() and jdk), needed("Python 3.14", python.exists() and python)


def without_jdk(folder):
    """A Java submission, and variables under which it cannot be checked."""
    write(folder, {"BlackJack.java": "class BlackJack { public static void main(String[] a) {} }"})
    return {"PATH": str(folder / "nothing"), "JAVA_HOME": ""}
