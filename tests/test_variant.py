"""init variant, and editing its game.yaml afterwards."""

import json
import os
import shutil
import subprocess
import sys
import zipfile
from concurrent.futures import ThreadPoolExecutor

import pytest

from support import ROOT, edited, twentyone, write
from twentyone import InputError, Options, check
from twentyone.assignment.config import load_assignment
from twentyone.assignment.plan import load_plan
from twentyone.explore.search import situations_met
from variant_support import FAULTS, init_variant, solution, submit

SETTINGS = {"target": 25, "seed": 77, "text.tie": "Push.", "text.wins": "Victories: {}"}
GAME = SETTINGS | {"dealer_low": 20, "dealer_high": 30}


@pytest.fixture(scope="module")
def made(tmp_path_factory):
    folder = tmp_path_factory.mktemp("term") / "variant"
    done = init_variant(folder, SETTINGS)
    assert (done.returncode, done.stderr) == (0, "")
    assert "dealer_low=20, dealer_high=30" in done.stdout
    return folder


@pytest.fixture
def variant(made, tmp_path):
    return shutil.copytree(made, tmp_path / "variant")


def edit(path, *replacements):
    path.write_text(edited(path.read_text(), *replacements))


def contents(folder):
    files = (path for path in folder.rglob("*") if path.is_file())
    return {path: path.read_bytes() for path in files if path.suffix != ".lock"}


def graded(folder, variant, source, language="python"):
    return check(submit(folder, language, source), Options(assignment=variant), show_hidden=True)


def review(result):
    return [note["code"] for note in result["review"]]


def test_the_bundled_files_follow_game_yaml(tmp_path, capsys):
    for name in ("reference", "cases"):
        shutil.copytree(ROOT / name, tmp_path / name)
    before = contents(tmp_path)
    (tmp_path / "reference" / "sweep.yaml").unlink()
    load_assignment(tmp_path / "reference")
    assert "Wrote blackjack.py and sweep.yaml" in capsys.readouterr().err
    assert {path: path.read_bytes() for path in before} == before


def test_the_cases_reach_every_situation_in_each_language(made):
    plan = load_plan(Options(assignment=made))
    assert plan.cases[0].name == "sample"
    assert [case.inputs for case in plan.cases if case.advisory] == [("3", "4")]
    for key in plan.keys.values():
        met = (situations_met(key.model, case.inputs) for case in plan.cases if not case.advisory)
        assert set(key.model.situations).difference(*met) == set()
    assert "Passing 25 loses the game on the spot." in [
        r.description for r in plan.assignment.rubric
    ]
    assert not (made / "rules").exists()


def test_a_solution_with_the_starter_files_gives_the_outputs_for_zybooks(made, tmp_path):
    home = shutil.copytree(made / "starter", tmp_path / "home")
    assert "recorder" not in "".join(path.read_text() for path in home.iterdir())
    for language in ("python", "java"):
        submit(home, language, solution(language, GAME))
    subprocess.run(["javac", "BlackJack.java", "P1Random.java"], cwd=home, check=True)
    commands = {"python": [sys.executable, "blackjack.py"], "java": ["java", "BlackJack"]}
    assert list(made.glob("zybooks/*-java.txt")), "with this seed, the languages part"
    for typed in made.glob("zybooks/*.input.txt"):
        shared = typed.with_name(typed.name.replace("input", "output"))
        for language, command in commands.items():
            due = shared if shared.exists() else shared.with_stem(f"{shared.stem}-{language}")
            done = subprocess.run(command, input=typed.read_bytes(), cwd=home, capture_output=True)
            assert done.stdout == due.read_bytes(), due
    sample = (home / "sample-output.txt").read_text()
    for text in ("Choose an option: 6\n", "You exceeded 25! You lose.", "Push.", "Victories: 2"):
        assert text in sample
    changes = (made / "handout-changes.md").read_text()
    assert "rng.nextInt(11) + 20" in changes and "`Push.`" in changes and "Exit" not in changes


def test_a_solution_may_paste_the_starter_generator(made, tmp_path):
    generator = (made / "starter" / "P1Random.java").read_text().replace("public class", "class")
    assert graded(tmp_path / "a", made, solution("java", GAME) + generator, "java")["score"] == 100
    assert graded(tmp_path / "b", made, pasted(solution("python", GAME), 77))["score"] == 100


def test_findings_speak_this_terms_words(made, tmp_path):
    source = solution("python", GAME, FAULTS["bust"][0])
    result = graded(tmp_path, made, edited(source, ("wins += 1", "wins += 2")))
    messages = " ".join(finding["message"] for finding in result["findings"])
    assert '"You exceeded 25! You lose."' in messages and '"Victories"' in messages
    assert "Player wins" not in messages and "other-edition" not in review(result)


