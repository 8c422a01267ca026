"""COP3502 Blackjack. Whatever this program prints is what a submission must print."""

import contextlib
from decimal import Decimal

from p1_random import P1Random

# Written from game.yaml (89b71341_f4dbdf21). Make changes there, not here.
TARGET = 21
DEALER_LOW = 16
DEALER_HIGH = 26
CARD_NAMES = ["ACE", "2", "3", "4", "5", "6", "7", "8", "9", "10", "JACK", "QUEEN", "KING"]
CARD_WORTHS = [1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 10, 10, 10]
TEXT = {
    "banner": "START GAME #{}",
    "card": "Your card is a {}!",
    "hand": "Your hand is: {}",
    "menu1": "1. Get another card",
    "menu2": "2. Hold hand",
    "menu3": "3. Print statistics",
    "menu4": "4. Exit",
    "prompt": "Choose an option:",
    "dealer": "Dealer's hand: {}",
    "blackjack": "BLACKJACK! You win!",
    "bust": "You exceeded 21! You lose.",
    "win": "You win!",
    "lose": "Dealer wins!",
    "tie": "It's a tie! No one wins!",
    "wins": "Number of Player wins: {}",
    "losses": "Number of Dealer wins: {}",
    "ties": "Number of tie games: {}",
    "total": "Total # of games played is: {}",
    "percentage": "Percentage of Player wins: {}%",
    "invalid": "Invalid input! Please enter an integer value between 1 and 4.",
}
# End of what is written from game.yaml.

ROUNDING = "ROUND_HALF_UP"


def say(name: str, value: object = "", end: str = "\n") -> None:
    print(TEXT[name].format(value), end=end)


def deal(rng: P1Random, hand: int) -> int:
    """Deal one card and return the new hand."""
    card = rng.next_int(len(CARD_NAMES))
    hand += CARD_WORTHS[card]
    say("card", CARD_NAMES[card])
    say("hand", hand, end="\n\n")
    return hand


def hold(rng: P1Random, hand: int) -> str:
    """Play the dealer's hand and return who won."""
    dealer = rng.next_int(DEALER_HIGH - DEALER_LOW + 1) + DEALER_LOW
    say("dealer", dealer)
    say("hand", hand, end="\n\n")
    if dealer > TARGET or hand > dealer:
        say("win", end="\n\n")
        return "player"
    if hand < dealer:
        say("lose", end="\n\n")
        return "dealer"
    say("tie", end="\n\n")
    return "nobody"


def print_statistics(winners: list[str]) -> None:
    wins = winners.count("player")
    percentage = Decimal(100 * wins) / max(len(winners), 1)
    say("wins", wins)
    say("losses", winners.count("dealer"))
    say("ties", winners.count("nobody"))
    say("total", len(winners))
    say("percentage", percentage.quantize(Decimal("0.1"), ROUNDING), end="\n\n")


def read_choice() -> int:
    """Show the menu and return the number typed, or 0 for anything else."""
    print(TEXT["menu1"], TEXT["menu2"], TEXT["menu3"], TEXT["menu4"], sep="\n", end="\n\n")
    try:
        return int(input(TEXT["prompt"] + " "))
    except ValueError:
        return 0


def play_game(rng: P1Random, winners: list[str]) -> str | None:
    """Play one game and return who won, or None if the player leaves."""
    say("banner", len(winners) + 1, end="\n\n")
    hand = deal(rng, 0)
    while (choice := read_choice()) != 4:
        print()
        if choice == 1:
            hand = deal(rng, hand)
            if hand == TARGET:
                say("blackjack", end="\n\n")
                return "player"
            if hand > TARGET:
                say("bust", end="\n\n")
                return "dealer"
        elif choice == 2:
            return hold(rng, hand)
        elif choice == 3:
            print_statistics(winners)
        else:
            say("invalid", end="\n\n")
    return None


def main() -> None:
    rng = P1Random()
    winners: list[str] = []
    with contextlib.suppress(EOFError, KeyboardInterrupt):
        while winner := play_game(rng, winners):
            winners.append(winner)


if __name__ == "__main__":
    main()
