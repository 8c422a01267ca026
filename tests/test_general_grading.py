"""Grading under the general rules. Each expectation is worked out from the edit and the cases."""

import json
import random
import zipfile

import pytest

from course_support import Course
from general_support import GIVEN, hand_in, make, solution
from review_support import Server
from support import check_json, twentyone, validate, write
from twentyone import Options, check, grade_class
from twentyone.assignment.plan import load_plan
from twentyone.diagnose.general.reader import Reader
from twentyone.model import Turn
from twentyone.play.cases import judge

PRINT_MENU = solution("calculator", "python")[1].partition("def calculate")[0]
MENU_LOOP = f"""{PRINT_MENU}while True:
    show_menu()
    if input("Enter a selection: ") == "0":
        print("Thanks for calculating. Goodbye!")
        break
"""
WHOLE_DIVISION = ("first / second", "first // second")
SMALL_TITLE = ("Scientific Calculator", "Scientific calculator")


@pytest.fixture(scope="module")
def made(tmp_path_factory):
    """By name, each assignment's folder and what `init` said."""
    return {name: make(name, tmp_path_factory.mktemp("course")) for name in GIVEN}


def graded(made, name, folder, **options):
    return check(folder, Options(assignment=made[name][0], **options), show_hidden=True)


@pytest.mark.parametrize("language", ["python", "java"])
@pytest.mark.parametrize("name", GIVEN)
def test_a_correct_program_passes(made, tmp_path, name, language):
    result = graded(made, name, hand_in(tmp_path, name, language))
    assert (result["verdict"], result["score"], result["findings"]) == ("pass", 100, [])


# Each case is worth 10 in the calculator and 18 in the others. A mistake is its code and some
# text of the line to edit.
FAULTY = {
    "slips cost each rule once": (
        ("calculator", "python", 90),
        [
            SMALL_TITLE,
            ("Error: invalid selection!", "Bad choice"),
            ('"First operand: "', '"First operand:"'),
            ("    print()\n\n\ndef calc", "\n\ndef calc"),
        ],
        [
            ("wrong-case", "Scientific calculator"),
            ("wrong-words", "Bad choice"),
            ("wrong-spaces", "First operand:"),
            ("missing-blank-line", "5. Display average"),
        ],
    ),
    "two mistakes that print the same line": (  # subtract and divide
        ("calculator", "python", 80),
        [("first - second", "second - first"), WHOLE_DIVISION],
        [("wrong-value", "second - first"), ("wrong-value", "first // second")],
    ),
    "a total that never grows": (  # average and secret
        ("calculator", "python", 80),
        [("                total += result\n", "")],
        [("wrong-value", "calculate(choice")],
    ),
    "a missing check": (  # by-zero
        ("calculator", "python", 90),
        [("choice == 4 and second == 0", "False")],
        [("crash", "if False")],
    ),
    "a mistake in the exit costs one case": (
        ("calculator", "python", 90),
        [("            break\n", "")],
        [("ends-late", "Goodbye!")],
    ),
    "a slip beside a mistake": (  # multiply and secret
        ("calculator", "java", 75),
        [("a * b", "a + b"), ("3. Multiplication", "3. Multiplcation")],
        [("wrong-value", "case 3"), ("wrong-words", "Multiplcation")],
    ),
    "digits in the wrong order": (  # letters
        ("converter", "python", 82),
        [('"0123456789ABCDEF"[number % 16] + digits', 'digits + "0123456789ABCDEF"[number % 16]')],
        [("wrong-value", "digits + ")],
    ),
    "a case that falls through": (  # binary and zeros
        ("converter", "java", 59),
        [("nextLine()));\n                    break;", "nextLine()));"), ("on the", "in the")],
        [("wrong-message", "Digits.fromBinary"), ("wrong-words", "in the menu")],
    ),
    "a win at the edge is missed": (  # across-to-the-edge
        ("connect_four", "python", 82),
        [("range(len(board[0]))", "range(len(board[0]) - 1)")],
        [("wrong-message", "len(board[0]) - 1")],
    ),
    "a board with other symbols": (
        ("connect_four", "python", 95),
        [('"-"', '"."')],
        [("wrong-punctuation", '== "."')],
    ),
    "a draw too early, and a capital piece": (  # draw
        ("connect_four", "java", 77),
        [("free > 0", "free > 1"), ("'x'", "'X'")],
        [("wrong-message", "free > 1"), ("wrong-case", "'X'")],
    ),
}


