"""Names for what can happen in a turn, and the rule that each tests."""

import functools
from collections.abc import Sequence

from .edition import Edition
from .game import COUNTED_AS, RESULT_OF, Choice, Facts, outcome_of

INVALID_INPUTS = ("0", "5", "-1", "99")
PLAYED = ("random-order", "wording", "spacing")  # Any card or hold that shows is evidence on these.
_NOUNS = {"hit": "a hit", "hold": "a hold", "invalid": "invalid input", "start": "the start"}
_ROUNDING = ("that rounds up", "that rounds down", "with wins and ties")
_SEQUENCES: list[tuple[Choice, tuple[Choice, ...], str]] = [
    ("statistics", ("statistics", "hit", "hold", "exit"), "statistics"),
    ("invalid", ("invalid", "hit", "hold", "statistics", "exit"), "invalid-input"),
    ("start", ("exit",), "exit"),
    ("hit", ("exit",), "exit"),
    ("hold", ("exit",), "exit"),
]


@functools.cache
def phrases(edition: Edition) -> dict[str, str]:
    """Each outcome, as it stands after the word "after"."""
    is_named = "blackjack" in edition.texts["blackjack"].lower()
    return {
        "blackjack": "a blackjack" if is_named else f"a hit to exactly {edition.target}",
        "bust": "a bust",
        "dealer-bust": f"the dealer goes over {edition.target}",
        "higher-hand": "a win with the higher hand",
        "dealer-wins": "a loss to the dealer's hand",
        "tie": "a tie",
    }


def _card(edition: Edition, rank: int, first: bool) -> str:
    return f"{edition.names[rank]} {'as a first card' if first else 'on a hit'}"


def _invalid(typed: str) -> str:
    if typed in INVALID_INPUTS[:2]:
        return f"the invalid input {typed}"
    return "a negative input" if typed.startswith("-") else "a large input"


@functools.cache
def sequence(before: Choice, choice: Choice) -> str:
    return f"{_NOUNS.get(choice, choice)} straight after {_NOUNS.get(before, before)}"


def of_facts(edition: Edition, choice: Choice, typed: str, facts: Facts) -> list[str]:
    """The situations of a turn in which these facts hold. The statistics have their own."""
    met = [
        _card(edition, facts[name], name == "first card")
        for name in ("card", "first card")
        if facts.get(name)
    ]
    hand, dealer, target = facts.get("hand"), facts.get("dealer"), edition.target
    if choice == "hit" and hand is not None:
        met += filter(None, [outcome_of(edition, hand)])
        met += [f"a hit to {hand}"] * (abs(hand - target) == 1)
    elif choice == "hold" and hand is not None and dealer is not None:
        met += [str(outcome_of(edition, hand, dealer)), f"a dealer's hand of {dealer}"]
        if dealer <= target and abs(hand - dealer) == 1:
            met.append("a win by one" if hand > dealer else "a loss by one")
        met += [f"a hold on {hand}"] * (hand == target - 1)
    elif choice == "invalid":
        met.append(_invalid(typed))
    return met + ["a new game"] * ("banner" in facts and choice != "start")


def of_statistics(edition: Edition, outcomes: Sequence[str], is_news: bool) -> list[str]:
    """`is_news` says that a game has ended since the statistics were last shown."""
    counted = [COUNTED_AS[RESULT_OF[outcome]] for outcome in outcomes]
    wins, games = counted.count("wins"), len(counted)
    met = [f"statistics after {phrases(edition)[outcomes[-1]]}"] if is_news else []
    if wins and "ties" in counted:
        met.append("a percentage with wins and ties")
    if remainder := (1000 * wins % games if games else 0):
        met.append(f"a percentage that rounds {'up' if 2 * remainder >= games else 'down'}")
    elif games and wins in (0, games):
        met.append(f"a percentage of {100 * wins // games}")
    return met


def all_situations(edition: Edition) -> dict[str, str]:
    """What good cases reach, each with the rule that it tests."""
    target = edition.target
    return {
        **{_card(edition, r, first): "cards" for first in (True, False) for r in edition.names},
        **{outcome: outcome for outcome in RESULT_OF},
        **{
            f"a dealer's hand of {hand}": "dealer-bust" if hand > target else "dealer-wins"
            for hand in edition.dealer_hands
        },
        f"a hit to {target - 1}": "blackjack",
        f"a hit to {target + 1}": "bust",
        f"a hold on {target - 1}": "higher-hand",
        "a win by one": "higher-hand",
        "a loss by one": "dealer-wins",
        **{f"statistics after {phrase}": "statistics" for phrase in phrases(edition).values()},
        **{f"a percentage {form}": "percentage" for form in (*_ROUNDING, "of 0", "of 100")},
        **{_invalid(typed): "invalid-input" for typed in INVALID_INPUTS},
        **{
            sequence(before, choice): "exit" if choice == "exit" else rule
            for before, choices, rule in _SEQUENCES
            for choice in choices
        },
    }


def essential_situations(edition: Edition) -> frozenset[str]:
    """Those that random play soon meets, and that sit at a boundary or have a branch each."""
    target = edition.target
    boundaries = (edition.dealer_low, target, target + 1, edition.dealer_high)
    return frozenset(all_situations(edition)).difference(
        [f"a hold on {target - 1}", "a percentage of 0", "a percentage of 100"],
        (f"a dealer's hand of {hand}" for hand in edition.dealer_hands if hand not in boundaries),
        (sequence(before, choice) for before, choices, _ in _SEQUENCES for choice in choices),
    )


def rules_tested_by(situation: str) -> tuple[str, ...]:
    if situation.startswith("statistics after"):
        return ("statistics", "percentage")
    return {
        "start": ("menu",),
        "a new game": ("game-number",),
        "hit": ("cards", *PLAYED),
        "hold": PLAYED,
        "invalid": ("invalid-input",),
        "exit": ("exit",),
    }.get(situation, (situation,) if situation in RESULT_OF else ())
