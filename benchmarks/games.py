"""The cases that every grader plays, with the reference's answers in a form that peers can use."""

import itertools
from typing import NamedTuple

from twentyone.assignment.plan import load_plan
from twentyone.options import Options

SEED = "benchmark"
# Without its trailing space, so that a program which lacks one costs a peer no timeout.
PROMPT = "Choose an option:"


class Game(NamedTuple):
    name: str
    inputs: tuple[str, ...]
    accepted: list[list[str]]  # the right texts for each stretch of output between prompts

    @property
    def typed(self) -> str:
        return "".join(f"{line}\n" for line in self.inputs)

    def is_right(self, output: str) -> bool:
        stretches = output.rstrip().split(PROMPT)
        return len(stretches) == len(self.accepted) and all(
            stretch in texts for stretch, texts in zip(stretches, self.accepted, strict=True)
        )


def load_games(language: str, generated: bool) -> list[Game]:
    """`generated` adds the games that `twentyone grade --seed SEED` adds."""
    plan = load_plan(Options(seed=SEED), secret_games=generated)
    games = []
    for case in plan.cases:
        if case.advisory:
            continue
        stretches: list[list[tuple[str, ...]]] = [[]]
        for forms in plan.keys[language].expected(case.inputs, 0).lines:
            if forms[0].startswith(PROMPT):
                stretches[-1].append(("",))
                stretches.append([(forms[0].removeprefix(PROMPT),)])
            else:
                stretches[-1].append(forms)
        accepted = [list(map("\n".join, itertools.product(*lines))) for lines in stretches]
        accepted[-1] = [text.rstrip() for text in accepted[-1]]
        games.append(Game(case.name, case.inputs, accepted))
    return games
