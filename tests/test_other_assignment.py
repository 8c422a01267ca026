"""A second assignment is graded with no change to the harness."""

import shutil

import pytest

from support import ROOT, check_json, codes, edited, java_main, twentyone, write

TALLY = ROOT / "tests" / "assignments" / "tally"
SOLUTION = (TALLY / "tally.py").read_text() + "main()\n"
FAULTY = edited(SOLUTION, ("+= number", "+= abs(number)"), ("Total:", "total:"))
JAVA = java_main(
    'Scanner keys = new Scanner(System.in); for (int total = 0;;) { System.out.print("Number: ");'
    'int n = keys.nextInt(); if (n == 0) break; System.out.println("Total: " + (total += n)); }'
)


@pytest.mark.parametrize("files", [{"a.py": SOLUTION}, {"Main.java": JAVA}])
def test_a_correct_program_passes(tmp_path, files):
    result = check_json(write(tmp_path, files), "--assignment", TALLY)
    assert (result["verdict"], result["score"], result["max_score"]) == ("pass", 10, 10)


def test_mistakes_get_their_line_their_shortest_input_and_their_rule(tmp_path):
    result = check_json(write(tmp_path, {"a.py": FAULTY}), "--assignment", TALLY)
    assert (codes(result), result["score"]) == (["total-wrong", "wrong-case"], 2)
    assert (result["findings"][0]["inputs"], result["findings"][0]["line"]) == (["-4"], 5)


def test_what_the_rules_do_not_explain_is_shown_as_a_difference(tmp_path):
    write(tmp_path, {"a.py": edited(SOLUTION, ("Number: ", "Next? "))})
    result = check_json(tmp_path, "--assignment", TALLY)
    assert (set(codes(result)), result["score"]) == ({"output-differs"}, 8)


def test_without_rules_scoring_is_by_case(tmp_path):
    folder = shutil.copytree(TALLY, tmp_path / "plain")
    write(folder, {"assignment.yaml": "title: Tally\nreference: tally.py\ncases: cases.yaml"})
    write(tmp_path, {"class/one/a.py": edited(SOLUTION, ("+= number", "+= abs(number)"))})
    result = check_json(tmp_path / "class" / "one", "--assignment", folder)
    assert (codes(result), result["score"], result["scoring"]) == (["output-differs"], 50, "cases")
    graded = twentyone(
        "grade", tmp_path / "class", "--out", tmp_path / "out", "--assignment", folder
    )
    assert graded.returncode == 0
    assert "Median score 50" in graded.stdout


def test_a_diagnosis_that_crashes_changes_no_verdict_and_gives_no_zero(tmp_path):
    folder = shutil.copytree(TALLY, tmp_path / "broken")
    write(
        folder,
        {
            "rules.py": edited(
                (TALLY / "rules.py").read_text(), ("message = f", "message = 1 / 0, f")
            )
        },
    )
    result = check_json(write(tmp_path / "one", {"a.py": FAULTY}), "--assignment", folder)
    assert (result["verdict"], result["score"]) == ("wrong-output", None)
    assert set(codes(result)) == {"output-differs"}
    assert "diagnosis-failed" in [note["code"] for note in result["notes"]]


def test_a_reference_that_fails_is_the_instructors_error(tmp_path):
    write(tmp_path, {"a.py": SOLUTION})
    done = twentyone("check", tmp_path, "--assignment", TALLY, "--input", "x")
    assert done.returncode == 2
    assert "tally.py:3: the reference failed" in done.stderr


def test_the_manual_shows_these_very_files():
    page = (ROOT / "docs" / "examiners.md").read_text()
    assert all((TALLY / name).read_text() in page for name in ("assignment.yaml", "rules.py"))
