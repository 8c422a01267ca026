"""Turns typed out from the handout, for testing the diagnosis without running a program."""

from rules.diagnosis.parse.messages import vocabulary_for
from rules.diagnosis.parse.turns import read_turns
from rules.edition import load_edition
from support import ROOT
from twentyone.judging import Setting

EDITION = load_edition(ROOT / "reference")
VOCABULARY = vocabulary_for(EDITION, ())
SETTING = Setting("python", (), True, lambda name, draws: None, ROOT / "reference")
ACE, JACK, QUEEN, KING = 1, 11, 12, 13

MENU = "1. Get another card\n2. Hold hand\n3. Print statistics\n4. Exit\n\nChoose an option: "
WIN, LOSE, TIE = "You win!\n\n", "Dealer wins!\n\n", "It's a tie! No one wins!\n\n"
BLACKJACK, BUST = "BLACKJACK! You win!\n\n", "You exceeded 21! You lose.\n\n"
INVALID = "Invalid input! Please enter an integer value between 1 and 4.\n\n"


def card(name, hand):
    return f"Your card is a {name}!\nYour hand is: {hand}\n\n"


def game(number, name, hand):
    return f"START GAME #{number}\n\n" + card(name, hand)


def hands(dealer, hand):
    return f"Dealer's hand: {dealer}\nYour hand is: {hand}\n\n"


def statistics(wins, losses, ties, total, percentage):
    return (
        f"Number of Player wins: {wins}\nNumber of Dealer wins: {losses}\n"
        f"Number of tie games: {ties}\nTotal # of games played is: {total}\n"
        f"Percentage of Player wins: {percentage}%\n\n"
    )


def turns_of(opening, *answers):
    """Each answer is an input and what is printed after it. The menu follows, as it should."""
    outputs = [opening + MENU, *(f"\n{text}{MENU}" for _, text in answers)]
    return raw_turns([typed for typed, _ in answers], outputs)


def raw_turns(inputs, outputs):
    return read_turns(tuple(inputs), [(text, ()) for text in outputs], VOCABULARY)
