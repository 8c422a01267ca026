"""Looks for inputs that take a reference's branches, knowing only the cases and its literals.

The budget is a count of runs and the choices are seeded, so one reference gets the same games.
"""

import random
import re
from collections.abc import Callable, Collection, Iterator, Mapping, Sequence
from typing import NamedTuple

from twentyone.explore.dialogue import ENDED, Dialogue, prompt_after, shortened
from twentyone.model import RUNAWAYS, Inputs, Run

# Gives a run, and each branch that it took with the first turn that did.
Play = Callable[[Inputs], tuple[Run, Mapping[int, int]]]

ROUNDS, WALKS, CHANGES, SHRINK_RUNS = 3, 150, 500, 160
MOST_RUNAWAYS = 3
LONGEST, TAIL = 70, 4
WIDEST_RANGE = 20  # Between so few numbers that the cases type, every other is fair too.
NONSENSE = "?!"


class Reaching(NamedTuple):
    inputs: Inputs
    branches: Sequence[int]  # that no case and no earlier game takes
    is_odd: bool  # It types nonsense where the cases type numbers.


def reach(
    cases: Sequence[Run], wanted: Collection[int], values: Sequence[str], play: Play
) -> list[Reaching]:
    """`values` are worth typing at any prompt."""
    return _Search(cases, wanted, values, play).games()


def _is_number(text: str) -> bool:
    return bool(re.fullmatch(r"\s*-?[\d.]+\s*", text))


class _Search:
    def __init__(
        self, cases: Sequence[Run], wanted: Collection[int], values: Sequence[str], play: Play
    ) -> None:
        self._pool, self._wanted, self._values, self._play = list(cases), set(wanted), values, play
        self._dialogue, self._chance = Dialogue(cases), random.Random(0)
        self._tried: set[Inputs] = set()
        self._found: list[Reaching] = []
        self._runaways = 0
        for moves in self._dialogue.moves.values():
            typed = sorted(int(move) for move in moves if re.fullmatch(r"\d{1,4}", move))
            if len(typed) > 2 and typed[-1] - typed[0] <= WIDEST_RANGE:
                usual = max(moves.values(), key=len)
                moves |= {str(n): usual[:] for n in range(typed[0], typed[-1]) if n not in typed}

    def games(self) -> list[Reaching]:
        for _ in range(ROUNDS):
            known = len(self._found)
            for inputs in self._tries():
                if not self._wanted or self._runaways >= MOST_RUNAWAYS:
                    return self._found
                if inputs not in self._tried:
                    self._tried.add(inputs)
                    self._try(inputs)
            if len(self._found) == known:
                break
        return self._found

    def _tries(self) -> Iterator[Inputs]:
        """Fair play first, so that an unusual value is typed only where it is needed."""
        for _ in range(WALKS):
            run = self._chance.choice(self._pool)
            turn = self._chance.randrange(len(run.turns))
            onward = self._dialogue.wander(prompt_after(run, turn), LONGEST - turn, self._chance)
            yield run.typed[:turn] + onward
        places = [(run, turn) for run in self._pool for turn in range(len(run.turns))]
        places = [place for place in places if prompt_after(*place) != ENDED]
        firsts = {prompt_after(*place): place for place in sorted(places, key=lambda p: -p[1])}
        values = [NONSENSE, *self._values]
        changes = [(place, value) for place in firsts.values() for value in values]
        others = [(place, value) for place in places for value in values[1:]]
        # The plainest values come first, each at every place.
        others.sort(key=lambda change: values.index(change[1]) * self._chance.random())
        for (run, turn), value in [*changes, *others][:CHANGES]:
            yield (*run.typed[:turn], value, *run.typed[turn + 1 :])

    def _try(self, inputs: Inputs) -> None:
        run, taken = self._play(inputs)
        self._runaways += run.ending in RUNAWAYS
        for branch in sorted(taken, key=lambda branch: taken[branch]):
            if branch in self._wanted:
                self._keep(self._play(inputs[: taken[branch]])[0], branch)

    def _keep(self, run: Run, branch: int) -> None:
        fair = Dialogue([*self._pool, run])

        def test(inputs: Inputs) -> Inputs | None:
            shorter, taken = self._play(inputs)
            is_good = branch in taken and len(fair.fair_part(shorter)) >= taken[branch]
            return inputs[: taken[branch]] if is_good else None

        best = shortened(run.typed, test, lambda inputs: self._play(inputs)[0], SHRINK_RUNS)
        run, taken = self._played_on(best)
        is_odd = any(
            typed == NONSENSE and all(map(_is_number, self._dialogue.moves.get(prompt, ())))
            for turn, typed in enumerate(run.typed)
            for prompt in [prompt_after(run, turn)]
        )
        self._found.append(Reaching(run.typed, sorted(self._wanted & taken.keys()), is_odd))
        self._wanted -= {branch, *taken}
        if not is_odd:
            self._pool.append(run)
            for turn in range(len(run.typed)):
                self._dialogue.learn(run, turn)

    def _played_on(self, inputs: Inputs) -> tuple[Run, Mapping[int, int]]:
        """A little further, since what a branch does may show only later."""
        plain = self._play(inputs)
        prompt = prompt_after(plain[0], len(plain[0].typed))
        run, taken = self._play(inputs + self._dialogue.wander(prompt, TAIL, self._chance))
        for turn in range(len(inputs), len(run.typed)):
            is_fair = run.typed[turn] in self._dialogue.moves.get(prompt_after(run, turn), {})
            if not is_fair or prompt_after(run, turn) == self._dialogue.opening:
                return self._play(run.typed[:turn])
        return (run, taken) if run.ending in ("exit", "waiting") else plain
