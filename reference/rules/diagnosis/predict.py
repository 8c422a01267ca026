"""Follows a run with the step function, and says what each turn should have shown.

After each turn it adopts what the program showed, so that a mistake is charged where it happens and
not again for what follows. What a mistake leaves uncertain is forgotten until it is shown again.
"""

from collections import Counter
from collections.abc import Mapping, Sequence
from typing import Any, NamedTuple

from .. import situations
from ..edition import Edition
from ..game import COUNTS, OPENING, RESULT_OF, Dealt, Facts, State, Step, outcome_of, plus, step
from .draws.drawn import Drawn
from .parse.announcements import Announcement, read_announcement
from .parse.turns import ANSWERS, Turn

CARD_AND_HAND = {"card": "hand", "first card": "first hand"}


class Prediction(NamedTuple):
    due: Facts
    shown: Facts  # the turn's, less those that cannot be judged
    before: State
    outcome: str | None = None
    answered: bool = True  # whether the program responded to the input at all
    disturbed: bool = False  # it dealt a card or began a game after an input that does neither
    announcement: Announcement | None = None
    hands: tuple[int, ...] = ()  # those that decide the outcome, if they are known
    card_sum: int | None = None  # what the hand would be by its cards' names, if that is known
    events: Counter[str] | None = None  # with the statistics: what happened since the last ones
    situations: Sequence[str] = ()
    opens: bool = False  # whether the program began a game


class Position(NamedTuple):
    """All of the past that matters to a turn, unless it shows the statistics."""

    number: int | None
    hand: int | None
    card_sum: int | None
    has_asked: bool


