"""The rules of the game, as one pure step function. The search and the diagnosis both call it."""

import functools
from collections.abc import Mapping
from typing import Any, Literal, NamedTuple

from .edition import Edition

Choice = Literal["start", "hit", "hold", "statistics", "exit", "invalid"]
CHOICES: dict[int, Choice] = {1: "hit", 2: "hold", 3: "statistics", 4: "exit"}

# An outcome is a way for a game to end, and also a rule of the rubric. Its result is the text
# that announces it.
HIT_OUTCOMES = ("blackjack", "bust")
HOLD_OUTCOMES = ("dealer-bust", "higher-hand", "dealer-wins", "tie")
RESULT_OF = {
    "blackjack": "blackjack",
    "bust": "bust",
    "dealer-bust": "win",
    "higher-hand": "win",
    "dealer-wins": "lose",
    "tie": "tie",
}
COUNTED_AS = {"blackjack": "wins", "win": "wins", "bust": "losses", "lose": "losses", "tie": "ties"}

# A fact is what one line of a turn says: a rank, a number, a result, or True for a fixed text.
Facts = Mapping[str, Any]
COUNTS = ("wins", "losses", "ties", "total")
OPENING = ("banner", "first card", "first hand")
MENU = ("menu1", "menu2", "menu3", "menu4", "prompt")
_NO_FACTS: Facts = {}
_MENU_FACTS = dict.fromkeys(MENU, True)


class State(NamedTuple):
    """None is a value that is not known. Whatever follows from it is None too."""

    number: int | None = 0  # of the game
    hand: int | None = None
    wins: int | None = 0
    losses: int | None = 0
    ties: int | None = 0
    total: int | None = 0


class Dealt(NamedTuple):
    """What the generator gives for each value that a turn may need."""

    card: int | None  # a rank
    dealer: int | None
    first_card: int | None


class Step(NamedTuple):
    due: Facts
    outcome: str | None
    state: State


@functools.lru_cache(256)
def choice_of(typed: str) -> Choice:
    try:
        return CHOICES.get(int(typed), "invalid")
    except ValueError:
        return "invalid"


def outcome_of(edition: Edition, hand: int, dealer: int | None = None) -> str | None:
    """Of a hold against `dealer`, or else of a hit. None if the game goes on."""
    if dealer is None:
        return None if hand < edition.target else "blackjack" if hand == edition.target else "bust"
    if dealer > edition.target:
        return "dealer-bust"
    return "higher-hand" if hand > dealer else "dealer-wins" if hand < dealer else "tie"


@functools.lru_cache(1024)
def percentages(wins: int, games: int) -> tuple[str, str]:
    """Rounded to one decimal with halves up, and with halves down. Both are right."""
    games = max(games, 1)
    up, down = (2000 * wins + games) // (2 * games), (2000 * wins + games - 1) // (2 * games)
    return f"{up / 10:.1f}", f"{down / 10:.1f}"


def step(
    edition: Edition, state: State, choice: Choice, dealt: Dealt, given: Facts = _NO_FACTS
) -> Step:
    """What one input must print, and the state after it.

    The facts in `given` are taken as true where they differ from those due, and so are its
    "outcome" and whether it "opens" a game. A wrong fact thus makes no later one wrong.
    """
    due: dict[str, Any] = {}

    def settle(name: str, value: int | None) -> Any:
        due[name] = value
        return given.get(name, value)

    def deal(card_name: str, hand_name: str, rank: int | None, hand: int | None) -> Any:
        rank = settle(card_name, rank)
        return settle(hand_name, plus(hand, edition.worths.get(rank)))

    if choice == "exit":
        return Step(due, None, state)
    number, hand = state.number, state.hand
    counts = dict(zip(COUNTS, state[2:], strict=True))
    outcome = None
    if choice == "hit":
        hand = deal("card", "hand", dealt.card, hand)
        outcome = None if hand is None else outcome_of(edition, hand)
    elif choice == "hold":
        dealer = settle("dealer", dealt.dealer)
        hand = settle("hand", hand)
        outcome = None if hand is None or dealer is None else outcome_of(edition, hand, dealer)
    elif choice == "statistics":
        counts = {name: settle(name, count) for name, count in counts.items()}
        wins, total = counts["wins"], counts["total"]
        due["percentage"] = None if wins is None or total is None else percentages(wins, total)[0]
    elif choice == "invalid":
        due["invalid"] = True
    if outcome := given.get("outcome", outcome):
        due["result"] = RESULT_OF[outcome]
        for name in (COUNTED_AS[RESULT_OF[outcome]], "total"):
            counts[name] = plus(counts[name], 1)
    due["opens"] = outcome is not None or choice == "start"
    if given.get("opens", due["opens"]):
        number = settle("banner", plus(number, 1))
        hand = deal("first card", "first hand", dealt.first_card, 0)
    return Step(due | _MENU_FACTS, outcome, State(number, hand, *counts.values()))


def plus(value: int | None, more: int | None) -> int | None:
    return None if value is None or more is None else value + more
