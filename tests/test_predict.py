"""What each turn should have shown after what came before, and how the turn differs from it."""

from diagnosis_support import (
    BLACKJACK,
    EDITION,
    KING,
    LOSE,
    WIN,
    card,
    game,
    hands,
    statistics,
    turns_of,
)
from rules.diagnosis.compare import Difference, compare
from rules.diagnosis.draws.drawn import Drawn
from rules.diagnosis.predict import Predictor


def predictions(*turns, drawn=None, meanings=None):
    predictor = Predictor(EDITION, Drawn(drawn or {}), meanings or {})
    return [predictor.predict(turn, False, False) for turn in turns_of(*turns)]


def differences(*turns, **known):
    """By turn, for those that have any."""
    found = (compare(each.due, each.shown) for each in predictions(*turns, **known))
    return {number: each for number, each in enumerate(found) if each}


def wrong(due, shown):
    return Difference("wrong", due, shown)


def test_compare_names_each_missing_extra_and_wrong_fact():
    due = {"card": 5, "hand": 21, "result": "blackjack"}
    assert compare(due, dict(reversed(due.items()))) == {}
    assert compare(due, {"card": 5, "hand": 22, "banner": 2}) == {
        "hand": wrong(21, 22),
        "result": Difference("missing", due="blackjack"),
        "banner": Difference("extra", shown=2),
    }


def test_compare_names_the_facts_even_if_none_is_shared():
    assert compare({"card": 5, "hand": 9}, {"invalid": True}).keys() == {"card", "hand", "invalid"}


def test_an_unknown_value_agrees_with_any_number_but_excuses_no_line():
    assert compare({"hand": None}, {"hand": 30}) == compare({"hand": 30}, {"hand": None}) == {}
    assert compare({"hand": None}, {}) == {"hand": Difference("missing")}
    assert compare({"card": None}, {"card": "13"}) == {"card": wrong(None, "13")}
    assert compare({"card": KING}, {"card": "13"}) == {"card": wrong(KING, "13")}


def test_right_play_differs_nowhere():
    assert not differences(
        game(1, 9, 9),
        ("1", card("KING", 19)),
        ("2", hands(18, 19) + WIN + game(2, 4, 4)),
        ("2", hands(16, 4) + LOSE + game(3, "ACE", 1)),
        ("3", statistics(1, 1, 0, 2, "50.0")),
    )


def test_a_wrong_hand_differs_once_and_the_result_follows_it():
    assert differences(
        game(1, 5, 5),
        ("1", card("KING", 18)),
        ("1", card(3, 21) + BLACKJACK + game(2, 4, 4)),
        ("3", statistics(1, 0, 0, 1, "100.0")),
    ) == {1: {"hand": wrong(15, 18)}}


def test_a_result_may_follow_the_true_hand_when_the_one_shown_is_wrong():
    assert differences(
        game(1, 5, 5), ("1", card("KING", 18)), ("2", hands(17, 18) + LOSE + game(2, 4, 4))
    ) == {1: {"hand": wrong(15, 18)}}


def test_a_skipped_game_number_differs_once():
    assert differences(
        game(1, 5, 5),
        ("2", hands(17, 5) + LOSE + game(3, 4, 4)),
        ("2", hands(17, 4) + LOSE + game(4, 4, 4)),
    ) == {1: {"banner": wrong(2, 3)}}


def test_the_counts_are_not_judged_after_a_wrong_result_until_they_are_shown_again():
    assert differences(
        game(1, 5, 5),
        ("2", hands(17, 5) + WIN + game(2, 4, 4)),
        ("3", statistics(1, 0, 0, 1, "100.0")),
        ("2", hands(17, 4) + LOSE + game(3, 4, 4)),
        ("3", statistics(1, 0, 0, 2, "50.0")),
    ) == {1: {"result": wrong("lose", "win")}, 4: {"losses": wrong(1, 0)}}


def test_the_draw_says_which_card_was_dealt_whatever_it_is_called():
    turns = game(1, 5, 5), ("1", card("QUEEN", 15))
    assert differences(*turns) == {}
    assert differences(*turns, drawn={(1, "card"): KING}) == {1: {"card": wrong(KING, 12)}}


def test_an_unreadable_result_means_what_it_usually_does_in_this_program():
    turns = game(1, 5, 5), ("2", hands(17, 5) + "Hooray\n\n" + game(2, 4, 4))
    assert differences(*turns) == {}
    assert differences(*turns, meanings={"Hooray": "win"}) == {1: {"result": wrong("lose", "win")}}


def test_an_input_that_gets_no_answer_or_starts_a_game_is_marked():
    turns = game(1, 5, 5), ("3", ""), ("9", game(2, 4, 4))
    assert [(each.answered, each.disturbed) for each in predictions(*turns)] == [
        (True, False),
        (False, False),
        (False, True),
    ]


def test_the_statistics_come_with_what_happened_since_the_last_ones():
    *_, first, _, second = predictions(
        game(1, 5, 5),
        ("2", hands(22, 5) + WIN + game(2, 4, 4)),
        ("3", statistics(1, 0, 0, 1, "100.0")),
        ("1", card(2, 6)),
        ("3", statistics(1, 0, 0, 1, "100.0")),
    )
    assert first.events == {"start": 1, "dealer-bust": 1}
    assert second.events == {"ask": 1, "hit": 1}
