from p1_random import P1Random

NAMES = {1: "ACE", 11: "JACK", 12: "QUEEN", 13: "KING"}


def deal(rng, hand):
    """Deal one card and return the new hand."""
    card = rng.next_int(13) + 1
    hand += min(card, 10)
    print(f"Your card is a {NAMES.get(card, card)}!")
    print(f"Your hand is: {hand}\n")
    return hand


def ask():
    print("1. Get another card")
    print("2. Hold hand")
    print("3. Print statistics")
    print("4. Exit\n")
    return int(input("Choose an option: "))


def hold(rng, hand):
    dealer = rng.next_int(11) + 16
    print(f"Dealer's hand: {dealer}")
    print(f"Your hand is: {hand}\n")
    if dealer > 21 or hand > dealer:
        print("You win!\n")
        return "player"
    if dealer == hand:
        print("It's a tie! No one wins!\n")
        return "tie"
    print("Dealer wins!\n")
    return "dealer"


def show_stats(results):
    wins = results.count("player")
    percent = 100 * wins / len(results) if results else 0
    print(f"Number of Player wins: {wins}")
    print(f"Number of Dealer wins: {results.count('dealer')}")
    print(f"Number of tie games: {results.count('tie')}")
    print(f"Total # of games played is: {len(results)}")
    print(f"Percentage of Player wins: {percent:.1f}%\n")


def play(rng, results):
    """Play one game. Returns who won, or None to stop."""
    print(f"START GAME #{len(results) + 1}\n")
    hand = deal(rng, 0)
    while hand < 21:
        choice = ask()
        if choice == 4:
            return None
        print()
        if choice == 1:
            hand = deal(rng, hand)
        elif choice == 2:
            return hold(rng, hand)
        elif choice == 3:
            show_stats(results)
        else:
            print("Invalid input! Please enter an integer value between 1 and 4.\n")
    if hand == 21:
        print("BLACKJACK! You win!\n")
        return "player"
    print("You exceeded 21! You lose.\n")
    return "dealer"


def main():
    rng = P1Random()
    results = []
    winner = play(rng, results)
    while winner is not None:
        results.append(winner)
        winner = play(rng, results)


if __name__ == "__main__":
    main()
