"""Makes a failing input shorter, knowing only a test for it."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from itertools import product

from twentyone.model import Inputs

# Runs an input. Gives the part of it that was needed to show the same failure, or None.
Test = Callable[[Inputs], Inputs | None]


class Shrinker:
    def __init__(self, inputs: Inputs, test: Test, budget: int) -> None:
        self.best = inputs
        self._test = test
        self._budget = budget
        self._tried: set[Inputs] = set()

    def _improves(self, candidate: Inputs) -> bool:
        if candidate in self._tried or self._budget <= 0:
            return False
        self._tried.add(candidate)
        self._budget -= 1
        shown = self._test(candidate)
        if shown is None or len(shown) >= len(self.best):
            return False
        self.best = shown
        return True

    def try_each(self, candidates: Iterable[Inputs]) -> None:
        for candidate in sorted(candidates, key=len):
            if len(candidate) < len(self.best):
                self._improves(candidate)

    def delete_chunks(self) -> None:
        while any(map(self._improves, _deletions(self.best))):
            pass

    def try_all_short(self, moves: Sequence[str], ending: Inputs) -> None:
        """Every sequence of a few moves. Each is played on, so that one run tries many lengths."""
        depth = 1
        while self._budget > 0 and depth < len(self.best) - len(ending):
            for start in product(moves, repeat=depth):
                room = len(self.best) - len(ending) - 1
                longer = start * room if not ending else start
                self._improves(longer[:room] + ending)
                if self._budget <= 0:
                    return
            depth += 1


def _deletions(inputs: Inputs) -> Iterator[Inputs]:
    size = max(len(inputs) // 2, 1)
    while size:
        for start in range(0, len(inputs) - size, size):
            yield inputs[:start] + inputs[start + size :]
        size = size // 2 if size > 3 else size - 1
