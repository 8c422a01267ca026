import p1_random

rng = p1_random.P1Random()
outcomes = []


def add_card(cards):
    cards.append(rng.next_int(13) + 1)
    label = ([str(i) for i in range(11)] + ["JACK", "QUEEN", "KING"])[cards[-1]]
    if label == "1":
        label = "ACE"
    print("Your card is a " + label + "!")
    print("Your hand is:", worth(cards))
    print()


def worth(cards):
    total = 0
    for c in cards:
        total += min(c, 10)
    return total


def round_of_blackjack():
    print("START GAME #" + str(len(outcomes) + 1) + "\n")
    cards = []
    add_card(cards)
    while True:
        print("1. Get another card\n2. Hold hand\n3. Print statistics\n4. Exit\n")
        typed = input("Choose an option: ")
        if typed == "4":
            return False
        print()
        if typed == "1":
            add_card(cards)
            if worth(cards) < 21:
                continue
            outcomes.append(1 if worth(cards) == 21 else -1)
            print("BLACKJACK! You win!\n" if worth(cards) == 21 else "You exceeded 21! You lose.\n")
        elif typed == "2":
            dealer = rng.next_int(11) + 16
            print("Dealer's hand:", dealer)
            print("Your hand is:", worth(cards))
            if dealer > 21 or worth(cards) > dealer:
                outcomes.append(1)
                print("\nYou win!\n")
            elif dealer >= worth(cards):
                outcomes.append(-1)
                print("\nDealer wins!\n")
            else:
                outcomes.append(0)
                print("\nIt's a tie! No one wins!\n")
        elif typed == "3":
            print("DEBUG", outcomes)
            print("Number of Player wins:", outcomes.count(1))
            print("Number of Dealer wins:", outcomes.count(-1))
            print("Number of tie games:", outcomes.count(0))
            print("Total # of games played is:", len(outcomes))
            print(f"Percentage of Player wins: {outcomes.count(1) / len(outcomes) * 100:.1f}%\n")
            continue
        else:
            print("Invalid input! Please enter an integer value between 1 and 4.\n")
        return True


while round_of_blackjack():
    pass
