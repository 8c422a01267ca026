"""Which branches of the reference the cases miss, and inputs that take them."""

import contextlib
import itertools
import re
from collections.abc import Iterator, Mapping, Sequence
from typing import NamedTuple

from twentyone.assignment.cases import own_cases
from twentyone.explore.reach import reach
from twentyone.model import Assignment, Case, Inputs, Program, Run
from twentyone.run.reference.marking import Fork, forks_taken, marked
from twentyone.run.reference.player import Player
from twentyone.run.reference.program import texts_in
from twentyone.text import count, inputs_text, one_line

MOST_NUMBERS, MOST_WORDS = 45, 15


class Coverage(NamedTuple):
    cases: int
    branches: int
    missed: Sequence[tuple[Fork, Case | None]]  # each with a game that takes it, if one was found
    games: Sequence[Case]


def cover(assignment: Assignment, cases: Sequence[Case]) -> Coverage:
    forks: list[Fork] = []
    values: list[str] = []

    def rewrite(program: Program) -> Program:
        rewritten, forks[:] = marked(program)
        values.extend(_values_in(program))
        return rewritten

    graded = [case for case in cases if not case.advisory]
    player = Player(assignment, next(iter(assignment.languages)), rewrite=rewrite)
    with contextlib.closing(player):

        def play(inputs: Inputs) -> tuple[Run, Mapping[int, int]]:
            run, _ = player.attempt(inputs)
            return run, forks_taken(run)

        played = {case: play(case.inputs) for case in graded}
        missed = set(range(len(forks))).difference(*(taken for _, taken in played.values()))
        # The games are public, so they must give nothing of a hidden case away.
        seeds = [run for case, (run, _) in played.items() if not case.hidden] or [play(())[0]]
        found = reach(seeds, missed, values, play)

    games: dict[int, Case] = {}
    for name, (inputs, branches, is_odd) in zip(_free_names(assignment), found, strict=False):
        lines = dict.fromkeys("{}:{}".format(*forks[branch].place) for branch in branches)
        game = Case(name, inputs, f"Reaches {', '.join(lines)}.", advisory=is_odd)
        games |= dict.fromkeys(branches, game)
    gaps = [(forks[branch], games.get(branch)) for branch in sorted(missed)]
    return Coverage(len(graded), len(forks), gaps, list(dict.fromkeys(games.values())))


def _free_names(assignment: Assignment) -> Iterator[str]:
    """New games join the assignment's own, where a name that is used twice is refused."""
    taken = {case.name for case in own_cases(assignment)}
    names = (f"branch-{number}" for number in itertools.count(1))
    return (name for name in names if name not in taken)


def _values_in(program: Program) -> list[str]:
    """The numbers in its source with their neighbours, and the words that it may compare with."""
    source = "\n".join(program.sources.values())
    written = [int(text) for text in re.findall(r"(?<![\w.])\d{1,9}\b", source)]
    near = [number + step for step in (0, 1, -1) for number in sorted(set(written), reverse=True)]
    numbers = list(dict.fromkeys([0, -1, *near]))[:MOST_NUMBERS]
    words = [text for text in sorted(texts_in(program)) if re.fullmatch(r"\S{1,12}", text)]
    compared = [
        w
        for w in words
        if re.search(rf"""(==|equals\w*\(|case|[(\[,]) *['"]{re.escape(w)}['"]""", source)
    ]
    return list(dict.fromkeys([*map(str, numbers), *compared[:MOST_WORDS]]))


def describe(coverage: Coverage) -> list[str]:
    reached = coverage.branches - len(coverage.missed)
    lines = [
        f"{count(coverage.cases, 'case')}: "
        f"{reached} of the reference's {coverage.branches} branches reached."
    ]
    for fork, game in coverage.missed:
        never = {True: "is never true", False: "is never false", None: "is never reached"}
        lines.append(f"  {fork.place.file}:{fork.place.line}  `{fork.code}` {never[fork.outcome]}.")
        typed = game and f"To reach it, type: {inputs_text(game.inputs)}"
        lines.append(f"      {typed or 'No input was found that reaches it.'}")
    return list(map(one_line, lines))
