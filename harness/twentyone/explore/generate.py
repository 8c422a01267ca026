"""Random fair play, repeatable from a seed."""

import functools
import itertools
import random
from collections.abc import Collection, Iterable, Mapping, Sequence
from typing import NamedTuple

from twentyone.explore.search import Search, situations_met
from twentyone.judging import Model
from twentyone.model import Inputs

LONGEST = 90  # Programs that recurse in place of a loop run out of stack at about 140.


class Walk:
    """A game in the making."""

    def __init__(self, model: Model, inputs: Iterable[str] = ()) -> None:
        self.inputs: list[str] = []
        self._state, _ = model.start()
        self._model = model
        self._step = getattr(model, "rough_step", lambda state, move: model.step(state, move)[0])
        for move in inputs:
            self.make(move)

    @property
    def moves(self) -> Mapping[str, float]:
        return self._model.moves(self._state)

    def make(self, move: str) -> None:
        self.inputs.append(move)
        self._state = self._step(self._state, move)

    def wander(
        self,
        length: int,
        chance: random.Random,
        favour: Mapping[str, float] = {},
        odd_moves: Sequence[str] = (),
    ) -> None:
        """Make up to `length` moves. `favour` scales their weights, and `odd_moves` join them."""

        @functools.cache
        def odds(*offered: tuple[str, float]) -> tuple[list[str], list[float]]:
            weights = {move: weight * favour.get(move, 1) for move, weight in offered}
            if not any(weights.values()):
                return [], []
            weights |= dict.fromkeys(odd_moves, max(weights.values()) / 2)
            return list(weights), list(itertools.accumulate(weights.values()))

        for _ in range(length):
            moves, totals = odds(*self.moves.items())
            if not moves:
                break
            self.make(chance.choices(moves, cum_weights=totals)[0])

    def finished(self) -> Inputs:
        return (*self.inputs, *(self._model.finish if self.moves else ()))

    def recapped(self) -> Inputs:
        """Finished after the program has shown what it kept count of."""
        recap: Inputs = getattr(self._model, "recap", ())
        if all(move in self.moves for move in recap) and tuple(self.inputs[-len(recap) :]) != recap:
            for move in recap:
                self.make(move)
        return self.finished()


def random_play(model: Model, seed: str, length: int, avoid: Collection[str] = ()) -> Inputs:
    walk = Walk(model)
    walk.wander(length, random.Random(seed), dict.fromkeys(avoid, 0))
    return tuple(walk.inputs)


def whole_game(model: Model, seed: str, length: int = 45) -> Inputs:
    walk = Walk(model)
    walk.wander(length, random.Random(seed))
    return walk.finished()


class Covering(NamedTuple):
    inputs: Inputs
    added: list[str]  # the situations that no game before it reaches

    @property
    def description(self) -> str:
        if not self.added:
            return "Random play."
        return f"Reaches {'; '.join(self.added[:4])}{' and more' * (len(self.added) > 4)}."


def covering_games(
    models: Iterable[Model], seed: str, least: int = 0, earlier: Sequence[Inputs] = ()
) -> list[Covering]:
    """At least so many games, which with the `earlier` ones reach every situation.

    There is a model for each language, since their generators may give different numbers.
    """
    games: list[Covering] = []
    for model in models:
        played = (*earlier, *(game.inputs for game in games))
        missing = set(model.situations).difference(*(situations_met(model, g) for g in played))
        games += _covering(model, missing, seed, least - len(games))
    return games


def _covering(model: Model, missing: set[str], seed: str, least: int) -> list[Covering]:
    search = Search(model)
    games: list[Covering] = []
    for number in range(500):
        if not missing and len(games) >= least:
            break
        tries = [whole_game(model, f"{seed}/{number}/{n}", 10 + n * 4) for n in range(20)]
        best = max(tries, key=lambda inputs: len(situations_met(model, inputs) & missing))
        added = situations_met(model, best) & missing
        if not added and missing:  # Too rare to stumble on.
            wanted = min(missing)
            missing.remove(wanted)
            if (found := search.shortest(frozenset([wanted]), LONGEST)) is None:
                continue
            best = Walk(model, found).finished()
            added = situations_met(model, best) & missing | {wanted}
        missing -= added
        games.append(Covering(best, [name for name in model.situations if name in added]))
    return games