@pytest.mark.parametrize("title", FAULTY)
def test_each_mistake_is_named_once_at_its_line(made, tmp_path, title):
    (name, language, score), edits, mistakes = FAULTY[title]
    result = graded(made, name, hand_in(tmp_path, name, language, *edits))
    lines = (tmp_path / result["entry"]).read_text().split("\n")
    findings = result["findings"]
    assert (result["score"], len(findings)) == (score, len(mistakes))
    assert sum(finding["points"] for finding in findings) == 100 - score
    for code, text in mistakes:
        assert any(f["code"] == code and text in lines[f["line"] - 1] for f in findings), code
    for finding in (each for each in findings if each["rule"] not in ("wording", "spacing")):
        assert finding["proof"] == "mended"
    validate(result, "result")


def test_a_replay_shows_the_mistake_at_the_same_line(made, tmp_path):
    hand_in(tmp_path, "calculator", "python", WHOLE_DIVISION)
    (finding,) = graded(made, "calculator", tmp_path)["findings"]
    assert (finding["inputs"], finding["rule"]) == (["4", "7", "2"], "arithmetic")
    replay = graded(made, "calculator", tmp_path, input="4 7 2")
    assert replay["verdict"] == "wrong-output"
    assert [each["line"] for each in replay["findings"]] == [finding["line"]]


@pytest.mark.parametrize(
    "source",
    [
        "",
        "print('hi')",
        f"{PRINT_MENU}show_menu()",
        MENU_LOOP,
        f"{MENU_LOOP}    print('Not written yet')",
    ],
    ids=["empty", "hi", "menu", "menu-and-exit", "stub"],
)
def test_work_that_calculates_nothing_earns_nothing(made, tmp_path, monkeypatch, source):
    monkeypatch.setattr("twentyone.diagnose.general.logic.MOST_RUNS", 0)
    assert graded(made, "calculator", write(tmp_path, {"calculator.py": source}))["score"] == 0


def test_prompts_and_reads_must_line_up(made, tmp_path):
    late = ('float(input("First operand: "))', 'float(input()); print(end="First operand: ")')
    result = graded(made, "calculator", hand_in(tmp_path, "calculator", "python", late))
    assert (result["verdict"], result["score"]) == ("wrong-output", 95)
    assert [(each["code"], each["line"]) for each in result["findings"]] == [("late-prompt", 39)]


@pytest.mark.parametrize(
    ("name", "place", "fault"),
    [
        ("calculator", "calculator.py:34", ("count == 0", "count < 0")),
        ("converter", "Digits.java:3", ("number == 0", "number < 0")),
        ("connect_four", "connect_four.py:42", ("row < 0", "row < -1")),
    ],
)
def test_the_branch_that_the_cases_miss_is_reported_and_then_graded(
    made, tmp_path, name, place, fault
):
    said = made[name][1]
    assert place in said and said.count("is never") == said.count("To reach it, type:") == 1
    result = graded(made, name, hand_in(tmp_path, name, "python", fault))
    failing = [case["name"] for case in result["cases"] if case["verdict"] != "pass"]
    assert failing == ["further-games"] and 80 < result["score"] < 100


def test_a_policy_waives_slips_and_charges_for_not_starting(made, tmp_path):
    policy = "waive: [wrong-case]\nbuild_error: {penalty: 20}"
    policy = write(tmp_path, {"policy.yaml": policy}) / "policy.yaml"
    edits = SMALL_TITLE, WHOLE_DIVISION, ("def main():", "def main()")
    folder = hand_in(tmp_path / "work", "calculator", "python", *edits)
    result = graded(made, "calculator", folder, policy=policy)
    assert (result["mended_score"], result["score"]) == (90, 70)


def test_a_class_is_graded_and_regraded_against_a_java_reference(made, tmp_path):
    hand_in(tmp_path / "class" / "right", "converter", "java")
    hand_in(tmp_path / "class" / "short", "converter", "python", ("len(bits))", "len(bits) - 1)"))
    hand_in(tmp_path / "class" / "capital", "converter", "python", ("Goodbye", "goodbye"))
    write(tmp_path, {"policy.yaml": "points: {wording: 0}"})

    def scores(*arguments):
        done = twentyone(*arguments, "--jobs=1", cwd=tmp_path)
        assert done.returncode == 0, done.stderr
        results = json.loads((tmp_path / "out" / "results.json").read_text())
        validate(results, "results")
        return {each["id"]: each["score"] for each in results["submissions"]}

    first = scores("grade", "class", "--out=out", "--assignment", made["converter"][0])
    assert first == {"right": 100, "short": 64, "capital": 95}
    again = scores("regrade", "out", "--policy=policy.yaml")
    assert again == {"right": 95, "short": 59, "capital": 95}


