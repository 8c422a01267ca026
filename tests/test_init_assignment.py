"""twentyone init assignment: what it refuses, and its options."""

import html
import shutil
import sys
import zipfile

import pytest

from general_support import init_assignment
from support import check_json, java_main, twentyone, write
from twentyone import Options, check, grade_class
from twentyone.assignment.cases import load_cases, script_case, script_of
from twentyone.text import inputs_text

ECHO = 'word = input("Say a word: ")\n'
SIZES = 'print("Big" if int(input("Number: ")) > 5000 else "Small")'
DICE = """import random
sides = int(input("How many sides? "))
print("The dice show", *(random.randint(1, sides) for _ in range(3)), random.choice(range(50)))
"""
JAVA_DICE = java_main(
    'System.out.print("How many sides? "); int sides = new Scanner(System.in).nextInt();'
    'System.out.println("The dice show " + (new Random().nextInt(sides) + 1)'
    '+ " " + (int) (Math.random() * sides + 1)'
    '+ " " + java.util.concurrent.ThreadLocalRandom.current().nextInt(1, sides + 1)'
    '+ " " + new Random().nextInt(50));'
)


def init(folder, source, *flags, name="own.py", cases="inputs: 1000"):
    write(folder, {name: source, "cases.yaml": cases})
    return init_assignment(folder / "lab", folder / name, folder / "cases.yaml", *flags)


def verdict_of(folder, name, source):
    work = write(folder / name.replace(".", "-"), {name: source})
    return check(work, Options(assignment=folder / "lab"))["verdict"]


@pytest.mark.parametrize(
    ("source", "reason"),
    [
        (f"{ECHO}print(1 / 0)", "own.py:2: the reference failed on the inputs [1000]: ZeroDiv"),
        (f"{ECHO}while True: print(word * 99)", "a loop that never ends"),
        (f"{ECHO}print(word", "own.py:2: the reference failed to compile"),
        (f"{ECHO}import time; print(time.time())", "varies between runs on the inputs [1000]"),
        (f"{ECHO}print({{*'abcdefgh'}})", "varies between runs"),
        (DICE, "--random-seed N"),
        ("input()", "prints nothing"),
    ],
)
def test_an_unsound_reference_is_refused(tmp_path, source, reason):
    done = init(tmp_path, source)
    assert (
        done.returncode == 2 and reason in done.stderr and str(tmp_path / "own.py") in done.stderr
    )
    assert not (tmp_path / "lab").exists()


def test_a_java_reference_that_crashes_is_refused(tmp_path):
    done = init(tmp_path, java_main("System.out.println(args[3]);"), name="Main.java")
    assert done.returncode == 2 and "Main.java:4" in done.stderr and "ArrayIndex" in done.stderr


def test_a_reference_is_checked_again_after_an_edit_and_nothing_is_overwritten(tmp_path):
    assert init(tmp_path, ECHO).returncode == 0
    assert "exists already" in init(tmp_path, ECHO).stderr
    write(tmp_path, {"lab/reference/own.py": DICE})
    done = twentyone("cases", "list", "--assignment", tmp_path / "lab")
    assert done.returncode == 2 and "varies" in done.stderr


def test_a_case_cannot_earn_a_rule_of_text(tmp_path):
    done = init(tmp_path, ECHO, cases="{name: first, inputs: 1, rule: wording}")
    assert done.returncode == 2 and 'the case "first" cannot earn' in done.stderr


def test_with_a_seed_both_languages_draw_the_same_numbers(tmp_path):
    assert init(tmp_path, DICE, "--random-seed=7").returncode == 0
    assert verdict_of(tmp_path, "Main.java", JAVA_DICE) == "pass"
    own = DICE.replace("random.randint(1, sides)", "random.Random().randrange(sides) + 1")
    assert verdict_of(tmp_path, "own.py", own) == "pass"
    assert verdict_of(tmp_path, "low.py", DICE.replace("(1, ", "(0, -1 + ")) == "wrong-output"


def test_a_reference_that_seeds_itself_takes_only_its_own_language(tmp_path):
    done = init(tmp_path, DICE.replace("\n", "; random.seed(4)\n", 1))
    assert done.returncode == 0 and "only Python programs" in done.stdout
    assert verdict_of(tmp_path, "Main.java", JAVA_DICE) == "no-program"