def pasted(source, seed):
    generator = (ROOT / "reference/rules/variant/starter/p1_random.py.in").read_text()
    return edited(source, ("from p1_random import P1Random", generator.replace("$seed", str(seed))))


def test_last_years_solution_is_flagged(made, tmp_path):
    old = solution("python", {})
    sources = [old, pasted(old, 0), solution("python", {}, FAULTS["statistics"][0])]
    for source in sources:
        assert "other-edition" in review(graded(tmp_path / "python", made, source))
    assert "other-edition" in review(graded(tmp_path / "java", made, solution("java", {}), "java"))
    forgetful = edited(solution("python", GAME), ("dealer > 25", "dealer > 21"))
    for source in (forgetful, pasted(solution("python", GAME), 0)):
        result = graded(tmp_path / "python", made, source)
        assert result["score"] < 100 and "other-edition" not in review(result)


def test_where_only_the_seed_is_new_an_old_generator_is_flagged(tmp_path):
    variant = tmp_path / "variant"
    assert init_variant(variant, {"seed": -(2**63)}).returncode == 0
    old, faulty = solution("python", {}), solution("python", {}, FAULTS["random-order"][1])
    assert graded(tmp_path / "a", variant, old)["score"] == 100
    assert "other-edition" in review(graded(tmp_path / "a", variant, pasted(old, 0)))
    assert "other-edition" not in review(graded(tmp_path / "a", variant, pasted(faulty, -(2**63))))
    assert graded(tmp_path / "b", variant, solution("java", {}), "java")["score"] == 100


def test_an_edit_of_game_yaml_rewrites_what_follows_and_nothing_else(variant, tmp_path):
    own = {"cases/mine.yaml": "inputs: 1 2 4", "zybooks/notes.txt": "mine"}
    write(variant, own)
    edit(variant / "blackjack.py", ("def hold(", "# Mine.\ndef hold("))
    load_plan(Options(assignment=variant)).any_key.expected(("2",), 0)
    edit(variant / "game.yaml", ("target: 25", "target: 27"), ("seed: 77", "seed: 5"))
    with ThreadPoolExecutor() as pool:
        both = list(pool.map(lambda _: twentyone("play", "--assignment", variant, input=""), "ab"))
    assert [done.returncode for done in both] == [0, 0]
    (line,) = "".join(done.stderr for done in both).splitlines()
    for name in ("blackjack.py", "p1_random.py", "P1Random.java", "cases/", "starter/", "zybooks/"):
        assert name in line
    assert {name: (variant / name).read_text() for name in own} == own
    assert "# Mine." in (variant / "blackjack.py").read_text()
    assert "exceeded 25" not in "".join(path.read_text() for path in variant.glob("*/*.txt"))
    assert (
        graded(tmp_path / "a", variant, solution("python", GAME | {"target": 27}))["score"] == 100
    )


def test_other_line_ends_and_a_formatter_are_no_edit(variant, capsys):
    edit(variant / "blackjack.py", ('"Push."', "'Push.'"))
    for path, data in contents(variant).items():
        path.write_bytes(data.replace(b"\n", b"\r\n"))
    before = contents(variant)
    load_assignment(variant)
    assert (contents(variant), capsys.readouterr().err) == (before, "")


@pytest.mark.parametrize(
    ("name", "old", "new", "complaint"),
    [
        ("blackjack.py", "LOW = 20", "LOW = 19", r"blackjack.py:10: .*by hand.*game.yaml"),
        ("blackjack.py", "# End of", "# of", r"blackjack.py:1: the block .* is missing"),
        ("blackjack.py", "hand > TARGET", "hand > 26", r"blackjack.py: the rules fault the ref"),
        ("P1Random.java", "77L", "78L", r"P1Random.java:3: the seed here is 78"),
        ("assignment.yaml", "${target}", "${targte}", r"assignment.yaml:23: .*Use 'target'"),
        ("assignment.yaml", "output_kb: 64", "output_kb: 4", r"assignment.yaml:\d+: .*output_kb"),
        ("game.yaml", "low: 20", "low: 31", r"game.yaml:4: the dealer's range is empty"),
        ("game.yaml", "low: 20", "low: 24", r"game.yaml:4: .*never win with the higher hand"),
        ("game.yaml", "target: 25", "target: 30", r"game.yaml:5: .*never go over .* least 31"),
        ("game.yaml", "target: 25", "target: 10", r"game.yaml:3: a first card can reach"),
        ("game.yaml", "target: 25", "target: 2.5", r"game.yaml:3: .*whole number"),
        ("game.yaml", "seed: 77", f"seed: {2**63}", r"game.yaml:2: .*whole number"),
        ("game.yaml", '"Push."', '"you WIN"', r"game.yaml:25: .*told apart from text.win"),
        ("game.yaml", '"Push."', '"Victories: 1"', r"game.yaml:\d+: .*cannot be told apart"),
        ("game.yaml", '"Push."', '"Push {}"', r"game.yaml:25: .*shows no value"),
        ("game.yaml", '"Push."', r'"A\nB"', r"game.yaml:25: .*line break"),
        ("game.yaml", '"Push."', '"At {goal}"', r"game.yaml:25: .*\{goal\}"),
        ("game.yaml", "Dealer's", "Dealer\u2019s", r"game.yaml:20: .*curly"),
        ("game.yaml", "high: 30", "high: 45", r"game.yaml:5: .*has 26 values"),
        ("game.yaml", '"Push."', "", r"game.yaml:25: .*no words"),
        ("game.yaml", '"START GAME #{}"', "START GAME #{}", r"game.yaml:12: .*lacks its \{\}"),
        ("game.yaml", "2. Hold", "3. Hold", r"game.yaml:16: .*its input is 2"),
        ("game.yaml", "  tie:", "  tye:", r"game.yaml:25: .*Use 'tie'"),
        ("game.yaml", "QUEEN:", "king:", r"game.yaml:8: two cards"),
    ],
)
def test_nonsense_is_refused_and_changes_nothing(variant, name, old, new, complaint):
    edit(variant / name, (old, new))
    before = contents(variant)
    with pytest.raises(InputError, match=complaint):
        load_plan(Options(assignment=variant))
    assert contents(variant) == before


