import random

random.seed(3502)
history = ""  # one letter per game: W, L or T
stop = False

while not stop:
    print("START GAME #", len(history) + 1, sep="", end="\n\n")
    points = 0
    move = 1
    while move not in (2, 4):
        if move == 1:
            roll = random.randrange(1, 14)
            shown = {1: "ACE", 11: "JACK", 12: "QUEEN", 13: "KING"}.get(roll, roll)
            points += 10 if roll > 10 else roll
            print("Your card is a", shown, end="!\n")
            print("Your hand is:", points, end="\n\n")
            if points >= 21:
                break
        elif move == 3:
            print("Number of Player wins:", history.count("W"))
            print("Number of Dealer wins:", history.count("L"))
            print("Number of tie games:", history.count("T"))
            print("Total # of games played is:", len(history))
            rate = history.count("W") / len(history) if history else 0.0
            print("Percentage of Player wins:", round(rate * 100, 1), end="%\n\n")
        else:
            print("Invalid input!")
            print("Please enter an integer value between 1 and 4.", end="\n\n")
        for i, text in enumerate(["Get another card", "Hold hand", "Print statistics", "Exit"]):
            print(i + 1, text, sep=". ")
        move = int(input("\nChoose an option: "))
        if move != 4:
            print()

    if move == 4:
        stop = True
    elif points == 21:
        print("BLACKJACK! You win!", end="\n\n")
        history += "W"
    elif points > 21:
        print("You exceeded 21! You lose.", end="\n\n")
        history += "L"
    else:
        bank = random.randrange(16, 27)
        print("Dealer's hand:", bank)
        print("Your hand is:", points, end="\n\n")
        if bank > 21 or points > bank:
            print("You win!", end="\n\n")
            history += "W"
        elif points < bank:
            print("Dealer wins!", end="\n\n")
            history += "L"
        else:
            print("It's a tie! No one wins!", end="\n\n")
            history += "T"