def test_provided_code_and_data_reach_every_program(tmp_path):
    source = f'import units\n{ECHO}print("Price:", units.twice(int(open("price.txt").read())) / 3)'
    java = java_main(
        'System.out.print("SAY A WORD: "); new Scanner(System.in).next();'
        'int price = Units.twice(new Scanner(new File("price.txt")).nextInt());'
        'System.out.printf("price: %.3f", price / 3.0);'
    )
    given = {
        "price.txt": "7",
        "units.py": "def twice(n): return 2 * n",
        "Units.java": "public class Units { static int twice(int n) { return 2 * n; } }",
    }
    write(tmp_path, given)
    flags = [f"--provide={tmp_path / name}" for name in ("units.py", "Units.java")]
    done = init(tmp_path, source, *flags, "--ignore-case", "--tolerance=0.001")
    assert done.returncode == 0, done.stderr
    assert verdict_of(tmp_path, "Main.java", java) == verdict_of(tmp_path, "a.py", source) == "pass"
    twentyone("init", "starter", tmp_path / "start", "--assignment", tmp_path / "lab")
    assert {file.name for file in (tmp_path / "start").iterdir()} == {*given, "sample-output.txt"}


def test_the_search_reports_what_it_cannot_reach_and_does_not_grade_nonsense(tmp_path):
    source = """try:
    number = int(input("Number: "))
except ValueError:
    print("That is no number.")
else:
    print("Big" if number > 5000 else "Impossible" if number != number else "Small")
"""
    said = init(tmp_path, source).stdout
    assert "`number != number` is never true.\n      No input was found" in said
    games = load_cases([tmp_path / "lab" / "further-games.yaml"])
    assert {(game.inputs, game.advisory) for game in games} == {(("?!",), True), (("5001",), False)}


def test_plain_input_files_are_cases(tmp_path):
    files = {
        "a.txt": "\ufeffAda L \r\n\r\n2\r\n \r\n",
        "a-expected.txt": "Hello",
        "b/input.txt": "3".encode("utf-16"),
        "b/output.txt": "Hello",
    }
    cases = load_cases([write(tmp_path, files)])
    assert [case[:2] for case in cases] == [("a", ("Ada L", "", "2")), ("b", ("3",))]
    assert script_case(script_of(cases[0].inputs)).inputs == cases[0].inputs


def test_without_rules_a_finding_has_every_input_that_it_needs(tmp_path):
    source = 'a = int(input("A: "))\nb = int(input("B: "))\nprint("Quotient:", a / b)\n'
    settings = "title: Quotient\nreference: own.py\ncases: cases.yaml"
    lab = write(tmp_path / "lab", {"assignment.yaml": settings, "own.py": source})
    write(lab, {"cases.yaml": "inputs: 7 2"})
    work = write(tmp_path / "work", {"quotient.py": source.replace("/", "//")})
    assert [each["inputs"] for each in check(work, Options(lab))["findings"]] == [["7", "2"]]


def test_a_program_is_recognised_though_the_reference_prints_no_words(tmp_path):
    source = 'for width in range(int(input())): print("*" * (width + 1))'
    assert init(tmp_path, source, cases="inputs: 3").returncode == 0
    assert verdict_of(tmp_path, "right.py", source) == "pass"
    assert verdict_of(tmp_path, "wide.py", source.replace("+ 1", "+ 2")) == "wrong-output"


def test_classroom50_installs_a_jdk_if_it_runs_a_java_reference(tmp_path, monkeypatch):
    assert init(tmp_path, java_main("System.out.println(1);"), name="Main.java").returncode == 0
    work = write(tmp_path / "work", {"own.py": "print(1)"})
    monkeypatch.setattr(sys, "path", [*sys.path])  # The script changes it.
    for flags, installed in (([], "python"), (["--from=./full.whl"], "python java")):
        twentyone("init", "classroom50", "--assignment=lab", "--force", *flags, cwd=tmp_path)
        script = {"__name__": "autograder", "__file__": str(tmp_path / "autograder.py")}
        exec((tmp_path / "autograder.py").read_text(), script)
        script["RUNTIMES"] = 'echo "$2" >languages'
        script["runtime_flags"](tmp_path, sys.executable, work)
        assert (tmp_path / "languages").read_text().strip() == installed


