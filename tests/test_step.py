"""The step function, against the handout's rules."""

import dataclasses
from decimal import ROUND_HALF_DOWN, ROUND_HALF_UP, Decimal

import pytest

from diagnosis_support import ACE, EDITION, JACK, KING, QUEEN
from rules.game import MENU, Dealt, State, choice_of, outcome_of, percentages, step

NOTHING = Dealt(None, None, None)


def third_game(hand):
    return State(number=3, hand=hand, wins=1, losses=1, ties=0, total=2)


def without_menu(facts):
    assert [facts[name] for name in MENU] == [True] * 5
    return {name: value for name, value in facts.items() if name not in MENU}


def test_the_start_opens_game_one_with_one_card():
    due, outcome, state = step(EDITION, State(), "start", Dealt(5, 17, QUEEN))
    assert without_menu(due) == {"opens": True, "banner": 1, "first card": QUEEN, "first hand": 10}
    assert (outcome, state) == (None, State(1, 10, 0, 0, 0, 0))


@pytest.mark.parametrize(
    ("rank", "worth"), [(ACE, 1), (2, 2), (9, 9), (10, 10), (JACK, 10), (QUEEN, 10), (KING, 10)]
)
def test_a_hit_adds_the_cards_worth_and_nothing_else(rank, worth):
    due, outcome, state = step(EDITION, third_game(10), "hit", Dealt(rank, 17, 5))
    assert without_menu(due) == {"card": rank, "hand": 10 + worth, "opens": False}
    assert (outcome, state) == (None, third_game(10 + worth))


@pytest.mark.parametrize(
    ("choice", "hand", "drawn", "outcome", "result", "counts"),
    [
        ("hit", 20, ACE, "blackjack", "blackjack", (2, 1, 0)),
        ("hit", 20, 2, "bust", "bust", (1, 2, 0)),
        ("hold", 2, 22, "dealer-bust", "win", (2, 1, 0)),
        ("hold", 17, 16, "higher-hand", "win", (2, 1, 0)),
        ("hold", 17, 18, "dealer-wins", "lose", (1, 2, 0)),
        ("hold", 20, 21, "dealer-wins", "lose", (1, 2, 0)),
        ("hold", 17, 17, "tie", "tie", (1, 1, 1)),
    ],
)
def test_an_ended_game_is_counted_once_and_the_next_starts_afresh(
    choice, hand, drawn, outcome, result, counts
):
    taken = step(EDITION, third_game(hand), choice, Dealt(drawn, drawn, 7))
    assert (taken.outcome, taken.due["result"]) == (outcome, result)
    assert [taken.due[name] for name in ("banner", "first card", "first hand")] == [4, 7, 7]
    assert taken.state == State(4, 7, *counts, 3)


def test_statistics_invalid_input_and_exit_change_nothing():
    before = third_game(12)
    shown, refused, left = (
        step(EDITION, before, choice, Dealt(5, 17, 5))
        for choice in ("statistics", "invalid", "exit")
    )
    counts = {"wins": 1, "losses": 1, "ties": 0, "total": 2, "percentage": "50.0"}
    assert without_menu(shown.due) == counts | {"opens": False}
    assert without_menu(refused.due) == {"invalid": True, "opens": False}
    assert left.due == {}
    assert shown.state == refused.state == left.state == before


def test_a_wrong_hand_that_is_given_decides_what_follows():
    taken = step(EDITION, third_game(10), "hit", Dealt(JACK, None, 4), {"hand": 21})
    assert (taken.due["hand"], taken.outcome, taken.state.wins) == (20, "blackjack", 2)


def test_a_wrong_number_or_count_that_is_given_is_counted_on_from():
    renumbered = step(EDITION, third_game(10), "hold", Dealt(None, 18, 4), {"banner": 9})
    assert (renumbered.due["banner"], renumbered.state.number) == (4, 9)
    miscounted = step(EDITION, third_game(10), "statistics", NOTHING, {"total": 4})
    assert (miscounted.due["total"], miscounted.due["percentage"]) == (2, "25.0")


def test_what_follows_from_an_unknown_value_is_unknown():
    taken = step(EDITION, third_game(20), "hit", NOTHING)
    assert (taken.due["hand"], taken.outcome, taken.state.hand) == (None, None, None)
    lost_count = third_game(20)._replace(wins=None)
    assert step(EDITION, lost_count, "hit", Dealt(ACE, None, 2)).state[2:] == (None, 1, 0, 3)
    assert step(EDITION, lost_count, "statistics", NOTHING).due["percentage"] is None


def test_the_outcomes_follow_this_terms_target():
    edition = dataclasses.replace(EDITION, target=25)
    assert [outcome_of(edition, hand) for hand in (21, 25, 26)] == [None, "blackjack", "bust"]
    assert [outcome_of(edition, 23, dealer) for dealer in (22, 23, 25, 26)] == [
        *("higher-hand", "tie", "dealer-wins", "dealer-bust")
    ]


def test_only_one_to_four_are_choices():
    assert [choice_of(typed) for typed in "1234"] == ["hit", "hold", "statistics", "exit"]
    assert {choice_of(typed) for typed in ("0", "5", "-1", "12", "1.0", "hit", "")} == {"invalid"}


def test_a_percentage_is_the_exact_share_rounded_either_way_at_a_half():
    assert percentages(5, 16) == ("31.3", "31.2")
    assert percentages(0, 0) == ("0.0", "0.0")
    for games in range(1, 81):
        for wins in range(games + 1):
            exact = Decimal(100 * wins) / games
            ways = (exact.quantize(Decimal("0.1"), way) for way in (ROUND_HALF_UP, ROUND_HALF_DOWN))
            assert percentages(wins, games) == tuple(map(str, ways))
