"""From differences to named faults, each under the rule of the rubric that it breaks."""

import pytest

from diagnosis_support import (
    BLACKJACK,
    BUST,
    EDITION,
    INVALID,
    KING,
    LOSE,
    MENU,
    SETTING,
    TIE,
    WIN,
    card,
    game,
    hands,
    raw_turns,
    statistics,
    turns_of,
)
from rules.diagnosis.draws.drawn import Drawn
from rules.diagnosis.explain.counts import Counting
from rules.diagnosis.explain.percentage import Percentages, PercentageShown
from rules.diagnosis.follow import follow

START, NEXT = game(1, 9, 9), game(2, 4, 4)
TO_18 = ("1", card(9, 18))


def followed(turns, ending="waiting", drawn=None, setting=SETTING):
    return follow(turns, ending, Drawn(drawn or {}), {}, EDITION, setting)


def named(faults):
    return [(fault.code, fault.rule) for fault in faults]


def on_18(typed, text, **known):
    """The faults of one answer, in a game that has come to a hand of 18."""
    return followed(turns_of(START, TO_18, (typed, text)), **known).faults


def test_right_play_has_no_fault_and_is_evidence_only_for_what_it_showed():
    play = followed(turns_of(START, TO_18, ("2", hands(18, 18) + TIE + NEXT), ("0", INVALID)))
    assert (play.faults, play.text_faults) == ([], [])
    assert frozenset().union(*play.evidence) == {
        *("menu", "cards", "tie", "game-number", "invalid-input"),
        *("random-order", "wording", "spacing"),
    }


@pytest.mark.parametrize(
    ("typed", "text", "code", "rule"),
    [
        ("1", card(2, 19), "card-value-wrong", "cards"),
        ("1", card(2, 2), "hand-not-added", "cards"),
        ("1", "Your card is a 2!\n\n", "hand-not-shown", "cards"),
        ("1", "Your hand is: 20\n\n", "card-not-shown", "cards"),
        ("1", "Your hand is: 20\nYour card is a 2!\n\n", "lines-out-of-order", "cards"),
        ("1", card(3, 21), "result-missing", "blackjack"),
        ("1", card(3, 21) + WIN + NEXT, "result-wrong", "blackjack"),
        ("1", card(2, 20) + BLACKJACK + NEXT, "result-too-early", "blackjack"),
        ("1", card(2, 20) + BUST + NEXT, "result-too-early", "bust"),
        ("1", card(4, 22) + BUST, "game-not-ended", "bust"),
        ("1", card(2, 20) + NEXT, "game-ends-early", "bust"),
        ("1", card(2, 20) + "START GAME #1\n\n", "banner-repeated", "game-number"),
        ("2", hands(22, 18) + LOSE + NEXT, "result-wrong", "dealer-bust"),
        ("2", hands(17, 18) + NEXT, "result-missing", "higher-hand"),
        ("2", hands(21, 18) + WIN + NEXT, "result-wrong", "dealer-wins"),
        ("2", hands(18, 18) + TIE + LOSE + NEXT, "two-results", "tie"),
        ("2", hands(19, 9) + LOSE + NEXT, "hands-shown-wrong", "dealer-wins"),
        ("2", "Dealer's hand: 19\n\n" + LOSE + NEXT, "hands-not-shown", "dealer-wins"),
        ("2", hands(19, 18) + LOSE + game(1, 4, 4), "game-number-wrong", "game-number"),
        ("2", hands(19, 18) + LOSE + card(4, 4), "banner-missing", "game-number"),
        ("2", hands(19, 18) + LOSE + game(2, 2, 20), "hand-not-reset", "cards"),
        ("7", "", "no-response", "invalid-input"),
        ("7", INVALID + NEXT, "invalid-input-changes-game", "invalid-input"),
    ],
)
def test_one_slip_in_a_turn_is_one_fault(typed, text, code, rule):
    assert named(on_18(typed, text)) == [(code, rule)]


def test_a_fault_gives_the_numbers_and_points_at_the_line_that_shows_it():
    turns = turns_of(START, TO_18, ("2", hands(21, 18) + WIN + NEXT))
    (fault,) = followed(turns).faults
    assert fault.message == (
        "With a hand of 18 against the dealer's 21 the dealer wins, "
        'but the program prints "You win!".'
    )
    output = "".join(turn.screen.text for turn in turns)
    assert fault.turn == 2 and output[: fault.offset + 1].endswith("You win!")


def test_face_cards_that_add_their_rank_are_one_cause():
    def cause(name, hand):
        return followed(turns_of(game(1, name, hand))).faults[0].cause

    assert cause("QUEEN", 12) == cause("KING", 13) != cause("ACE", 11)


def test_a_card_called_by_its_number_is_misnamed():
    play = followed(turns_of(game(1, 13, 10)), drawn={(0, "first card"): KING})
    assert named(play.faults) == [("card-name-wrong", "cards")]


