"""The diagnosis copes with any transcript and any ending."""

import random
from typing import get_args

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from twentyone import Options
from twentyone.assignment.plan import load_plan
from twentyone.diagnose.diagnosis import diagnose
from twentyone.model import Crash, Draw, Ending, Place, Program, Run, Turn
from twentyone.play.cases import worst_verdict
from twentyone.play.games import play_games
from twentyone.run.history import History, Runs

PLAN = load_plan(Options(case=["sample", "bust", "statistics-twice", "exit-at-once"]))
KEY = PLAN.any_key
LINES = sorted(set(KEY.expected(PLAN.cases[0].inputs, 0).output.split("\n")))
ODD_VALUES = [
    "0",
    "-1",
    "21",
    "22",
    "99",
    "9" * 400,
    "2.5",
    "1e9",
    "nan",
    "",
    "ACE",
    "\u0663",
    "{}",
]
STACK = (Place("a.py", 1),)
CRASHES = [None, Crash("KeyError", "", STACK), Crash("ZeroDivisionError", "x", ())]

lines = st.one_of(
    st.sampled_from(LINES),
    st.builds(
        lambda line, value: "".join(value if c.isdigit() else c for c in line),
        st.sampled_from(LINES),
        st.sampled_from(ODD_VALUES),
    ),
    st.text(max_size=12),
)
draws = st.builds(
    Draw,
    st.integers(0, 2),
    st.sampled_from([0, 1, 11, 13, 26, -3]),
    st.integers(-2, 30),
    st.sampled_from([(), STACK]),
)
turns = st.builds(
    Turn,
    st.builds(str.join, st.sampled_from(["\n", "\n\n", " ", ""]), st.lists(lines, max_size=12)),
    st.lists(draws, max_size=3).map(tuple),
    st.lists(st.tuples(st.integers(0, 40), lines, st.just(STACK)), max_size=1).map(tuple),
    st.just(()),
)


class Garbler:
    """Answers as the reference does, but for the turns and lines that it spoils."""

    notes = ()

    def __init__(self, junk, rate, ending, crash, seed):
        self.junk, self.rate, self.ending, self.crash, self.seed = junk, rate, ending, crash, seed

    def __enter__(self):
        return self

    def __exit__(self, *_):
        pass

    def build(self, meanwhile=None):
        return None

    def pardon(self):
        pass

    def run(self, inputs, draws, *_):
        right = KEY.expected(inputs, draws).run
        made = []
        for number, turn in enumerate(right.turns):
            chance = random.Random(f"{self.seed} {inputs[:number]}")
            junk = chance.choice(self.junk)
            kept = [line for line in turn.output.split("\n") if chance.random() >= self.rate]
            kept.insert(chance.randrange(len(kept) + 1), junk.output)
            is_spoilt = chance.random() < self.rate
            made.append(junk._replace(output="\n".join(kept)) if is_spoilt else turn)
            if self.ending != "waiting" and chance.random() < self.rate / 2:
                return Run(inputs, tuple(made), self.ending, 0, self.crash, draws)
        return right._replace(turns=tuple(made))


@settings(max_examples=60)
@given(
    st.lists(turns, min_size=1, max_size=5),
    st.sampled_from([0.03, 0.3, 1]),
    st.sampled_from(get_args(Ending)),
    st.sampled_from(CRASHES),
    st.integers(0, 99),
)
def test_any_failing_program_gets_a_finding_and_a_status_for_each_rule(
    junk, rate, ending, crash, seed
):
    program = Program("python", "a.py", {"a.py": "pass"})

    def start(version):
        return Garbler(junk, rate, ending, crash, seed)

    with Runs(lambda: start(program), History([], [])) as runs:
        games = play_games(program, PLAN, KEY, runs)
        if worst_verdict(games.listed) != "pass":
            diagnosis = diagnose(program, games, PLAN, runs, start, "check")
            assert diagnosis.mistakes and diagnosis.lost, diagnosis.review
            assert list(diagnosis.statuses) == [rule.name for rule in PLAN.assignment.rubric]


@pytest.mark.parametrize("recorded", [False, True])
@settings(max_examples=150)
@given(st.lists(turns, min_size=1, max_size=6), st.sampled_from(get_args(Ending)), st.randoms())
def test_the_examiner_places_each_fault_within_the_run(recorded, made, ending, chance):
    inputs = tuple(chance.choices(["1", "1", "2", "2", "3", "4", "0", "x"], k=len(made) - 1))
    made = made if recorded else [turn._replace(draws=()) for turn in made]
    run = Run(inputs, tuple(made), ending, 0, chance.choice(CRASHES))
    rules = {rule.name for rule in PLAN.assignment.rubric}
    examination = KEY.examiner([run]).examine(run)
    assert examination.judged | {examination.last_rule} <= rules
    assert all(f.rule in rules and 0 <= f.turn < len(made) for f in examination.faults)