def test_the_build_for_students_with_answers_as_data_and_languages_left_empty(tmp_path):
    source = f'{ECHO}print("The answer is", open("answers.json").read())'
    assert init(write(tmp_path, {"answers.json": "42"}), source).returncode == 0
    settings = tmp_path / "lab/assignment.yaml"
    settings.write_text(settings.read_text().rpartition("languages:")[0] + "languages:\n")
    done = twentyone("init", "student", "--assignment=lab", cwd=tmp_path)
    assert done.returncode == 0, done.stderr
    with zipfile.ZipFile(next(tmp_path.glob("*.whl"))) as wheel:
        wheel.extractall(tmp_path / "site")
    work = write(tmp_path / "work", {"own.py": source})
    assert check_json(work, env={"PYTHONPATH": str(tmp_path / "site")})["verdict"] == "pass"


def test_generated_games_take_no_name_that_is_in_use(tmp_path):
    assert init(tmp_path, SIZES, cases="{name: branch-1, inputs: 1000}").returncode == 0
    lab = ["--assignment", tmp_path / "lab"]
    done = twentyone("cases", "generate", "--output", tmp_path / "lab/cases", *lab)
    assert done.returncode == 0, done.stderr
    games = load_cases([tmp_path / "lab/cases", tmp_path / "lab/further-games.yaml"])
    assert sorted(game.name for game in games) == ["branch-1", "branch-2", "branch-3"]


def test_a_rule_may_have_capitals(tmp_path):
    assert init(tmp_path, ECHO, cases="{inputs: 1, rule: Echo}").returncode == 0
    settings = tmp_path / "lab/assignment.yaml"
    settings.write_text(settings.read_text() + "unexplained: Echo\n")
    assert verdict_of(tmp_path, "own.py", ECHO) == "pass"
    write(tmp_path, {"policy.yaml": "manual: {Echo: 5}"})
    done = twentyone("check", "own.py", "--assignment=lab", "--policy=policy.yaml", cwd=tmp_path)
    assert done.returncode == 2 and "is taken" in done.stderr


def test_the_lock_that_emacs_leaves_is_no_module_of_the_reference(tmp_path):
    assert init(tmp_path, ECHO).returncode == 0
    (tmp_path / "lab/reference/.#own.py").symlink_to("someone@somewhere.1")
    assert verdict_of(tmp_path, "own.py", ECHO) == "pass"


def test_a_blank_line_where_no_text_is_due(tmp_path):
    source = "input()\ninput()\nprint('Thank you')"
    assert init(tmp_path, source, cases="inputs: a b").returncode == 0
    work = write(tmp_path / "work", {"own.py": source.replace("\n", "\nprint()\n", 1)})
    (finding,) = check(work, Options(tmp_path / "lab"))["findings"]
    assert finding["message"] == "There is an extra blank line where no text is printed."


RENEW = (
    "cases",
    "generate",
    "--sweep",
    "--assignment",
    "lab",
    "--output",
    "lab/further-games.yaml",
)


@pytest.fixture(scope="module")
def made(tmp_path_factory):
    folder = tmp_path_factory.mktemp("sizes")
    assert init(folder, SIZES).returncode == 0
    return folder / "lab"


@pytest.fixture
def further_games(made, tmp_path):
    return shutil.copytree(made, tmp_path / "lab") / "further-games.yaml"


@pytest.mark.parametrize("old", [None, "", "inputs: crash"])
def test_further_games_are_renewed_in_place(tmp_path, further_games, old):
    if old is None:
        further_games.unlink()
        refused = twentyone("cases", "list", "--assignment=lab", cwd=tmp_path)
        assert refused.returncode == 2 and " ".join(RENEW) in refused.stderr
    else:
        further_games.write_text(old)
    done = twentyone(*RENEW, cwd=tmp_path)
    assert done.returncode == 0, done.stderr
    assert [game.inputs for game in load_cases([further_games])] == [("5001",)]
    assert "Now played: 5001" in done.stdout
    assert ("No longer played: crash" in done.stdout) == bool(old)


def test_no_further_games_need_be_left(tmp_path, further_games):
    write(tmp_path, {"lab/cases/big.yaml": "inputs: 9000"})
    assert "No longer played: 5001" in twentyone(*RENEW, cwd=tmp_path).stdout
    off_by_one = SIZES.replace("5000", "5001")
    assert verdict_of(tmp_path, "own.py", off_by_one) == "pass"
    further_games.write_text("# Nothing is left.\ncases:\n")
    assert verdict_of(tmp_path, "own.py", off_by_one) == "pass"


GREETER = """while (name := input("Name: ")) != "quit":
    print("HELLO" if input("Loud? ") == "y" else "Hello", name, len(name))
"""


