"""Few games that between them meet every combination that an assignment's model names.

A set of combinations is an integer with a bit for each, since the search joins a million of them.
"""

from collections import deque
from collections.abc import Hashable, Iterable
from typing import Any, NamedTuple

from twentyone.explore.generate import LONGEST, Walk
from twentyone.judging import SweepingModel
from twentyone.model import Inputs


class Length(NamedTuple):
    """The most in one game."""

    main_moves: int
    inputs: int


FAIR, LONG = Length(63, LONGEST), Length(125, 130)
MOVES_WORTH_A_COMBINATION = 12


class _Edge(NamedTuple):
    move: str
    target: int
    combinations: int


class _Bits:
    def __init__(self) -> None:
        self._numbers: dict[Hashable, int] = {}

    def of(self, combinations: Iterable[Hashable]) -> int:
        bits = 0
        for combination in combinations:
            bits |= 1 << self._numbers.setdefault(combination, len(self._numbers))
        return bits


def sweep(model: SweepingModel, earlier: Iterable[Inputs], most: Length) -> list[Inputs]:
    """The games to play beside the `earlier` ones. The same model always gives the same."""
    bits = _Bits()
    graph = _graph(model, bits, most)
    games: list[Inputs] = []
    covered = 0
    for inputs in earlier:
        state = model.start()[0]
        for move in inputs:
            state, combinations = model.sweep_step(state, move)
            covered |= bits.of(combinations)
    while True:
        route, promised = _richest_route(graph, covered, most)
        if not promised:
            return games
        inputs, met = _with_side_moves(model, route, bits, covered, most)
        if met & ~covered:
            games.append(inputs)
        # One state stands for all that share its key, so a route may promise what it cannot meet.
        covered |= met if met & ~covered else promised


def _graph(model: SweepingModel, bits: _Bits, most: Length) -> list[list[_Edge]]:
    """For each state that the main moves reach, where they lead. State 0 is the start."""
    start = model.start()[0]
    numbers = {model.key(start): 0}
    waiting: deque[tuple[Any, int]] = deque([(start, 0)])
    graph: list[list[_Edge]] = []
    while waiting:
        state, depth = waiting.popleft()
        graph.append([])
        fair = model.moves(state) if depth < most.main_moves else {}
        for move in (move for move in model.main_moves if move in fair):
            after, met = model.sweep_step(state, move)
            if model.key(after) not in numbers:
                numbers[model.key(after)] = len(numbers)
                waiting.append((after, depth + 1))
            graph[-1].append(_Edge(move, numbers[model.key(after)], bits.of(met)))
    return graph


def _richest_route(graph: list[list[_Edge]], covered: int, most: Length) -> tuple[Inputs, int]:
    """The main moves that meet most that is new for their length, and what that is."""
    wanted = ~covered
    layer: dict[int, tuple[int, int, Inputs]] = {0: (0, 0, ())}  # count, combinations, route
    best: tuple[int, int, Inputs] | None = None
    for depth in range(most.main_moves):
        following: dict[int, tuple[int, int, Inputs]] = {}
        for state, (_, gained, route) in layer.items():
            for move, target, combinations in graph[state]:
                more = gained | combinations & wanted
                if target not in following or more.bit_count() > following[target][0]:
                    following[target] = (more.bit_count(), more, (*route, move))
        if not following:
            break
        layer = following
        number, gained, route = max(layer.values(), key=lambda entry: entry[0])
        worth = number * MOVES_WORTH_A_COMBINATION - depth
        if number and (best is None or worth > best[0]):
            best = (worth, gained, route)
    return (best[2], best[1]) if best else ((), 0)


def _with_side_moves(
    model: SweepingModel, route: Inputs, bits: _Bits, covered: int, most: Length
) -> tuple[Inputs, int]:
    """A whole game along the route, with another move wherever one meets something new.

    If it grows too long it is cut short, so that no chance is passed that may not come again.
    """
    state = model.start()[0]
    inputs: list[str] = []
    ahead = deque(route)
    met = 0
    while len(inputs) < most.inputs - len(model.recap) - len(model.finish):
        news = {
            move: (bits.of(model.sweep_step(state, move)[1]) & ~covered & ~met).bit_count()
            for move, weight in model.moves(state).items()
            if weight and move not in model.main_moves
        }
        if any(news.values()):
            inputs.append(max(news, key=lambda move: news[move]))
        elif ahead:
            inputs.append(ahead.popleft())
        else:
            break
        state, combinations = model.sweep_step(state, inputs[-1])
        met |= bits.of(combinations)
    return Walk(model, inputs).recapped(), met
