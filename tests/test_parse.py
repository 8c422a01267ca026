"""From a turn's text to its facts."""

import pytest

from diagnosis_support import (
    ACE,
    BUST,
    EDITION,
    INVALID,
    KING,
    MENU,
    QUEEN,
    TIE,
    VOCABULARY,
    card,
    game,
    hands,
    raw_turns,
    statistics,
    turns_of,
)
from rules.diagnosis.parse.messages import EXACT, GUESSED, Vocabulary, read_messages
from rules.diagnosis.parse.turns import read_screen, read_turns
from rules.diagnosis.parse.values import read_transcript
from twentyone.model import Place, Wording

MENU_FACTS = dict.fromkeys(("menu1", "menu2", "menu3", "menu4", "prompt"), True)
SECOND_GAME = {"banner": 2, "first card": ACE, "first hand": 1}


def screen_of(text, choice):
    return read_screen(text, choice, VOCABULARY)


def said(text, choice="hit", vocabulary=VOCABULARY):
    return [(m.kind, m.value, m.quality) for m in read_messages(text, choice, vocabulary)]


@pytest.mark.parametrize(
    ("choice", "text", "facts"),
    [
        ("start", game(2, "ACE", 1), SECOND_GAME),
        ("hit", card("QUEEN", 14), {"card": QUEEN, "hand": 14}),
        (
            "hit",
            card("KING", 25) + BUST + game(2, "ACE", 1),
            {"card": KING, "hand": 25, "result": "bust", **SECOND_GAME},
        ),
        (
            "hold",
            hands(18, 18) + TIE + game(2, "ACE", 1),
            {"dealer": 18, "hand": 18, "result": "tie", **SECOND_GAME},
        ),
        (
            "statistics",
            statistics(1, 2, 3, 6, "16.7"),
            {"wins": 1, "losses": 2, "ties": 3, "total": 6, "percentage": "16.7"},
        ),
        ("invalid", INVALID, {"invalid": True}),
    ],
)
def test_each_line_of_a_right_turn_states_one_fact(choice, text, facts):
    screen = screen_of(text + MENU, choice)
    assert (screen.facts, screen.extras) == (facts | MENU_FACTS, ())


@pytest.mark.parametrize("line", ["your HAND is: 12", "Your hand is:12", "  Your  hand\nis : 12 "])
def test_capitals_and_white_space_do_not_hide_a_message(line):
    assert said(line) == [("hand", "12", EXACT)]


def test_messages_that_share_a_line_are_told_apart():
    assert said("Your card is a 5!Your hand is: 12") == [
        ("card", "5", EXACT),
        ("hand", "12", EXACT),
    ]
    assert said("BLACKJACK! You win!") == [("blackjack", "", EXACT)]


@pytest.mark.parametrize(
    ("choice", "line", "kind", "value"),
    [
        ("hit", "Your hnad is: 12", "hand", "12"),
        ("hit", "Busted!", "bust", ""),
        ("hold", "The house has 19", "dealer", "19"),
        ("hold", "Congratulations, you won", "win", ""),
        ("hold", "The dealer won.", "lose", ""),
        ("hold", "Nobody wins this one", "tie", ""),
        ("hold", "Round 7", "banner", "7"),
        ("statistics", "Losses: 4", "losses", "4"),
        ("statistics", "Win rate: 33.3%", "percentage", "33.3"),
        ("invalid", "That is not an option", "invalid", ""),
        ("start", "2) Stand", "menu2", ""),
    ],
)
def test_a_students_own_words_are_understood_but_never_exact(choice, line, kind, value):
    assert said(line, choice) == [(kind, value, GUESSED)]


def test_an_accepted_wording_is_exact():
    vocabulary = Vocabulary(EDITION, (Wording("Dealer wins!", "The house wins!"),))
    assert said("The house wins!", "hold", vocabulary) == [("lose", "", EXACT)]


def test_a_face_cards_number_is_not_its_name():
    assert screen_of(card("13", 15), "hit").facts["card"] == "13"
    assert screen_of(card("king", 15), "hit").facts["card"] == KING


def test_a_line_that_is_not_due_states_no_fact():
    screen = screen_of(card(5, 12) + "Good luck\n" + INVALID + MENU, "hit")
    assert screen.facts == {"card": 5, "hand": 12, **MENU_FACTS}
    assert [message.text for message in screen.extras] == ["Good luck", INVALID.strip()]


def test_an_unreadable_line_where_the_result_belongs_is_the_result():
    screen = screen_of(hands(18, 12) + "Alas\n\n" + game(2, "ACE", 1) + MENU, "hold")
    assert (screen.slots["result"].text, screen.extras) == ("Alas", ())


def test_a_prompt_that_shows_after_its_read_belongs_to_the_turn_before():
    menu, prompt = MENU.split("\n\n")
    first, second = raw_turns(["1"], [game(1, 5, 5) + menu + "\n\n", prompt + "\n" + card(2, 7)])
    assert "prompt" in first.screen.facts and "prompt" not in second.screen.facts
    assert second.offset == len(first.screen.text)


def test_a_message_on_standard_error_still_counts_and_keeps_its_place():
    place = Place("a.py", 9)
    outputs = [(game(1, 5, 5) + MENU, ()), ("\n" + MENU, ((1, INVALID, (place,)),))]
    assert read_turns(("7",), outputs, VOCABULARY)[1].screen.slots["invalid"].stderr == place


def test_a_missing_line_is_placed_at_the_line_before_it():
    first, second = turns_of(game(1, 5, 5), ("2", hands(18, 5) + game(2, 3, 3)))
    output = first.screen.text + second.screen.text
    assert output[: second.at("result") + 1].endswith("Dealer's hand: 18\nYour hand is: 5")


def test_the_random_values_are_listed_in_the_order_of_their_draws():
    texts = [game(1, 5, 5), card("KING", 15), hands(15, 15) + TIE + game(2, "ACE", 1), INVALID]
    outputs = tuple((text + MENU, ()) for text in texts)
    values = read_transcript(("1", "2", "9"), outputs, VOCABULARY).values
    assert [(value.slot, value.named, value.added) for value in values] == [
        ((0, "first card"), 5, 5),
        ((1, "card"), KING, 10),
        ((2, "dealer"), 15, None),
        ((2, "first card"), ACE, 1),
    ]
