"""What the provided generator deals, draw by draw."""

import functools

from twentyone.judging import Setting

from .edition import Edition

WHOLE_DRAW = 2**31  # Below this limit nothing of a draw is lost.


class Deck:
    def __init__(self, edition: Edition, setting: Setting, draws: int) -> None:
        self._edition = edition
        self._generator = setting.module("p1_random", draws).P1Random()
        self._generator._state = edition.seed  # Another edition may be tried on this one's runs.
        self._drawn: list[int] = []

    def _at(self, position: int) -> int:
        while position >= len(self._drawn):
            self._drawn.append(self._generator.next_int(WHOLE_DRAW))
        return self._drawn[position]

    def card(self, position: int) -> int:
        return self._at(position) % len(self._edition.names) + 1

    def dealer(self, position: int) -> int:
        hands = self._edition.dealer_hands
        return hands[self._at(position) % len(hands)]


deck_for = functools.lru_cache(128)(Deck)
