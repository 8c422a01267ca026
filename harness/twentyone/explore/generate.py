"""Random fair play, repeatable from a seed."""

import random
from collections.abc import Collection

from twentyone.explore.search import Search, situations_met
from twentyone.judging import Model
from twentyone.model import Inputs

LONGEST = 90  # Programs that recurse in place of a loop run out of stack at about 140.


def random_play(model: Model, seed: str, length: int, avoid: Collection[str] = ()) -> Inputs:
    chance = random.Random(seed)
    state, _ = model.start()
    inputs: list[str] = []
    while len(inputs) < length:
        moves = {m: weight for m, weight in model.moves(state).items() if weight and m not in avoid}
        if not moves:
            break
        inputs += chance.choices(list(moves), list(moves.values()))
        state, _ = model.step(state, inputs[-1])
    return tuple(inputs)


def whole_game(model: Model, seed: str, length: int = 45) -> Inputs:
    return _finished(model, random_play(model, seed, length))


def _finished(model: Model, inputs: Inputs) -> Inputs:
    state, _ = model.start()
    for move in inputs:
        state, _ = model.step(state, move)
    return inputs + model.finish if model.moves(state) else inputs


def covering_games(model: Model, seed: str, least: int = 1) -> list[tuple[Inputs, list[str]]]:
    """Games that between them reach every situation, each with those that it adds."""
    missing = set(model.situations)
    games: list[tuple[Inputs, list[str]]] = []
    for number in range(500):
        if not missing and len(games) >= least:
            break
        tries = [whole_game(model, f"{seed}/{number}/{n}", 10 + n * 4) for n in range(20)]
        best = max(tries, key=lambda inputs: len(situations_met(model, inputs) & missing))
        added = situations_met(model, best) & missing
        if not added and missing:  # Too rare to stumble on.
            wanted = min(missing)
            missing.remove(wanted)
            if (found := Search(model).shortest(frozenset([wanted]), LONGEST)) is None:
                continue
            best = _finished(model, found)
            added = situations_met(model, best) & missing | {wanted}
        missing -= added
        games.append((best, [name for name in model.situations if name in added]))
    return games
