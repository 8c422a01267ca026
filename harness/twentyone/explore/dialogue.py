"""What the cases show of a reference that has no model: which inputs each prompt takes."""

import random
import re
from collections.abc import Callable, Iterable

from twentyone.explore.shrink import Shrinker, Test
from twentyone.model import Inputs, Run

ENDED = "\0"  # in place of a prompt
LENGTH = 24


def prompt_after(run: Run, turn: int) -> str:
    """Without its numbers, so that "Player 1: " and "Player 2: " are one."""
    if turn == len(run.typed) and run.ending != "waiting":
        return ENDED
    output = run.turns[turn].output
    line = output.rstrip().rpartition("\n")[2]
    asks = not output.endswith("\n") or line.endswith((":", "?", ">"))
    return re.sub(r"-?[\d.]*\d", "0", line.strip()) if asks else ""


def rounds_in(run: Run) -> list[tuple[int, int]]:
    """The inputs from each prompt to the next that is the same, as the ends of a slice."""
    prompts = [prompt_after(run, turn) for turn in range(len(run.typed))]
    return [
        (start, prompts.index(prompt, start + 1))
        for start, prompt in enumerate(prompts)
        if prompt in prompts[start + 1 :]
    ]


def shortened(
    inputs: Inputs, test: Test, answer: Callable[[Inputs], Run | None], budget: int
) -> Inputs:
    """Whole rounds go first."""
    shrinker, before = Shrinker(inputs, test, budget // 2), None
    while shrinker.best != before and (current := answer(before := shrinker.best)):
        for start, end in reversed(rounds_in(current)):
            shrinker.try_each([shrinker.best[:start] + shrinker.best[end:]])
    shrinker = Shrinker(shrinker.best, test, budget // 2)
    shrinker.delete_chunks()
    return shrinker.best


class Dialogue:
    def __init__(self, runs: Iterable[Run]) -> None:
        """The runs are the reference's."""
        self.opening = ENDED
        # By prompt and by input, the prompts that came next.
        self.moves: dict[str, dict[str, list[str]]] = {}
        for run in runs:
            self.opening = prompt_after(run, 0)
            for turn in range(len(run.typed)):
                self.learn(run, turn)

    def learn(self, run: Run, turn: int) -> None:
        """The input that follows this turn."""
        moves = self.moves.setdefault(prompt_after(run, turn), {})
        moves.setdefault(run.typed[turn], []).append(prompt_after(run, turn + 1))

    def fair_part(self, run: Run) -> Inputs:
        """Its inputs, for as long as each is one that a case types at that prompt."""
        for turn, typed in enumerate(run.typed):
            if typed not in self.moves.get(prompt_after(run, turn), {}):
                return run.typed[:turn]
        return run.typed

    def wander(self, prompt: str, length: int, chance: random.Random) -> Inputs:
        """Inputs that are likely to be fair from that prompt on, and not to end the program."""
        typed: list[str] = []
        while len(typed) < length and (moves := self.moves.get(prompt)):
            onward = {move: [p for p in prompts if p != ENDED] for move, prompts in moves.items()}
            typed.append(chance.choice([move for move in moves if onward[move]] or list(moves)))
            prompt = chance.choice(onward[typed[-1]] or [ENDED])
        return tuple(typed)

    def mixed_game(self, seed: str, answer: Callable[[Inputs], Run | None]) -> Inputs:
        """The cases' inputs in another order. Empty if the reference has no answer to them."""
        run = answer(self.wander(self.opening, LENGTH, random.Random(seed)))
        return self.fair_part(run) if run else ()
