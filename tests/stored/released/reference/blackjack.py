"""COP3502 Blackjack. Whatever this program prints is what a submission must print."""

import contextlib
from decimal import Decimal

from p1_random import P1Random

MENU = "1. Get another card\n2. Hold hand\n3. Print statistics\n4. Exit\n"
CARD_NAMES = {1: "ACE", 11: "JACK", 12: "QUEEN", 13: "KING"}
ROUNDING = "ROUND_HALF_UP"


def deal(rng: P1Random, hand: int) -> int:
    """Deal one card and return the new hand."""
    card = rng.next_int(13) + 1
    hand += min(card, 10)
    print(f"Your card is a {CARD_NAMES.get(card, card)}!")
    print(f"Your hand is: {hand}\n")
    return hand


def hold(rng: P1Random, hand: int) -> str:
    """Play the dealer's hand and return who won."""
    dealer = rng.next_int(11) + 16
    print(f"Dealer's hand: {dealer}")
    print(f"Your hand is: {hand}\n")
    if dealer > 21 or hand > dealer:
        print("You win!\n")
        return "player"
    if hand < dealer:
        print("Dealer wins!\n")
        return "dealer"
    print("It's a tie! No one wins!\n")
    return "nobody"


def print_statistics(winners: list[str]) -> None:
    wins = winners.count("player")
    percentage = Decimal(100 * wins) / max(len(winners), 1)
    print(f"Number of Player wins: {wins}")
    print(f"Number of Dealer wins: {winners.count('dealer')}")
    print(f"Number of tie games: {winners.count('nobody')}")
    print(f"Total # of games played is: {len(winners)}")
    print(f"Percentage of Player wins: {percentage.quantize(Decimal('0.1'), ROUNDING)}%\n")


def read_choice() -> int:
    """Show the menu and return the number typed, or 0 for anything else."""
    print(MENU)
    try:
        return int(input("Choose an option: "))
    except ValueError:
        return 0


def play_game(rng: P1Random, winners: list[str]) -> str | None:
    """Play one game and return who won, or None if the player leaves."""
    print(f"START GAME #{len(winners) + 1}\n")
    hand = deal(rng, 0)
    while (choice := read_choice()) != 4:
        print()
        if choice == 1:
            hand = deal(rng, hand)
            if hand == 21:
                print("BLACKJACK! You win!\n")
                return "player"
            if hand > 21:
                print("You exceeded 21! You lose.\n")
                return "dealer"
        elif choice == 2:
            return hold(rng, hand)
        elif choice == 3:
            print_statistics(winners)
        else:
            print("Invalid input! Please enter an integer value between 1 and 4.\n")
    return None


def main() -> None:
    rng = P1Random()
    winners: list[str] = []
    with contextlib.suppress(EOFError, KeyboardInterrupt):
        while winner := play_game(rng, winners):
            winners.append(winner)


if __name__ == "__main__":
    main()
