"""The reference's states, for finding the inputs that reach a situation."""

from collections.abc import Hashable, Mapping, Sequence
from typing import ClassVar, NamedTuple

from twentyone.judging import Setting
from twentyone.model import Inputs

from . import game
from .game import Choice

CARDS = {
    game.card_situation(rank, first): "cards" for first in (True, False) for rank in game.NAMES
}
RESULTS = {
    **{outcome: outcome for outcome in game.RESULT_OF},
    **{
        f"a dealer's hand of {n}": "dealer-bust" if n > 21 else "dealer-wins" for n in range(16, 27)
    },
    **{"a hit to 20": "blackjack", "a hit to 22": "bust", "a hold on 20": "higher-hand"},
    **{"a win by one": "higher-hand", "a loss by one": "dealer-wins"},
}
COUNTS = {f"statistics after {phrase}": "statistics" for phrase in game.PHRASES.values()}
PERCENTAGES = {
    f"a percentage {form}": "percentage"
    for form in ("that rounds up", "that rounds down", "with wins and ties", "of 0", "of 100")
}
INVALID = {game.invalid_situation(typed): "invalid-input" for typed in ("0", "5", "-1", "99")}
FOLLOWING: list[tuple[Choice, tuple[Choice, ...], str]] = [
    ("statistics", ("statistics", "hit", "hold", "exit"), "statistics"),
    ("invalid", ("invalid", "hit", "hold", "statistics", "exit"), "invalid-input"),
    ("start", ("exit",), "exit"),
    ("hit", ("exit",), "exit"),
    ("hold", ("exit",), "exit"),
]
SEQUENCES = {
    game.sequence_situation(before, choice): "exit" if choice == "exit" else rule
    for before, choices, rule in FOLLOWING
    for choice in choices
}
TESTED_BY = {
    **{outcome: (outcome,) for outcome in game.RESULT_OF},
    **{"start": ("menu",), "a new game": ("game-number",), "exit": ("exit",)},
    **{"hit": ("cards", *game.PLAYED), "hold": game.PLAYED, "invalid": ("invalid-input",)},
    **dict.fromkeys(COUNTS, ("statistics", "percentage")),
}


class State(NamedTuple):
    position: int  # draws so far
    hand: int
    wins: int = 0
    ties: int = 0
    games: int = 0
    latest: str | None = None  # an outcome that the statistics have not shown yet
    before: Choice = "start"


class Model:
    situations: Mapping[str, str] = CARDS | RESULTS | COUNTS | PERCENTAGES | INVALID | SEQUENCES
    essential = frozenset(
        {*CARDS, *RESULTS, *COUNTS, *INVALID, *list(PERCENTAGES)[:3]}
        - {"a hold on 20"}
        - {f"a dealer's hand of {n}" for n in (17, 18, 19, 20, 23, 24, 25)}
    )
    main_moves: Sequence[str] = ("1", "2")
    finish: Inputs = ("4",)
    _side_moves: ClassVar = {"0": 0.15, "5": 0.15, "-1": 0.1, "99": 0.1, "4": 0}

    def __init__(self, setting: Setting) -> None:
        self._stream = game.stream(setting, 0)

    def start(self) -> tuple[State, frozenset[str]]:
        rank = self._stream.card(0)
        return State(1, game.worth(rank)), frozenset(["start", game.card_situation(rank, True)])

    def moves(self, state: State) -> Mapping[str, float]:
        if state.before == "exit":
            return {}
        moves: dict[str, float] = {"1": 6, "2": 1.5} if state.hand < 16 else {"1": 2.5, "2": 5}
        if state.games:  # Before any game has ended, the handout leaves the statistics open.
            moves["3"] = 3 if state.latest else 0.4
        return moves | self._side_moves

    def step(self, state: State, move: str) -> tuple[State, frozenset[str]]:
        position, hand, wins, ties, games, latest, before = state
        choice = game.choice_of(move)
        met = [choice, game.sequence_situation(before, choice)]
        outcome = None
        if choice == "hit":
            rank = self._stream.card(position)
            position, hand = position + 1, hand + game.worth(rank)
            outcome = game.hit_outcome(hand)
            met += [game.card_situation(rank, False), *game.hit_situations(hand)]
        elif choice == "hold":
            dealer = self._stream.dealer(position)
            position, outcome = position + 1, game.hold_outcome(hand, dealer)
            met += game.hold_situations(hand, dealer)
        elif choice == "statistics":
            met += game.statistics_situations(wins, ties, games, latest)
            latest = None
        elif choice == "invalid":
            met.append(game.invalid_situation(move))
        if outcome:
            rank = self._stream.card(position)
            position, hand, latest = position + 1, game.worth(rank), outcome
            wins, games = wins + (game.WINNER[game.RESULT_OF[outcome]] == "player"), games + 1
            ties += outcome == "tie"
            met += ["a new game", game.card_situation(rank, True)]
        return State(position, hand, wins, ties, games, latest, choice), frozenset(met)

    def rules_tested(self, situations: frozenset[str]) -> frozenset[str]:
        return frozenset(rule for met in situations for rule in TESTED_BY.get(met, ()))

    def key(self, state: State) -> Hashable:
        # Every sequence of choices is met within one game, and every kind of percentage within
        # four. Telling states apart by them after that would swamp a search.
        if state.games <= 1:
            return state
        if state.before not in ("hit", "hold"):
            return None
        counts = (state.wins, state.ties, state.games) if state.games <= 4 else ()
        return state.position, state.hand, state.latest, counts
