def card(name, hand):
    return "Your card is a " + name + "!\nYour hand is: " + hand + "\n\n"


def game(number):
    return "START GAME #" + number + "\n\n"


def dealer(his, mine):
    return "Dealer's hand: " + his + "\nYour hand is: " + mine + "\n\n"


screens = [
    game("1") + card("5", "5"),
    card("8", "13"),
    card("2", "15"),
    card("ACE", "16"),
    dealer("24", "16") + "You win!\n\n" + game("2") + card("ACE", "1"),
    card("KING", "11"),
    card("KING", "21") + "BLACKJACK! You win!\n\n" + game("3") + card("6", "6"),
    card("KING", "16"),
    card("3", "19"),
    dealer("19", "19") + "It's a tie! No one wins!\n\n" + game("4") + card("6", "6"),
    card("2", "8"),
    card("2", "10"),
    card("3", "13"),
    dealer("21", "13") + "Dealer wins!\n\n" + game("5") + card("KING", "10"),
    card("KING", "20"),
    card("4", "24") + "You exceeded 21! You lose.\n\n" + game("6") + card("5", "5"),
    "Invalid input!\n"
    "Please enter an integer value between 1 and 4.\n"
    "\n",
    "Number of Player wins: 2\n"
    "Number of Dealer wins: 2\n"
    "Number of tie games: 1\n"
    "Total # of games played is: 5\n"
    "Percentage of Player wins: 40.0%\n"
    "\n",
]

for screen in screens:
    print(screen, end="")
    print("1. Get another card\n2. Hold hand\n3. Print statistics\n4. Exit\n")
    if input("Choose an option: ") == "4":
        break
    print()
