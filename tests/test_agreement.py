"""An assignment whose reference, rules, rubric and cases disagree is refused when it loads."""

import shutil

import pytest

from support import ROOT, SUBMISSIONS, check_edited, codes, edited, twentyone, write
from twentyone import InputError, Options, check
from twentyone.assignment.agreement import check_agreement
from twentyone.assignment.config import load_assignment
from twentyone.assignment.plan import load_plan

TALLY = ROOT / "tests" / "assignments" / "tally"
RELEASED = ROOT / "tests" / "stored" / "released"
SPACING = "  spacing: {points: 2, description: The spaces match.}\n"
STYLE = "rubric:\n  style: {points: 5}\n"


def refusal(folder, name, *replacements):
    write(folder, {name: edited((folder / name).read_text(), *replacements)})
    with pytest.raises(InputError) as caught:
        load_plan(Options(assignment=folder))
    return str(caught.value)


def test_the_bundled_assignment_agrees_with_itself():
    folder = ROOT / "reference"
    assert check_agreement(load_assignment(folder), folder / "assignment.yaml") is None


@pytest.mark.parametrize(
    ("name", "old", "new", "complaint"),
    [
        ("rules.py", "class Examiner", "class Examinor", "rules.py:7: the rules have no Examiner"),
        ("rules.py", "def questions", "def question", "the Examiner lacks questions"),
        ("rules.py", "total = shown", "1 / 0", "rules.py:22: the rules fail on the reference's"),
        ("rules.py", '"total", message', '"sum", message', 'yaml:6: the rubric lacks "sum"'),
        ("assignment.yaml", SPACING, "", 'assignment.yaml:6: the rubric lacks "spacing"'),
        ("assignment.yaml", "rubric:\n", STYLE, 'yaml:7: nothing in the rules judges "style"'),
        ("tally.py", "+= number", "-= number", "[3]: Adding 3 to 0 gives 3, not -3"),
    ],
)
def test_a_disagreement_is_refused_even_after_a_pass(tmp_path, name, old, new, complaint):
    folder = shutil.copytree(TALLY, tmp_path / "tally")
    load_plan(Options(assignment=folder))
    assert complaint in refusal(folder, name, (old, new))


def test_a_pass_is_remembered_and_a_cache_is_not_needed(tmp_path, monkeypatch):
    folder = shutil.copytree(TALLY, tmp_path / "tally")
    log = tmp_path / "log"
    logging = ("self.setting = setting", f"self.setting = setting; open({str(log)!r}, 'a').close()")
    write(folder, {"rules.py": edited((folder / "rules.py").read_text(), logging)})
    for cache, is_checked in (("cache", True), ("cache", False), ("tally/tally.py", True)):
        monkeypatch.setenv("TWENTYONE_CACHE", str(tmp_path / cache))
        log.unlink(missing_ok=True)
        load_plan(Options(assignment=folder))
        assert log.exists() == is_checked


def test_a_copy_of_the_released_assignment_still_works(tmp_path):
    alone = shutil.copytree(RELEASED / "reference", tmp_path / "term" / "reference")
    assert twentyone("init", "gradescope", "--assignment", alone, cwd=alone.parent).returncode == 0
    options, tmp_path = Options(assignment=alone), tmp_path / "student"
    assert check(SUBMISSIONS / "java-correct-package-line", options)["score"] == 100
    assert check_edited(tmp_path, assignment=options.assignment)["score"] == 100
    result = check_edited(tmp_path, ("dealer > 21", "dealer >= 21"), assignment=options.assignment)
    assert (codes(result), result["score"]) == (["result-wrong"], 95)


@pytest.mark.parametrize(
    ("name", "old", "new", "complaint"),
    [
        ("blackjack.py", "21", "25", "blackjack.py: the rules fault the reference itself"),
        ("assignment.yaml", "rubric:\n", STYLE, 'yaml:18: nothing in the rules judges "style"'),
        ("assignment.yaml", "  spacing: ", "  # ", 'the rubric lacks "spacing"'),
        ("judging/model.py", '= ("4",)', '= ("3",)', "the Model contradicts it"),
    ],
)
def test_a_changed_copy_of_the_released_one_is_refused(tmp_path, name, old, new, complaint):
    folder = shutil.copytree(RELEASED, tmp_path / "copy") / "reference"
    assert complaint in refusal(folder, name, (old, new))
