import hashlib
import subprocess
import sys

import pytest

from support import ROOT, java_main, run_source, twentyone
from twentyone import Options, check
from twentyone.assignment.plan import load_plan
from twentyone.explore.generate import whole_game

SAMPLE_INPUTS = list("111211112111211634")
# Of the course's sample output, with its invalid-input message on one line.
SAMPLE_SHA256 = "cbe130378f7c64e6dace216f8ce6db415b99aca8f44ecc7817277a5c93f8caa8"
FIRST_CARDS = [5, 8, 2, 1, 4, 1, 13, 13, 6, 13, 3, 6, 6, 2, 2, 3, 13, 13, 13, 4]
SHARED_DRAWS = {1: 27811, 2: 869161131, 128: 1270227199}
DRAWS = {
    "java": SHARED_DRAWS | {129: 1858536338, 184: 1216427350, 30241: 1528758272},
    "python": SHARED_DRAWS | {129: 1858536339, 184: 1216492886, 30241: 1528791039},
}


@pytest.fixture(scope="module")
def plan():
    return load_plan(Options())


def as_script(typed):
    script = [sys.executable, ROOT / "reference" / "blackjack.py"]
    return subprocess.run(script, input=typed, capture_output=True, text=True)


def test_the_sample_is_reproduced_by_the_script_and_by_play():
    typed = "".join(f"{text}\n" for text in SAMPLE_INPUTS)
    output = as_script(typed).stdout
    assert twentyone("play", input=typed).stdout == output
    *pieces, rest = output.split("Choose an option: ")
    echoed = "".join(
        f"{p}Choose an option: {t}\n" for p, t in zip(pieces, SAMPLE_INPUTS, strict=True)
    )
    assert rest == ""
    assert hashlib.sha256(echoed.rstrip().encode()).hexdigest() == SAMPLE_SHA256


def test_open_points_of_the_handout():
    done = as_script("3\n+1\nabc\n")
    assert (done.returncode, done.stderr) == (0, "")
    for text in ("Percentage of Player wins: 0.0%", "Your hand is: 13", "Invalid input! Please"):
        assert text in done.stdout
    assert "31.3%" in as_script("2\n2\n2\n1\n1\n" + "2\n" * 12 + "3\n").stdout


@pytest.mark.parametrize("language", DRAWS)
def test_the_reference_follows_each_languages_arithmetic(plan, language):
    module = plan.keys[language].setting.module("p1_random", 0)
    generator = module.P1Random()
    assert [generator.next_int(13) + 1 for _ in FIRST_CARDS] == FIRST_CARDS
    generator = module.P1Random()
    values = [generator.next_int(2**31) for _ in range(30241)]
    assert {draw: values[draw - 1] for draw in DRAWS[language]} == DRAWS[language]


def test_the_java_generator():
    wanted = " || ".join(f"n == {draw}" for draw in DRAWS["java"])
    run = run_source(
        java_main(
            "P1Random r = new P1Random(); for (int n = 1; n <= 30241; n++) {"
            f"int v = r.nextInt(Integer.MAX_VALUE); if ({wanted}) System.out.println(v); }}"
        )
    )
    assert list(map(int, run.output.split())) == list(DRAWS["java"].values())


@pytest.mark.parametrize("example", ["java-correct-package-line", "python-correct-functions"])
def test_a_long_game_passes_in_its_own_language(plan, example):
    script = " ".join(["2"] * 150)
    runs = [plan.keys[name].expected(tuple(script.split()), 0).run for name in DRAWS]
    assert runs[0].output != runs[1].output
    assert check(ROOT / "submissions" / example, Options(input=script))["verdict"] == "pass"


def test_the_reference_passes_as_a_submission():
    result = check(ROOT / "reference" / "blackjack.py", Options(explore=5))
    assert (result["verdict"], result["score"], result["findings"]) == ("pass", 100, [])


def test_the_model_and_the_examiner_agree_with_the_reference(plan):
    key = plan.any_key
    games = [whole_game(key.model, f"agreement/{number}") for number in range(40)]
    runs = [key.expected(inputs, 0).run for inputs in games]
    examiner = key.examiner(runs)
    for run in runs:
        state, first = key.model.start()
        modelled = [first]
        for move in run.inputs:
            state, met = key.model.step(state, move)
            modelled.append(met)
        examination = examiner.examine(run)
        assert examination.faults == []
        assert examination.situations == modelled
        assert examination.judged == key.model.rules_tested(frozenset().union(*modelled))
