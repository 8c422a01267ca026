"""Shortest inputs, by breadth-first search of the reference's states."""

from collections import deque
from collections.abc import Iterator
from typing import Any

from twentyone.judging import Model
from twentyone.model import Inputs

MOST_STEPS = 400_000


class Search:
    """Goes only as deep as it is asked to, and remembers what it found."""

    def __init__(self, model: Model) -> None:
        self._model = model
        state, situations = model.start()
        self._frontier: deque[tuple[Any, Inputs]] = deque([(state, ())])
        self._visited = {model.key(state)}
        self._first: dict[frozenset[str], Inputs] = {situations: ()}
        self._steps = 0

    def shortest(self, wanted: frozenset[str], longest: int = 99) -> Inputs | None:
        """The shortest inputs whose last turn meets all the wanted situations."""
        found = next((inputs for met, inputs in self._first.items() if wanted <= met), None)
        while found is None and self._frontier and len(self._frontier[0][1]) < longest:
            if self._steps > MOST_STEPS:
                break
            found = next((inputs for met, inputs in list(self._expand()) if wanted <= met), None)
        return found if found is not None and len(found) <= longest else None

    def _expand(self) -> Iterator[tuple[frozenset[str], Inputs]]:
        state, inputs = self._frontier.popleft()
        for move in self._model.moves(state):
            self._steps += 1
            after, met = self._model.step(state, move)
            if met not in self._first:
                self._first[met] = (*inputs, move)
                yield met, (*inputs, move)
            if (key := self._model.key(after)) not in self._visited:
                self._visited.add(key)
                self._frontier.append((after, (*inputs, move)))


def _turns(model: Model, inputs: Inputs) -> Iterator[frozenset[str]]:
    state, situations = model.start()
    yield situations
    for move in inputs:
        if not model.moves(state):
            break
        state, situations = model.step(state, move)
        yield situations


def situations_met(model: Model, inputs: Inputs) -> set[str]:
    return set().union(*_turns(model, inputs))


def last_turn_meets(model: Model, inputs: Inputs) -> frozenset[str]:
    return list(_turns(model, inputs))[-1]
