# A branch for every card, twice over, so that each can be wrong by itself.
import p1_random

rng = p1_random.P1Random()
games = wins = losses = ties = 0
playing = True
while playing:
    print("START GAME #" + str(games + 1) + "\n")
    hand = 0
    card = rng.next_int(13) + 1
    if card == 1:
        print("Your card is a ACE!")
        hand += 1
    elif card == 2:
        print("Your card is a 2!")
        hand += 2
    elif card == 3:
        print("Your card is a 3!")
        hand += 3
    elif card == 4:
        print("Your card is a 4!")
        hand += 4
    elif card == 5:
        print("Your card is a 5!")
        hand += 5
    elif card == 6:
        print("Your card is a 6!")
        hand += 6
    elif card == 7:
        print("Your card is a 7!")
        hand += 7
    elif card == 8:
        print("Your card is a 8!")
        hand += 8
    elif card == 9:
        print("Your card is a 9!")
        hand += 9
    elif card == 10:
        print("Your card is a 10!")
        hand += 10
    elif card == 11:
        print("Your card is a JACK!")
        hand += 10
    elif card == 12:
        print("Your card is a QUEEN!")
        hand += 10
    elif card == 13:
        print("Your card is a KING!")
        hand += 10
    print("Your hand is:", hand)
    print()
    while True:
        print("1. Get another card\n2. Hold hand\n3. Print statistics\n4. Exit\n")
        choice = int(input("Choose an option: "))
        if choice == 4:
            playing = False
            break
        print()
        if choice < 1 or choice > 4:
            print("Invalid input!\nPlease enter an integer value between 1 and 4.\n")
        if choice == 1:
            card = rng.next_int(13) + 1
            if card == 1:
                print("Your card is a ACE!")
                hand += 1
            elif card == 2:
                print("Your card is a 2!")
                hand += 2
            elif card == 3:
                print("Your card is a 3!")
                hand += 3
            elif card == 4:
                print("Your card is a 4!")
                hand += 4
            elif card == 5:
                print("Your card is a 5!")
                hand += 5
            elif card == 6:
                print("Your card is a 6!")
                hand += 6
            elif card == 7:
                print("Your card is a 7!")
                hand += 7
            elif card == 8:
                print("Your card is a 8!")
                hand += 8
            elif card == 9:
                print("Your card is a 9!")
                hand += 9
            elif card == 10:
                print("Your card is a 10!")
                hand += 10
            elif card == 11:
                print("Your card is a JACK!")
                hand += 10
            elif card == 12:
                print("Your card is a QUEEN!")
                hand += 10
            elif card == 13:
                print("Your card is a KING!")
                hand += 10
            print("Your hand is:", hand)
            print()
            if hand == 21:
                print("BLACKJACK! You win!\n")
                wins += 1
                games += 1
                break
            if hand > 21:
                print("You exceeded 21! You lose.\n")
                losses += 1
                games += 1
                break
        if choice == 2:
            dealer = rng.next_int(11) + 16
            print("Dealer's hand:", dealer)
            print("Your hand is:", hand)
            print()
            if dealer > 21:
                print("You win!\n")
                wins += 1
                games += 1
                break
            if dealer == hand:
                print("It's a tie! No one wins!\n")
                ties += 1
                games += 1
                break
            if dealer > hand:
                print("Dealer wins!\n")
                losses += 1
                games += 1
                break
            if dealer < hand:
                print("You win!\n")
                wins += 1
                games += 1
                break
        if choice == 3:
            print("Number of Player wins:", wins)
            print("Number of Dealer wins:", losses)
            print("Number of tie games:", ties)
            print("Total # of games played is:", games)
            print("Percentage of Player wins: " + str(round(wins / games * 100, 1)) + "%\n")