class Predictor:
    def __init__(self, edition: Edition, drawn: Drawn, meanings: Mapping[str, str]) -> None:
        """`meanings` has the result that each line we cannot read stands for in this program."""
        self.state = State()
        self.games = 0  # that the program has ended, rightly or not
        self.outcomes: list[str] = []
        self.has_asked = False  # for the statistics, since the game's number was shown
        self._edition, self._drawn, self._meanings = edition, drawn, meanings
        self._card_sum: int | None = None
        self._events = Counter(["start"])

    @property
    def position(self) -> Position:
        return Position(self.state.number, self.state.hand, self._card_sum, self.has_asked)

    def start_from(self, position: Position) -> None:
        """With nothing counted yet."""
        number, hand, self._card_sum, self.has_asked = position
        self.state, self._events = State(number, hand), Counter()

    def catch_up(self, other: "Predictor") -> None:
        """With one that started from this one's position, adding what it has counted since."""
        counts = map(plus, self.state[2:], other.state[2:])
        self.state = State(other.state.number, other.state.hand, *counts)
        self._card_sum, self.has_asked = other._card_sum, other.has_asked
        self.games += other.games
        self.outcomes += other.outcomes
        for event, times in other._events.items():
            self._events[event] += times

    def doubt_counts(self) -> None:
        """After a wrong result nobody knows what was counted, nor which game comes next."""
        self.state = State(None, self.state.hand, None, None, None, None)

    def _adopt_hand(self, hand: int | None) -> None:
        self.state, self._card_sum = self.state._replace(hand=hand), None

    def predict(self, turn: Turn, broken_off: bool, cut_short: bool) -> Prediction:
        """`broken_off` is for a crash or a limit, and `cut_short` for any end before the menu."""
        screen, choice = turn.screen, turn.choice
        if choice == "exit":
            return Prediction({}, {}, self.state)
        has_card = (turn.number, "card") in self._drawn.values
        acts_silently = has_card or (choice == "hold" and screen.has(OPENING))
        if choice == "start" or screen.has(ANSWERS[choice]) or (acts_silently and not broken_off):
            prediction = self._answer(turn, cut_short)
        else:
            prediction = self._no_answer(turn)
        if prediction.disturbed:
            self._adopt_hand(screen.facts.get("first hand"))
            self.doubt_counts()
        if screen.overrun:
            self._adopt_hand(None)
            self.doubt_counts()
        return prediction

    def _no_answer(self, turn: Turn) -> Prediction:
        before, screen = self.state, turn.screen
        dealers = self._drawn.dealers.get(turn.number)
        outcome = None
        if turn.choice == "hold" and before.hand and dealers:
            outcome = outcome_of(self._edition, before.hand, dealers[0])
        if screen.beside_menu or turn.choice != "invalid":
            self._adopt_hand(None)
            self.doubt_counts()
        return Prediction({}, {}, before, outcome, False, screen.has(OPENING))

    def _answer(self, turn: Turn, cut_short: bool) -> Prediction:
        screen, choice, before = turn.screen, turn.choice, self.state
        disturbed = choice in ("statistics", "invalid") and screen.has(OPENING[1:])
        shown = dict(screen.facts)
        dealt = Dealt(
            self._rank(turn, "card"),
            self._drawn.values.get((turn.number, "dealer")),
            self._rank(turn, "first card"),
        )
        given = self._given(turn, dealt, disturbed)
        taken = step(self._edition, before, choice, dealt, given)
        facts = {**taken.due, **given}
        if choice == "hit" and self._card_sum is not None:
            worth = self._edition.worths.get(dealt.card or 0)
            self._card_sum = worth and self._card_sum + worth
        if choice == "hit" and screen.has_extra("card"):
            self._card_sum = None
        hands = tuple(facts[name] for name in ("hand", "dealer") if name in facts)
        hands = () if None in hands or choice not in ("hit", "hold") else hands

        announcement, is_sound = None, True
        if hands:
            outcomes = [taken.outcome, *self._other_outcomes(turn, dealt, hands)]
            announcement = read_announcement(screen, outcomes, self._meanings, cut_short)
            if announcement.outcome != taken.outcome:
                given["outcome"] = announcement.outcome
                taken = step(self._edition, before, choice, dealt, given)
            is_sound = announcement.is_sound
            shown |= {"result": announcement.result} if "result" in screen.slots else {}
        elif choice in ("hit", "hold"):
            is_sound = not screen.has(("result", *OPENING))
        played_dealer = choice == "hit" and screen.has_extra("dealer")

        due = dict(taken.due)
        shown["opens"] = given["opens"]
        unjudged = self._unjudged(turn, bool(hands))
        unjudged += ["banner"] * (not is_sound or played_dealer) * ("banner" in shown)
        for name in unjudged:
            due.pop(name, None)
            shown.pop(name, None)
        met = situations.of_facts(self._edition, choice, turn.typed, facts)
        prediction = Prediction(
            due, shown, before, taken.outcome, True, disturbed, announcement, hands, self._card_sum
        )
        if choice == "statistics":
            is_news = not self._events.keys().isdisjoint(RESULT_OF)
            met += situations.of_statistics(self._edition, self.outcomes, is_news)
            prediction = prediction._replace(events=self._events if self.games else None)
        self._remember(turn, taken, dealt, given, is_sound and not played_dealer)
        return prediction._replace(situations=met, opens=given["opens"])

    def _rank(self, turn: Turn, name: str) -> int | None:
        """The card that was dealt: by the draw behind it, else by what it was called."""
        if (turn.number, name) in self._drawn.unreliable:
            return None
        if rank := self._drawn.values.get((turn.number, name)):
            return rank
        named, card = turn.screen.facts.get(name), turn.screen.slots.get(name)
        if isinstance(named, int):
            return named
        return card.number if card and card.number in self._edition.names else None

    def _given(self, turn: Turn, dealt: Dealt, disturbed: bool) -> dict[str, Any]:
        """What the program showed, as far as the rest of the turn should follow from it."""
        screen, choice = turn.screen, turn.choice
        facts = screen.facts
        given = {name: facts[name] for name in ("hand", "first hand") if name in facts}
        given["banner"] = facts.get("banner")
        if choice == "statistics" and self.games:
            given |= {name: facts.get(name) for name in COUNTS}
        if choice == "hold":
            if self.state.hand is not None:
                given.pop("hand", None)
            # A dealer's hand equal to the player's may be the player's, shown by mistake.
            hand = given.get("hand", self.state.hand)
            if "dealer" in facts and not (dealt.dealer and facts["dealer"] == hand):
                given["dealer"] = facts["dealer"]
        is_due = choice in ("start", "hold") or "result" in screen.slots
        opens = choice == "start" or screen.has(OPENING if is_due else OPENING[1:])
        given["opens"] = opens and not disturbed
        if not given["opens"]:
            given = {name: value for name, value in given.items() if name not in OPENING}
        if screen.has_extra("card"):  # The card too many is the mistake, not the total after it.
            names = ["hand"] * (choice == "hit") + ["first hand"] * given["opens"]
            given |= dict.fromkeys(names, screen.last_hand)
        if choice == "hit" and screen.has_extra("dealer"):  # It went on to play the dealer.
            hand = given.get("hand")
            given["hand"] = hand if hand is not None and hand >= self._edition.target else None
        return given

    def _other_outcomes(self, turn: Turn, dealt: Dealt, hands: Sequence[int]) -> list[str | None]:
        """Those that follow from a mistake which is charged elsewhere, such as a wrong total."""
        totals = [hands[0], self._card_sum or hands[0]]
        if turn.choice == "hit":
            return [outcome_of(self._edition, total) for total in totals]
        totals.append(turn.screen.facts.get("hand") or hands[0])
        dealers = [
            hands[1],
            dealt.dealer or hands[1],
            *self._drawn.dealers.get(turn.number, ())[1:],
        ]
        return [outcome_of(self._edition, total, dealer) for dealer in dealers for total in totals]

    def _unjudged(self, turn: Turn, is_decided: bool) -> list[str]:
        names = ["percentage"] * ("percentage" in turn.screen.slots)  # It has a judge of its own.
        for card, hand in CARD_AND_HAND.items():
            is_dealt = card == "first card" or turn.choice == "hit"
            if is_dealt and (
                (turn.number, card) in self._drawn.unreliable or turn.screen.has_extra("card")
            ):
                names += [card, hand]
        return names if is_decided else [*names, "result", "opens"]

    def _remember(
        self, turn: Turn, taken: Step, dealt: Dealt, given: Facts, is_sound: bool
    ) -> None:
        screen, choice, outcome = turn.screen, turn.choice, taken.outcome
        is_misnumbered = given["opens"] and None not in (taken.due["banner"], given["banner"])
        is_misnumbered = is_misnumbered and taken.due["banner"] != given["banner"]
        self.state = taken.state
        if choice in ("hit", "hold") and (outcome or not is_sound):
            self.games += screen.has(("result", *OPENING))
        if outcome:
            self.outcomes.append(outcome)
        if choice == "statistics":
            self._events = Counter() if self.games else self._events
            self.has_asked = True
        if event := outcome or {"hit": "hit", "invalid": "invalid", "statistics": "ask"}.get(
            choice
        ):
            self._events[event] += 1
        if not is_sound:
            self.doubt_counts()
        if given["opens"]:
            self.state = self.state._replace(number=given["banner"])
            worth = self._edition.worths.get(dealt.first_card or 0)
            self._card_sum = None if screen.has_extra("card") else worth
            self.has_asked = False
        elif "banner" in screen.slots:
            self.state = self.state._replace(number=None)
        if not given["opens"] and outcome and "result" in screen.slots:
            self._adopt_hand(None)  # The game that should have ended may go on with any hand.
        if is_misnumbered:  # The total is often worked out from the game's number.
            self.state = self.state._replace(total=None)