@pytest.fixture(scope="module")
def greeter(tmp_path_factory):
    folder = tmp_path_factory.mktemp("greeter")
    cases = "cases: [{inputs: [two words, y, quit]}, {inputs: one n other n quit}]"
    assert init(folder, GREETER, cases=cases).returncode == 0
    return folder / "lab"


def test_hidden_cases_are_games_that_students_have_not_seen(greeter, tmp_path):
    def generated(seed, name):
        flags = ["--hidden", "--count=3", "--seed", seed, "--output", tmp_path / name]
        assert twentyone("cases", "generate", "--assignment", greeter, *flags).returncode == 0
        return load_cases([tmp_path / name])

    cases = generated("a", "a.yaml")
    games = {case.inputs for case in cases}
    assert len(games) >= 3 and all(case.hidden for case in cases)
    assert not games & {case.inputs for case in load_cases([greeter / "cases"])}
    assert all(set(inputs[1::2]) <= {"y", "n"} for inputs in games)
    assert generated("a", "again.yaml") == cases
    assert not games & {case.inputs for case in generated("b", "b.yaml")}


def test_public_games_are_never_given_as_hidden_cases(made):
    done = twentyone("cases", "generate", "--hidden", "--assignment", made)
    assert (done.returncode, done.stdout) == (2, "") and "hidden: true" in done.stderr


def test_the_policy_files_describe_this_assignment(tmp_path, further_games):
    assert twentyone("init", "policy", "--assignment=lab", cwd=tmp_path).returncode == 0
    policy = tmp_path / "policy.yaml"
    text = policy.read_text()
    assert "Choose an" not in text and "default is 3" not in text
    assert "--explore" in (tmp_path / "private.yaml").read_text()
    policy.write_text(text.replace("# generated_games", "generated_games"))
    work = write(tmp_path / "work", {"own.py": SIZES.replace("5000", "5001")})
    assert check(work, Options(tmp_path / "lab"))["verdict"] == "wrong-output"
    assert check(work, Options(tmp_path / "lab", policy=policy))["verdict"] == "pass"


def explored(result):
    return [tuple(case["inputs"]) for case in result["cases"] if "generated" in case["name"]]


def test_the_wheel_explores_only_real_games_and_says_how_many(greeter, tmp_path):
    assert twentyone("init", "student", "--assignment", greeter, cwd=tmp_path).returncode == 0
    with zipfile.ZipFile(next(tmp_path.glob("*.whl"))) as wheel:
        wheel.extractall(tmp_path / "site")
    work = write(tmp_path / "work", {"own.py": GREETER})
    result = check_json(work, "--explore=20", env={"PYTHONPATH": str(tmp_path / "site")})
    games = explored(result)
    assert result["verdict"] == "pass" and all(games) and len(set(games)) == len(games) == 8
    assert any("added 8 games, not 20" in note["message"] for note in result["notes"])


def test_one_game_is_not_explored_many_times(made, tmp_path):
    result = check(write(tmp_path, {"own.py": SIZES}), Options(made, explore=20))
    assert sorted(explored(result)) == [("1000",), ("5001",)]


def test_an_input_with_a_space_is_shown_as_one(greeter, tmp_path):
    write(tmp_path, {"own.py": GREETER.replace("len(name)", "len(name.split()[0])")})
    said = twentyone("check", "--assignment", greeter, cwd=tmp_path).stdout
    assert 'type: "two words", "y"' in said and 'after typing: "two words", "y"' in said
    shown = twentyone("cases", "show", "--assignment", greeter).stdout
    assert 'Inputs: "two words", "y", "quit"' in shown and "Inputs: one n other n quit" in shown
    write(tmp_path, {"class/a.py": (tmp_path / "own.py").read_text()})
    grade_class(tmp_path / "class", tmp_path / "graded", Options(greeter), jobs=1)
    (page,) = (html.unescape(file.read_text()) for file in tmp_path.glob("graded/feedback/*"))
    assert '"two words", "y", "quit"' in page and "two words y" not in page


@pytest.mark.parametrize(
    ("inputs", "shown"),
    [(("-1", "4"), "-1 4"), (("", "y"), '"", "y"'), (('"a', 'b"'), r'"\"a", "b\""'), ((), "")],
)
def test_inputs_read_and_replay_in_only_one_way(inputs, shown):
    assert inputs_text(inputs) == shown
    assert script_case(script_of(inputs)).inputs == inputs
