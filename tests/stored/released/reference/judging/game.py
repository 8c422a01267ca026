"""Facts of the game, and names for the situations that it can be in."""

import functools
from typing import Literal

from twentyone.judging import Setting

Choice = Literal["start", "hit", "hold", "statistics", "exit", "invalid"]
CHOICES: dict[int, Choice] = {1: "hit", 2: "hold", 3: "statistics", 4: "exit"}
NAMES = {1: "ACE", **{n: str(n) for n in range(2, 11)}, 11: "JACK", 12: "QUEEN", 13: "KING"}

# Each outcome is also a rule. It has its message, and a phrase for our sentences.
HIT_OUTCOMES = ("blackjack", "bust")
HOLD_OUTCOMES = ("dealer-bust", "higher-hand", "dealer-wins", "tie")
RESULT_OF = {
    **{"blackjack": "blackjack", "bust": "bust", "dealer-bust": "win", "higher-hand": "win"},
    **{"dealer-wins": "lose", "tie": "tie"},
}
WINNER = {
    "blackjack": "player",
    "win": "player",
    "bust": "dealer",
    "lose": "dealer",
    "tie": "nobody",
}
PLAYED = ("random-order", "wording", "spacing")  # Any card or hold that shows is evidence on these.
PHRASES = {
    "blackjack": "a blackjack",
    "bust": "a bust",
    "dealer-bust": "the dealer goes over 21",
    "higher-hand": "a win with the higher hand",
    "dealer-wins": "a loss to the dealer's hand",
    "tie": "a tie",
}


@functools.lru_cache(256)
def choice_of(typed: str) -> Choice:
    try:
        return CHOICES.get(int(typed), "invalid")
    except ValueError:
        return "invalid"


def worth(rank: int) -> int:
    return min(rank, 10)


def hit_outcome(hand: int) -> str | None:
    return None if hand < 21 else "blackjack" if hand == 21 else "bust"


def hold_outcome(hand: int, dealer: int) -> str:
    if dealer > 21:
        return "dealer-bust"
    return "higher-hand" if hand > dealer else "dealer-wins" if hand < dealer else "tie"


class Stream:
    """What the provided generator gives, draw by draw."""

    def __init__(self, setting: Setting, draws: int) -> None:
        self._generator = setting.module("p1_random", draws).P1Random()
        self._raw: list[int] = []

    def _at(self, position: int) -> int:
        while position >= len(self._raw):
            self._raw.append(self._generator.next_int(2**31))
        return self._raw[position]

    def card(self, position: int) -> int:
        return self._at(position) % 13 + 1

    def dealer(self, position: int) -> int:
        return self._at(position) % 11 + 16


stream = functools.lru_cache(128)(Stream)


@functools.cache
def card_situation(rank: int, first: bool) -> str:
    return f"{NAMES[rank]} {'as a first card' if first else 'on a hit'}"


def hit_situations(hand: int) -> list[str]:
    outcome = hit_outcome(hand)
    return ([outcome] if outcome else []) + ([f"a hit to {hand}"] if hand in (20, 22) else [])


def hold_situations(hand: int, dealer: int) -> list[str]:
    met = [hold_outcome(hand, dealer), f"a dealer's hand of {dealer}"]
    if dealer <= 21 and abs(hand - dealer) == 1:
        met.append("a win by one" if hand > dealer else "a loss by one")
    return met + (["a hold on 20"] if hand == 20 else [])


def statistics_situations(wins: int, ties: int, games: int, latest: str | None) -> list[str]:
    """`latest` is the last game's outcome, if the statistics have not been shown since."""
    met = [f"statistics after {PHRASES[latest]}"] if latest else []
    if wins and ties:
        met.append("a percentage with wins and ties")
    remainder = 1000 * wins % games if games else 0
    if remainder:
        met.append(f"a percentage that rounds {'up' if 2 * remainder >= games else 'down'}")
    elif games and wins in (0, games):
        met.append(f"a percentage of {100 * wins // games}")
    return met


def invalid_situation(typed: str) -> str:
    if typed in ("0", "5"):
        return f"the invalid input {typed}"
    return "a negative input" if typed.startswith("-") else "a large input"


@functools.cache
def sequence_situation(before: Choice, choice: Choice) -> str:
    nouns = {"hit": "a hit", "hold": "a hold", "invalid": "invalid input", "start": "the start"}
    return f"{nouns.get(choice, choice)} straight after {nouns.get(before, before)}"