def test_a_case_added_to_a_derived_file_is_not_lost(variant):
    with (variant / "cases" / "generated.yaml").open("a") as file:
        file.write("- {name: mine, inputs: 1 4}\n")
    edit(variant / "game.yaml", ("Push.", "Level."))
    with pytest.raises(InputError, match=r"generated\.yaml: this was edited by hand"):
        load_assignment(variant)


def test_a_read_only_folder_is_named(variant):
    edit(variant / "game.yaml", ("Push.", "Level."))
    variant.chmod(0o555)
    # Root may write anywhere, unless it gives that up.
    limit = ["setpriv", "--bounding-set=-dac_override"] * (os.geteuid() == 0)
    command = [*limit, sys.executable, "-m", "twentyone", "play", "--assignment", variant]
    done = subprocess.run(command, input="", capture_output=True, text=True)
    assert done.returncode == 2 and "Make the folder writable" in done.stderr


@pytest.mark.parametrize(
    ("settings", "complaint"),
    [
        ({"taget": 25}, "Use 'target'"),
        ({"tie": "Push."}, "Use 'text.tie'"),
        ({"text.tie": "a\nb"}, "--set: text.tie holds a line break"),
        ({"target": "many"}, "--set: target is"),
        ({"target": 25, "dealer_high": 25}, "--set: the dealer can never go over"),
        # Every hand is even, so none is 21.
        ({f"cards.{name}": 2 for name in ("ACE", 3, 5, 7, 9)}, "has the result 'blackjack'"),
    ],
)
def test_a_refusal_leaves_nothing_behind(tmp_path, settings, complaint):
    done = init_variant(tmp_path / "new" / "variant", settings)
    assert done.returncode == 2 and complaint in done.stderr
    assert list(tmp_path.iterdir()) == []


def test_nothing_is_replaced_unasked(variant):
    before = contents(variant)
    done = init_variant(variant, {"target": 25})
    assert done.returncode == 2 and "--force" in done.stderr and contents(variant) == before
    assert init_variant(variant, {"target": 25}, "--force").returncode == 0
    assert "Push." not in "".join(path.read_text() for path in variant.glob("*/*.txt"))


def test_grade_the_bundle_and_the_ci_routes_take_it(variant, tmp_path):
    def run(*arguments):
        done = twentyone(*arguments, "--assignment", "variant", cwd=tmp_path)
        complaints = [line for line in done.stderr.splitlines() if " graded, about " not in line]
        assert (done.returncode, complaints) == (0, [])

    submit(tmp_path / "class" / "new", "python", solution("python", GAME))
    submit(tmp_path / "class" / "old", "python", solution("python", {}))
    run("grade", "class", "--out", "out", "--jobs", 1)
    new, old = json.loads((tmp_path / "out" / "results.json").read_text())["submissions"]
    assert new["score"] == 100 and "other-edition" in review(old)
    for target in ("github", "gitlab", "classroom50"):
        run("init", target, "--from", "./twentyone.whl")
    assert "--assignment=variant" in (tmp_path / ".gitlab-ci.yml").read_text()
    run("init", "gradescope")
    with zipfile.ZipFile(tmp_path / "autograder.zip") as bundle:
        bundle.extractall(tmp_path / "source")
    packed = tmp_path / "source" / "assignment"
    before = contents(packed)
    assert check(tmp_path / "class" / "new", Options(assignment=packed))["score"] == 100
    assert contents(packed) == before
