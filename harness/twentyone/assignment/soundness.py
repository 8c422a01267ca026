"""Refuses a reference that cannot be graded against under the general rules."""

import contextlib
from collections.abc import Sequence

from twentyone.assignment.cases import own_cases
from twentyone.errors import InputError
from twentyone.model import Assignment, Run
from twentyone.run.reference.player import Player
from twentyone.text import clip, inputs_text, quote

OTHER_STARTS = (1, 2, 3)
MOST_REPEATED = 12  # games


class OneLanguageOnly(InputError):
    """The reference draws from a generator that the other language does not have."""


def check_reference(assignment: Assignment) -> None:
    cases = own_cases(assignment)
    with contextlib.closing(Player(assignment, next(iter(assignment.languages)))) as player:
        runs = []
        for case in cases:
            runs.append(player.attempt(case.inputs)[0])
            player.require_sound(runs[-1])
        longest = sorted(runs, key=lambda run: len(run.typed), reverse=True)[:MOST_REPEATED]
        for start in OTHER_STARTS:
            for run in longest:
                _require_same(run, player.attempt(run.inputs, start=start)[0], assignment)
    _require_output(runs, assignment)
    languages = assignment.languages.values()
    is_shared = all(each.random_seed or each.provided for each in languages)
    if len(languages) > 1 and not is_shared and any(map(_draws, runs)):
        raise OneLanguageOnly.at(
            assignment.reference,
            None,
            "the reference draws random numbers, and Python and Java would draw different ones",
            "Set random_seed in assignment.yaml, or list only one language there",
        )


def _draws(run: Run) -> bool:
    return any(not draw.generator for turn in run.turns for draw in turn.draws)


def _require_same(run: Run, again: Run, assignment: Assignment) -> None:
    if (run.output, run.ending) == (again.output, again.ending):
        return
    lines = zip(run.output.split("\n"), again.output.split("\n"), strict=False)
    pair = next(((one, other) for one, other in lines if one != other), None)
    shown = f": it prints {quote(pair[0])} once and {quote(pair[1])} another time" if pair else ""
    remedy = "Make it independent of the clock, and of the order of a set or a map"
    if _draws(run) and not any(each.random_seed for each in assignment.languages.values()):
        remedy = (
            "It draws random numbers, so give init assignment --random-seed N, which is "
            "random_seed in assignment.yaml"
        )
    typed = clip(inputs_text(run.inputs), 200)
    problem = f"the reference varies between runs on the inputs [{typed}]{shown}"
    raise InputError.at(assignment.reference, None, problem, remedy)


def _require_output(runs: Sequence[Run], assignment: Assignment) -> None:
    if not any(run.output.strip() for run in runs):
        problem = "the reference prints nothing in any case, so an empty program would pass"
        raise InputError.at(assignment.reference, None, problem, "Make it start and print")
    longest = max(len(run.output.encode()) for run in runs)
    if longest > assignment.limits.output_kb * 1024:
        problem = f"the reference prints {longest:,} bytes in one case, which is past output_kb"
        remedy = f"Shorten the case, or set output_kb to {2 * longest // 1024} under limits"
        raise InputError.at(assignment.reference, None, problem, remedy)
