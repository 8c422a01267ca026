"""Looks for inputs that take the branches of a program which no game has taken.

It climbs: a game that came nearer to flipping a condition is the start of the next try. The budget
is a count of runs and the choices are seeded, so one program always gets the same games.
"""

import random
from collections.abc import Callable, Collection, Iterable, Iterator, Sequence
from typing import NamedTuple

from twentyone.explore.generate import LONGEST, Walk
from twentyone.judging import Model
from twentyone.model import Inputs, Run

MOST_RUNS = 150
# Tries without getting nearer. A condition that half of all games come equally near to is most
# likely one that cannot be flipped, such as the last of a chain of alternatives.
PATIENCE, PATIENCE_IF_COMMON = 24, 1
TAIL = 12  # inputs after the place of interest, in which its effect can show

Goal = tuple[int, bool]  # a condition and an outcome


class _Approach(NamedTuple):
    distance: int
    routes: list[Inputs]  # each as far as the turn in which it came that near


def hunt(
    model: Model,
    played: Sequence[Run],
    numbers: Collection[int],
    run: Callable[[Inputs], Run | None],
) -> Iterator[Inputs]:
    """The games that took a new branch, and those that type the program's own `numbers`.

    `run` plays a game with probes, or gives None to call the hunt off.
    """
    chance = random.Random(0)
    nearest: dict[Goal, _Approach] = {}
    for each in played:
        _note(each, nearest)
    for inputs in _typing(model, _odd_moves(model, numbers), chance):
        if (found := run(inputs)) is None:
            return
        _note(found, nearest)
        yield inputs
    failures: dict[Goal, int] = {}
    for runs in range(len(played), len(played) + MOST_RUNS):
        open_goals = [
            goal
            for goal, (distance, routes) in nearest.items()
            if distance
            and failures.get(goal, 0) < (PATIENCE if 2 * len(routes) < runs else PATIENCE_IF_COMMON)
        ]
        if not open_goals:
            return
        goal = min(open_goals, key=lambda goal: (failures.get(goal, 0), goal))
        failures[goal] = failures.get(goal, 0) + 1
        inputs = _variation(model, nearest[goal], chance)
        if (found := run(inputs)) is None:
            return
        nearer = _note(found, nearest)
        failures |= dict.fromkeys(nearer, 0)
        if any(nearest[goal].distance == 0 for goal in nearer):
            yield inputs


def _note(run: Run, nearest: dict[Goal, _Approach]) -> list[Goal]:
    """Record how near a run came. Returns the goals that it came nearer to than any before."""
    nearer = []
    for condition, outcome, distance, turn in run.branches:
        goal = (condition, outcome)
        best = nearest.get(goal)
        if best is None or distance < best.distance:
            nearest[goal] = _Approach(distance, [run.inputs[:turn]])
            nearer.append(goal)
        elif distance and distance == best.distance:
            best.routes.append(run.inputs[:turn])
    return nearer


def _odd_moves(model: Model, numbers: Iterable[int]) -> Sequence[str]:
    offer: Callable[[Iterable[int]], Sequence[str]] | None = getattr(model, "odd_moves", None)
    return offer(numbers) if offer else ()


def _typing(model: Model, moves: Sequence[str], chance: random.Random) -> Iterator[Inputs]:
    """Games in which each of these moves is made, between ordinary ones."""
    per_game = (LONGEST - TAIL) // 2
    for first in range(0, len(moves), per_game):
        walk = Walk(model)
        for move in moves[first : first + per_game]:
            walk.make(move)
            walk.wander(1, chance)
        walk.wander(TAIL // 2, chance)
        yield walk.recapped()


def _variation(model: Model, approach: _Approach, chance: random.Random) -> Inputs:
    """A game that begins like one that came near, and goes on with some moves favoured."""
    route = chance.choice(approach.routes[-4:])
    if route[-len(model.finish) :] == model.finish:
        route = route[: -len(model.finish)]
    last = route[-1:]
    if chance.random() < 0.5 or len(route) > LONGEST - TAIL:
        route = route[: int(len(route) * chance.random() ** 0.5)]
    walk = Walk(model, route)
    favour = {move: chance.choice((0.05, 1, 1, 4)) for move in walk.moves}
    # The last input may be the very number that was compared.
    typed = [int(text) for text in last if text.removeprefix("-").isdecimal()]
    near = [number + step * approach.distance for number in typed for step in (-1, 0, 1)]
    odd = _odd_moves(model, near) if chance.random() < 0.5 else ()
    walk.wander(LONGEST - len(route) - TAIL // 2, chance, favour, odd)
    return walk.recapped()
