"""Runs a program on a few cases, only to see whether it plays this assignment at all."""

import re
from collections.abc import Sequence
from functools import cached_property
from typing import NamedTuple

from twentyone.assignment.cases import load_cases
from twentyone.assignment.plan import Plan
from twentyone.model import RUNAWAYS, Inputs, Program, Run
from twentyone.run.sandbox import Sandbox
from twentyone.run.session import Session
from twentyone.submission.resemblance import phrases_in, words_in

MOST_CASES = 4
NEARLY_THE_LINE = 80  # percent


class Pair(NamedTuple):
    run: Run
    reference: Run


class Trial:
    def __init__(self, plan: Plan, sandbox: Sandbox) -> None:
        self._plan, self._sandbox = plan, sandbox

    @cached_property
    def _scripts(self) -> list[Run]:
        """The reference on those cases that show the most of it.

        Neither the seed nor --case has a say, so that every command finds the same program.
        """
        plan = self._plan
        is_narrowed = plan.options.case or plan.options.input is not None
        cases = load_cases(plan.case_paths) if is_narrowed else plan.cases
        inputs: list[Inputs] = [c.inputs for c in cases if not c.generated and not c.advisory]
        runs = [plan.any_key.expected(each, 0).run for each in inputs or [cases[0].inputs]]
        unseen = [(run, phrases_in(_said(run))) for run in runs]
        chosen: list[Run] = []
        while unseen and len(chosen) < MOST_CASES:
            best, shown = max(unseen, key=lambda pair: (len(pair[1]), len(pair[0].turns)))
            chosen.append(best)
            unseen = [(run, phrases - shown) for run, phrases in unseen if run is not best]
        return chosen

    def sample(self) -> str:
        return "\n".join(map(_said, self._scripts))

    def play(self, program: Program) -> list[Pair]:
        """Empty if it does not build."""
        assignment, options = self._plan.assignment, self._plan.options
        language, key = assignment.languages[program.language], self._plan.keys[program.language]
        runtime = options.runtime(program.language)
        played: list[Pair] = []
        with Session(
            program, language, self._sandbox, assignment.limits, options.cold, runtime
        ) as session:
            if session.build():
                return []
            for script in self._scripts:
                run = session.run(script.inputs)
                played.append(Pair(run, key.expected(script.inputs, 0).run))
                if run.ending in RUNAWAYS and not run.typed:  # No other input could help.
                    break
        return played


def _said(run: Run) -> str:
    return "\n".join(turn.output for turn in run.turns)


def said_in(played: Sequence[Pair]) -> str:
    return "\n".join(_said(each.run) for each in played)


def fluency(played: Sequence[Pair]) -> float:
    """How many of the reference's lines it ever printed, or nearly, from 0 to 1.

    Order and numbers are ignored, since a faulty program soon has a different game.
    """
    from rapidfuzz import fuzz, process

    wanted = phrases_in("\n".join(_said(each.reference) for each in played))
    printed = list(phrases_in(said_in(played)))
    found = [
        process.extractOne(line, printed, scorer=fuzz.ratio, score_cutoff=NEARLY_THE_LINE)
        for line in wanted
    ]
    return sum(match is not None for match in found) / max(len(wanted), 1)


def never_gets_going(played: Sequence[Pair]) -> bool:
    """Then its output cannot show what it was meant to be."""
    return any(
        run.ending in (*RUNAWAYS, "output-limit") or (run.ending == "crash" and not run.typed)
        for run, _ in played
    )


def keeps_step(played: Sequence[Pair]) -> bool:
    """Whether it asks for input just as often as the reference."""
    return bool(played) and all(
        (len(run.turns), run.ending) == (len(reference.turns), reference.ending)
        for run, reference in played
    )


def is_terse(played: Sequence[Pair], words: int) -> bool:
    """Whether the reference says too little to be known by, as one that only draws a figure."""
    return len(words_in("\n".join(_said(each.reference) for each in played))) < words


def has_the_numbers(played: Sequence[Pair]) -> bool:
    """Whether, in whatever words, most of its answers hold the reference's numbers."""
    same = asked = 0
    for run, reference in played:
        answers = [_numbers(turn.output) for turn in run.turns]
        for index, turn in enumerate(reference.turns):
            if wanted := _numbers(turn.output):
                asked += 1
                same += answers[index : index + 1] == [wanted]
    return 2 * same > asked


def _numbers(output: str) -> set[float]:
    return set(map(float, re.findall(r"\d+(?:\.\d+)?", output)))
