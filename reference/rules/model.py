"""The game played on the provided generator, for finding inputs."""

import functools
from collections.abc import Hashable, Iterable, Iterator, Mapping, Sequence
from typing import NamedTuple

from twentyone.judging import Setting
from twentyone.model import Inputs

from . import situations
from .deck import deck_for
from .edition import load_edition
from .game import Choice, Dealt, State, Step, choice_of, step

# With the usual seed, the course's Java and Python generators agree for this many draws. With
# another they may part sooner, so each language has a model of its own.
MOST_DRAWS = 128
EARLY_GAMES = 4  # Every kind of percentage is met within so many.
MOST_REPEATS = 3


class Table(NamedTuple):
    """The game's state, and as much of its past as a faulty program might be moved by."""

    state: State
    draws: int = 0
    outcomes: tuple[str, ...] = ()
    ranks: tuple[int, ...] = ()  # in the hand
    choices: tuple[Choice, ...] = ()  # the last few
    is_news: bool = False  # a game has ended since the statistics were last shown


class Model:
    main_moves: Sequence[str] = ("1", "2")
    recap: Inputs = ("3",)
    finish: Inputs = ("4",)

    def __init__(self, setting: Setting) -> None:
        self._setting = setting
        self._edition = edition = load_edition(setting.folder)
        self._deck = deck_for(edition, setting, 0)
        self.situations: Mapping[str, str] = situations.all_situations(edition)
        self.essential = situations.essential_situations(edition)
        self._rough = functools.lru_cache(2**14)(self._play_roughly)

    def start(self) -> tuple[Table, frozenset[str]]:
        return self._meet(Table(State()), "start", "")

    def moves(self, table: Table) -> Mapping[str, float]:
        if table.choices[-1] == "exit":
            return {}
        if table.draws + 2 > MOST_DRAWS:
            return {"3": 0, "4": 0}
        is_low = (table.state.hand or 0) < self._edition.dealer_low
        moves: dict[str, float] = {"1": 6, "2": 1.5} if is_low else {"1": 2.5, "2": 5}
        if table.outcomes:  # Before any game has ended, the handout leaves the statistics open.
            moves["3"] = 3 if table.is_news else 0.4
        return moves | dict.fromkeys(situations.INVALID_INPUTS, 0.125) | {"4": 0}

    def odd_moves(self, numbers: Iterable[int]) -> Sequence[str]:
        fits_java = (str(number) for number in numbers if abs(number) < 2**31)
        return [typed for typed in fits_java if choice_of(typed) == "invalid"]

    def step(self, table: Table, move: str) -> tuple[Table, frozenset[str]]:
        return self._meet(table, choice_of(move), move)

    def sweep_step(self, table: Table, move: str) -> tuple[Table, Iterable[Hashable]]:
        after, taken = self._play(table, choice_of(move))
        return after, self._combinations(table, taken, after)

    def rough_step(self, table: Table, move: str) -> Table:
        return self._rough(table, choice_of(move))

    def long_play(self) -> "Model":
        return _LongPlay(self._setting)

    def rules_tested(self, met: frozenset[str]) -> frozenset[str]:
        return frozenset(rule for each in met for rule in situations.rules_tested_by(each))

    def key(self, table: Table) -> Hashable:
        state, games, choice = table.state, len(table.outcomes), table.choices[-1]
        latest = table.outcomes[-1] if table.is_news else None
        # Every sequence of choices is met within one game. Telling states apart by them after
        # that, or by their exact counts for long, would swamp a search.
        if games <= 1:
            return table.draws, state, latest, choice
        if choice not in ("hit", "hold"):
            return None
        rough = bool(state.wins), bool(state.losses), min(state.ties or 0, MOST_REPEATS)
        counts = state[2:] if games <= EARLY_GAMES else rough
        return table.draws, state.hand, latest, counts

    def _play(self, table: Table, choice: Choice) -> tuple[Table, Step]:
        deck, at = self._deck, table.draws
        opening_at = at + (choice != "start")
        dealt = Dealt(deck.card(at), deck.dealer(at), deck.card(opening_at))
        taken = step(self._edition, table.state, choice, dealt)
        due, outcome = taken.due, taken.outcome
        ranks = (*table.ranks, due["card"]) if "card" in due else table.ranks
        after = Table(
            taken.state,
            at + ("card" in due) + ("dealer" in due) + ("first card" in due),
            (*table.outcomes, outcome) if outcome else table.outcomes,
            (due["first card"],) if "first card" in due else ranks,
            (*table.choices[1 - MOST_REPEATS :], choice),
            outcome is not None or (table.is_news and choice != "statistics"),
        )
        return after, taken

    def _play_roughly(self, table: Table, choice: Choice) -> Table:
        """Forgets what `moves` does not ask about, so that most steps have been taken before."""
        after, _ = self._play(table, choice)
        return Table(
            State(hand=after.state.hand),
            after.draws,
            outcomes=("any",) if after.outcomes else (),
            choices=("exit" if choice == "exit" else "start",),
            is_news=after.is_news,
        )

    def _meet(self, table: Table, choice: Choice, typed: str) -> tuple[Table, frozenset[str]]:
        after, taken = self._play(table, choice)
        met = [choice, *situations.of_facts(self._edition, choice, typed, taken.due)]
        if table.choices:
            met.append(situations.sequence(table.choices[-1], choice))
        if choice == "statistics":
            met += situations.of_statistics(self._edition, table.outcomes, table.is_news)
        return after, frozenset(met)

    def _combinations(self, table: Table, taken: Step, after: Table) -> Iterator[Hashable]:
        """Each pairs something that a program may get wrong with something that may cause it."""
        due, outcome, choice = taken.due, taken.outcome, after.choices[-1]
        left_by = table.outcomes[-1] if table.outcomes else None
        is_new_game = len(table.ranks) == 1
        yield "choices", after.choices
        yield "choice at a hand", choice, table.state.hand
        yield "choice after a game", choice, left_by, is_new_game
        if "card" in due:
            yield "card at a hand", table.state.hand, due["card"]
            yield "card after a card", self._kind_of(table.ranks[-1]), due["card"]
            yield "card after a game", left_by, self._kind_of(due["card"])
            yield "card at a place in the hand", len(table.ranks), self._kind_of(due["card"])
        if "dealer" in due:
            yield "dealer at a hand", due["hand"], due["dealer"]
        if outcome:
            last_rank = due.get("card", table.ranks[-1])
            yield "outcome at a hand", outcome, table.state.hand
            yield "outcome after a game", left_by, outcome
            yield (
                "outcomes in a row",
                after.outcomes[-MOST_REPEATS:] == (outcome,) * MOST_REPEATS,
                outcome,
            )
            yield "outcome again", outcome, min(after.outcomes.count(outcome), MOST_REPEATS)
            yield "outcome with so many cards", outcome, len(table.ranks)
            yield "first card after a game", outcome, due["first card"]
            yield (
                "first card after a card",
                self._kind_of(last_rank),
                self._kind_of(due["first card"]),
            )
        if outcome or choice == "statistics":
            # Met when a game ends, so that a route heads for it, and again when it is shown.
            _, _, wins, losses, ties, total = after.state
            yield "counts", bool(outcome), *(min(count or 0, 2) for count in (wins, losses, ties))
            if len(after.outcomes) <= EARLY_GAMES:
                yield "early share", bool(outcome), wins, total
            yield "count", bool(outcome), "wins", wins
            yield "count", bool(outcome), "ties", ties
            yield "count of tens", bool(outcome), (total or 0) // 10

    def _kind_of(self, rank: int) -> str:
        """Programs treat all number cards alike, and each named card in its own way."""
        name = self._edition.names[rank]
        return "number" if name.isdecimal() else name


class _LongPlay(Model):
    """Plays on past MOST_DRAWS, so that each outcome is met at each hand."""

    def moves(self, table: Table) -> Mapping[str, float]:
        return {"1": 1, "2": 1, "3": 0, "4": 0}

    def key(self, table: Table) -> Hashable:
        return table.draws, table.state.hand

    def _combinations(self, table: Table, taken: Step, after: Table) -> Iterator[Hashable]:
        if taken.outcome:
            yield taken.outcome, table.state.hand