@pytest.mark.parametrize(
    ("typed", "text", "ending", "faults"),
    [
        ("4", "", "exit", []),
        ("4", "\n" + MENU, "waiting", [("exit-does-not-end", "exit")]),
        ("7", "\n" + INVALID, "exit", [("ends-early", "invalid-input")]),
        ("7", "\n" + INVALID + "Choose an option: ", "waiting", [("menu-missing", "menu")]),
        ("1", "", "waiting", [("extra-read", "menu")]),
        ("1", "\nYour card is a 2!\n", "crash", []),  # The crash explains what is missing.
    ],
)
def test_how_a_turn_ends(typed, text, ending, faults):
    assert named(followed(raw_turns([typed], [START + MENU, text]), ending).faults) == faults


def test_statistics_before_any_game_are_not_judged():
    play = followed(raw_turns(["3"], [START + MENU, "\nNo games yet.\n\n" + MENU]))
    assert (play.faults, play.evidence[1], play.ends_excused) == ([], frozenset(), True)


@pytest.mark.parametrize(
    ("right", "printed", "code", "rule"),
    [
        ("Dealer wins!", "The dealer won!", "wrong-words", "wording"),
        ("START GAME #2", "Start Game #2", "wrong-case", "wording"),
        ("Dealer wins!", "Dealer wins.", "wrong-punctuation", "wording"),
        ("hand: 19", "hand:  19", "wrong-spaces", "spacing"),
        ("wins!\n\n", "wins!\n", "blank-line-missing", "spacing"),
        ("hand: 19\n", "hand: 19\n\n", "blank-line-extra", "spacing"),
        ("hand: 19\n", "hand: 19 \n", "stray-space", "spacing"),
    ],
)
def test_a_slip_of_text_is_no_fault_of_logic(right, printed, code, rule):
    turns = turns_of(START, ("2", (hands(19, 9) + LOSE + NEXT).replace(right, printed)))
    play = followed(turns)
    assert (play.faults, named(play.text_faults)) == ([], [(code, rule)])
    lenient = followed(turns, setting=SETTING._replace(exact_spacing=False))
    assert named(lenient.text_faults) == [(code, rule)] * (rule == "wording")


def count_faults(*shown):
    """For the counts shown after a loss, again at once, after a win and after a tie."""
    asked = [("3", statistics(*counts, "0.0")) for counts in shown]
    turns = turns_of(
        START,
        ("2", hands(19, 9) + LOSE + game(2, 4, 4)),
        *asked[:2],
        ("2", hands(22, 4) + WIN + game(3, 9, 9)),
        asked[2],
        TO_18,
        ("2", hands(18, 18) + TIE + game(4, 9, 9)),
        asked[3],
    )
    other = turns_of(START, ("2", hands(19, 9) + LOSE + NEXT), asked[0])
    showings = [*followed(turns).counts, *followed(other).counts]
    counting = Counting(showings, EDITION)
    return [fault for showing in showings for fault in counting.faults(showing)]


def test_a_count_is_blamed_on_the_event_that_puts_it_out():
    assert count_faults((0, 1, 0, 1), (0, 1, 0, 1), (1, 1, 0, 2), (1, 1, 1, 3)) == []
    (forgotten,) = count_faults((0, 1, 0, 1), (0, 1, 0, 1), (0, 1, 0, 2), (0, 1, 1, 3))
    assert (forgotten.code, forgotten.rule) == ("count-wrong", "statistics")
    assert "Player wins does not go up after the dealer goes over 21" in forgotten.message
    by_asking = count_faults((0, 1, 0, 1), (0, 1, 0, 2), (1, 1, 0, 4), (1, 1, 1, 6))
    assert set(named(by_asking)) == {("statistics-change-game", "statistics")}


@pytest.mark.parametrize(
    ("two_of_three", "one_of_seven", "code"),
    [
        ("66.7", "14.3", None),
        ("66.67", "14.29", "percentage-two-decimals"),
        ("66.66666666666666", "14.285714285714285", "percentage-not-rounded"),
        ("66,7", "14,3", "percentage-format"),
        ("66.0", "14.0", "percentage-integer-division"),
        ("0.0", "0.0", "percentage-integer-division"),
        ("67.0", "14.0", "percentage-whole-number"),
        ("66.6", "14.2", "percentage-truncated"),
        ("0.7", "0.1", "percentage-is-fraction"),
        ("33.3", "85.7", "percentage-wrong"),
    ],
)
def test_a_percentage_is_named_by_the_form_that_fits_every_showing(
    two_of_three, one_of_seven, code
):
    _, turn = turns_of(START, ("3", statistics(2, 1, 0, 3, two_of_three)))
    showings = [
        PercentageShown(turn, two_of_three, ((2, 3),)),
        PercentageShown(turn, one_of_seven, ((1, 7),)),
    ]
    faults = [fault for shown in showings for fault in Percentages(showings).faults(shown)]
    assert named(faults) == [(code, "percentage")] * (2 if code else 0)