def test_the_wheel_of_a_ci_job_checks_without_the_solution(made, tmp_path):
    done = twentyone("init", "github", "--assignment", made["calculator"][0], cwd=tmp_path)
    assert done.returncode == 0, done.stderr
    with zipfile.ZipFile(next(tmp_path.glob(".twentyone/*.whl"))) as wheel:
        wheel.extractall(tmp_path / "site")
        course = b"".join(wheel.read(name) for name in wheel.namelist() if "_bundled" in name)
    assert not any(secret in course for secret in (b"def ", b"secret", b"1.5", b"calculator.py:"))

    env = {"PYTHONPATH": str(tmp_path / "site")}
    work = hand_in(tmp_path / "work", "calculator", "python", WHOLE_DIVISION, SMALL_TITLE)
    result = check_json(work, env=env)
    found = [(each["line"], each["proof"], each["mend"]) for each in result["findings"]]
    assert (result["score"], found) == (85, [(20, "mended", None), (2, "mended", None)])
    right = hand_in(tmp_path / "right", "calculator", "python")
    assert check_json(right, env=env)["verdict"] == "pass"
    unknown = twentyone("check", right, "--input", "1 11 12", env=env)
    assert unknown.returncode == 2 and "does not know the right output" in unknown.stderr


def test_gradescope_gets_all_that_it_needs_and_partial_rules_add_up(made, tmp_path):
    done = twentyone("init", "gradescope", "--assignment", made["converter"][0], cwd=tmp_path)
    assert done.returncode == 0, done.stderr
    with zipfile.ZipFile(tmp_path / "autograder.zip") as bundle:
        bundle.extractall(tmp_path / "source")
    packed = json.loads((tmp_path / "source" / "settings.json").read_text())["assignment"]
    work = hand_in(tmp_path / "work", "converter", "python", ("len(bits))", "len(bits) - 1)"))
    flags = ["--assignment", tmp_path / "source" / packed, "--format=classroom50"]
    tests = json.loads(twentyone("check", work, *flags).stdout)["tests"]
    assert [(each["score"], each["max-score"]) for each in tests] == [(54, 90), (5, 5), (5, 5)]


@pytest.mark.parametrize("whitespace", ["exact", "ignore"])
@pytest.mark.parametrize("name", ["calculator", "connect_four"])
def test_a_run_has_a_fault_exactly_if_it_fails(made, name, whitespace):
    key = load_plan(Options(assignment=made[name][0], whitespace=whitespace)).any_key
    chance = random.Random(0)
    for _ in range(400):
        run = chance.choice(key.sample)
        outputs = [turn.output for turn in run.turns]
        for _ in range(chance.randint(1, 3)):
            turn = chance.randrange(len(outputs))
            at = chance.choice([0, len(outputs[turn]), chance.randint(0, len(outputs[turn]))])
            head, tail = outputs[turn][:at], outputs[turn][at + chance.choice([0, 0, 1, 30]) :]
            if chance.random() < 0.2 and turn + 1 < len(outputs):  # It is printed too late.
                outputs[turn : turn + 2] = head, outputs[turn][at:] + outputs[turn + 1]
            else:
                outputs[turn] = head + chance.choice(["", " ", "\n", "\t", "7", "X", "."]) + tail
        run = run._replace(turns=tuple(map(Turn, outputs)))
        slips, wrong = Reader(key, [run]).read(run)
        assert bool(slips or wrong) == (judge(run, key) != "pass"), outputs


def test_a_program_that_imports_from_the_future_is_mended(made, tmp_path):
    name, source = solution("calculator", "python")
    source = "from __future__ import annotations\n" + source.replace(*WHOLE_DIVISION)
    (finding,) = graded(made, "calculator", write(tmp_path, {name: source}))["findings"]
    assert finding["proof"] == "mended"
    assert "first // second" in source.split("\n")[finding["line"] - 1]


def test_review_waives_a_slip_and_tries_inputs(made, tmp_path):
    hand_in(tmp_path / "class" / "capital", "converter", "python", ("Goodbye", "goodbye"))
    grade_class(tmp_path / "class", tmp_path / "graded", Options(made["converter"][0]), jobs=1)
    with Server(Course(tmp_path)) as server:
        waiver = {"code": "wrong-case", "rule": "wording", "whom": "class", "reason": "Fine."}
        server.decide("capital", "waive", **waiver)
        assert server.files.scores == {"capital": 100}
        status, answer = server.ask("try", {"page": "capital", "inputs": ""})
        assert status == 200 and "the same as the reference" in answer
