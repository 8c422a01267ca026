"""twentyone init: the policy files, and what every target refuses."""

import re
import shutil
import zipfile

import pytest

from support import ROOT, edited, twentyone, write
from twentyone.assignment.config import load_assignment
from twentyone.assignment.policy import POLICY_KEYS, PRIVATE_KEYS, load_policy, load_private
from twentyone.errors import InputError
from twentyone.model import Policy
from twentyone.scaffold.location import checked_location

FROM = "--from=git+https://example.org/course/twentyone@v1"


def test_the_policy_files_load_as_written_and_with_each_example(tmp_path):
    assert twentyone("init", "policy", cwd=tmp_path).returncode == 0
    assignment = load_assignment(ROOT / "reference")
    assert load_policy(tmp_path / "policy.yaml", assignment) == Policy()
    assert (tmp_path / "private.yaml").stat().st_mode & 0o077 == 0
    for path, keys, load in (
        (tmp_path / "policy.yaml", POLICY_KEYS, lambda path: load_policy(path, assignment)),
        (tmp_path / "private.yaml", PRIVATE_KEYS, load_private),
    ):
        text, untouched = path.read_text(), load(path)
        examples = re.findall(r"(?:^# .*\n)+", text, re.MULTILINE)
        assert {example[2:].partition(":")[0] for example in examples} == set(keys) - {"seed"}
        for example in [*examples, text]:
            path.write_text(text.replace(example, re.sub("(?m)^# ", "", example)))
            assert load(path) != untouched


def test_each_private_file_has_its_own_seed(tmp_path):
    for name in "ab":
        twentyone("init", "policy", "--output", tmp_path / name / "rules.yaml")
    assert len({load_private(tmp_path / name / "private.yaml").seed for name in "ab"}) == 2


@pytest.mark.parametrize(
    ("arguments", "name"),
    [
        (["policy"], "private.yaml"),
        (["github", FROM], ".github/workflows/twentyone.yml"),
        (["gitlab", FROM], ".gitlab-ci.yml"),
        (["classroom50", FROM], "autograder.py"),
        (["gradescope"], "autograder.zip"),
    ],
)
def test_nothing_is_replaced_without_force(arguments, name, tmp_path):
    write(tmp_path, {name: "mine"})
    done = twentyone("init", *arguments, cwd=tmp_path)
    assert done.returncode == 2 and "--force" in done.stderr
    assert [path.read_text() for path in tmp_path.rglob("*") if path.is_file()] == ["mine"]
    assert twentyone("init", *arguments, "--force", cwd=tmp_path).returncode == 0
    assert (tmp_path / name).read_bytes() != b"mine"


@pytest.mark.parametrize(
    "location",
    [
        *("twentyone", "twentyone==0.1.0", "owner/repo", "-e .", "", "./a\nb.whl"),
        *("https://example.org/owner/repo", "git+https://token@example.org/repo"),
    ],
)
def test_a_bare_name_or_a_login_is_no_location(location):
    with pytest.raises(InputError):
        checked_location(location)


@pytest.mark.parametrize(
    "location",
    ["git+ssh://git@example.org/a@v1", "https://example.org/a.whl#sha256=0", "tools/a.whl", "/a"],
)
def test_urls_and_paths_are_locations(location):
    assert checked_location(location) == location


@pytest.mark.parametrize(
    ("arguments", "complaint"),
    [
        (["github", "--from=twentyone"], "--from"),
        (["github", "--action=twentyone"], "OWNER/REPO@TAG"),
        (["github", FROM, "--path=${{ secrets.X }}"], "evaluate"),
        (["gitlab", FROM, "--cases", ROOT / "cases"], "repository"),
        (["gradescope", "--policy=bad.yaml"], "bad.yaml:1"),
        (["gradescope", "--points=nan"], "--points"),
        (["policy", "--output=private.yaml"], "needs this name"),
        (["policy", "--output=bad.yaml/policy.yaml"], "is a file"),
    ],
)
def test_bad_input_is_refused_before_anything_is_written(arguments, complaint, tmp_path):
    done = twentyone("init", *arguments, cwd=write(tmp_path, {"bad.yaml": "seed: 1"}))
    assert done.returncode == 2 and complaint in done.stderr
    assert [path.name for path in tmp_path.iterdir()] == ["bad.yaml"]


def test_an_assignment_is_bundled_without_what_lies_beside_it(tmp_path):
    for name in ("reference", "cases"):
        shutil.copytree(ROOT / name, tmp_path / name)
    write(tmp_path, {"reference/grades.csv": ""})
    command = ("init", "gradescope", "--assignment=reference", "--force")
    assert twentyone(*command, cwd=tmp_path).returncode == 0
    with zipfile.ZipFile(tmp_path / "autograder.zip") as bundle:
        bundle.extractall(tmp_path / "source")
    assert not list((tmp_path / "source").rglob("grades.csv"))
    copy = tmp_path / "source" / "assignment" / "reference"
    assert twentyone("check", copy / "blackjack.py", "--assignment", copy).returncode == 0

    main = tmp_path / "reference" / "assignment.yaml"
    main.write_text(edited(main.read_text(), ("../cases", str(tmp_path / "cases"))))
    assert "relative" in twentyone(*command, cwd=tmp_path).stderr


def test_gradescope_is_said_to_ignore_adjustments(tmp_path):
    write(tmp_path, {"private.yaml": "adjustments: {ada: {points: 5, reason: Kind.}}"})
    done = twentyone("init", "gradescope", "--private=private.yaml", cwd=tmp_path)
    assert "adjustments and entries apply only in grade" in done.stdout
