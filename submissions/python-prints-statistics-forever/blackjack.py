import p1_random

rng = p1_random.P1Random()
player = []
dealer = []
tie = []
game = 0
menu = 0

while menu != 4:
    game += 1
    print("START GAME #" + str(game))
    hand = 0
    menu = 1
    while menu != 4:
        print()
        if menu == 1:
            card = rng.next_int(13) + 1
            hand += min(card, 10)
            if card == 1 or card > 10:
                card = {1: "ACE", 11: "JACK", 12: "QUEEN", 13: "KING"}[card]
            print("Your card is a " + str(card) + "!")
            print("Your hand is: " + str(hand) + "\n")
            if hand == 21:
                print("BLACKJACK! You win!\n")
                player.append(game)
                break
            elif hand > 21:
                print("You exceeded 21! You lose.\n")
                dealer.append(game)
                break
        if menu == 2:
            other = rng.next_int(11) + 16
            print("Dealer's hand: " + str(other))
            print("Your hand is: " + str(hand) + "\n")
            if other > 21 or hand > other:
                print("You win!\n")
                player.append(game)
            elif hand < other:
                print("Dealer wins!\n")
                dealer.append(game)
            else:
                print("It's a tie! No one wins!\n")
                tie.append(game)
            break
        while menu == 3:
            print("Number of Player wins: " + str(len(player)))
            print("Number of Dealer wins: " + str(len(dealer)))
            print("Number of tie games: " + str(len(tie)))
            print("Total # of games played is: " + str(game - 1))
            print("Percentage of Player wins: " + str(round(len(player) / max(game - 1, 1) * 100, 1)) + "%\n")
        if menu not in range(1, 5):
            print("Invalid input!\nPlease enter an integer value between 1 and 4.\n")
        print("1. Get another card\n2. Hold hand\n3. Print statistics\n4. Exit\n")
        menu = int(input("Choose an option: "))
