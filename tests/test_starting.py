"""A program that cannot start is mended, judged on the rest, and charged as the policy says."""

import json

import pytest

from errors_support import java, python, started
from support import REFERENCE, edited, twentyone, validate, write
from twentyone import Options, check

NO_IMPORT = ("from p1_random import P1Random\n", "")
NO_COLON = ("    if hand < dealer:", "    if hand < dealer")
NO_BRACKET = ("max(len(winners), 1)", "max(len(winners), 1")
NO_CALL = ('if __name__ == "__main__":\n    main()\n', "")
WRONG_CASE = ("Dealer wins!", "Dealer Wins!")
BROKEN = edited(REFERENCE, NO_IMPORT, NO_COLON, NO_BRACKET, NO_CALL, WRONG_CASE)
EDITS = ("import P1Random", "hand < dealer:", "max(len(winners), 1)", "+main()", "@@ ")


def line_with(text):
    return next(n for n, line in enumerate(BROKEN.split("\n"), 1) if text in line)


def places(result):
    return sorted((each["rule"], each["line"]) for each in result["findings"])


@pytest.fixture(scope="module")
def graded(tmp_path_factory):
    files = {"class/ann/blackjack.py": BROKEN, "policy.yaml": "build_error: {penalty: 20}\n"}
    folder = write(tmp_path_factory.mktemp("starting"), files)
    done = twentyone("grade", "class", "--out", "out", "--jobs", 1, cwd=folder)
    assert done.returncode == 0, done.stderr
    return folder


def result_in(folder):
    (result,) = json.loads((folder / "out" / "results.json").read_text())["submissions"]
    return result


def test_each_mistake_is_found_at_the_students_own_line(graded):
    result = result_in(graded)
    lines = map(line_with, ("def deal(", "if hand < dealer", "max(len(", "def main("))
    wanted = [*(("build", line) for line in lines), ("wording", line_with("Dealer Wins"))]
    assert places(result) == wanted
    assert (result["verdict"], result["score"], result["mended_score"]) == ("build-error", 0, 96)
    assert sum(each["points"] for each in result["findings"]) == 100


def test_the_instructor_sees_the_edits_and_the_feedback_has_none(graded):
    mends = "\n".join(each["mend"] or "" for each in result_in(graded)["findings"])
    assert all(edit in mends for edit in EDITS)
    pages = [path.read_text() for path in (graded / "out" / "feedback").iterdir()]
    assert pages and all("no colon" in page for page in pages)
    assert not [edit for edit in EDITS for page in pages if edit in page.replace("&lt;", "<")]


def test_a_later_policy_grants_the_mended_score_less_the_penalty(graded):
    arguments = ("grade", "class", "--out", "out", "--jobs", 1, "--policy", "policy.yaml")
    assert twentyone(*arguments, cwd=graded).returncode == 0
    result = result_in(graded)
    assert (result["verdict"], result["score"], result["mended_score"]) == ("build-error", 76, 96)
    assert sum(each["points"] for each in result["findings"]) == 24
    assert sum(each["earned"] for each in result["rubric"]) == 76


@pytest.mark.parametrize("form", ["text", "json", "junit", "github", "gradescope"])
def test_no_report_of_a_check_has_the_edit(tmp_path, form):
    files = {"a/blackjack.py": edited(REFERENCE, NO_COLON), "p.yaml": "build_error: {penalty: 20}"}
    arguments = ("check", "a", "--format", form, "--case", "sample", "--policy", "p.yaml")
    done = twentyone(*arguments, cwd=write(tmp_path, files))
    said = done.stdout.replace("&lt;", "<")
    assert "no colon" in said, done.stderr
    assert "hand < dealer:" not in said and "@@ " not in said


def test_a_function_that_is_never_called_is_a_failure_to_start(tmp_path):
    files = {"a/blackjack.py": edited(REFERENCE, NO_CALL), "p.yaml": "build_error: {penalty: 120}"}
    write(tmp_path, files)
    result = check(tmp_path / "a", Options(policy=tmp_path / "p.yaml", scoring="cases"))
    validate(result, "result")
    assert (result["score"], result["mended_score"], result["complete"]) == (0, 100, True)
    assert [each["rule"] for each in result["findings"]] == ["build"]


def test_what_cannot_be_mended_gets_nothing_from_the_policy(tmp_path):
    source = "import pygame\nwindow = pygame.Window()\nwindow.fill(0)\nprint(window.ask(input()))\n"
    write(tmp_path, {"a/blackjack.py": source, "p.yaml": "build_error: {penalty: 20}"})
    result = check(tmp_path / "a", Options(policy=tmp_path / "p.yaml"))
    assert (result["score"], result["mended_score"]) == (0, None)
    assert places(result) == [("build", 1)]


def test_several_mistakes_in_one_java_file():
    whole = "Scanner in = new Scanner(System.in);\nint n = 1;\nif (n > 0) {\n    n = abs(n);\n}"
    slips = [("n = 1;", "n = 1"), ("abs(n)", "abs(n"), ("\n}", "")]
    members = "static int abs(int n) { return n; }"
    findings, mended = started(java(edited(whole, *slips), members, imports="// none"))
    assert sorted({each["line"] for each in findings}) == [4, 5, 7]
    assert len(findings) == 4 and all(each["proof"] == "mended" for each in findings)
    assert mended == java(whole, members, "// none\nimport java.util.Scanner;").sources["Game.java"]


def test_a_later_sentence_does_not_quote_an_earlier_edit():
    findings, mended = started(python("n = 1\nif (n + 1 == 2\n    input()"))
    assert "if (n + 1 == 2):" in mended
    assert [each["line"] for each in findings] == [2, 2]
    assert not [each for each in findings if "2)" in each["message"]]


def test_a_habit_is_one_finding():
    findings, mended = started(java("\n".join(f"int n{n} = {n}" for n in range(30))))
    assert mended and len(findings) == 1
    lines = [each["line"] for each in (*findings, *findings[0]["also"])]
    assert sorted(lines) == list(range(4, 34))
