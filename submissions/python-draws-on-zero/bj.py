from p1_random import P1Random
rng = P1Random()
tally = {"player": 0, "dealer": 0, "tie": 0}
names = ["", "ACE", "2", "3", "4", "5", "6", "7", "8", "9", "10", "JACK", "QUEEN", "KING"]
hand = 0
option = 0
while option != 4:
    winner = None
    if option == 0 or option == 1:
        card = rng.next_int(13) + 1
    if hand == 0 or option == 1:
        if hand == 0:
            print(f"START GAME #{sum(tally.values()) + 1}\n")
        hand += card if card <= 10 else 10
        print(f"Your card is a {names[card]}!\nYour hand is: {hand}\n")
        if hand == 21:
            winner = "player"
            print("BLACKJACK! You win!\n")
        if hand > 21:
            winner = "dealer"
            print("You exceeded 21! You lose.\n")
    elif option == 2:
        dealer = rng.next_int(11) + 16
        print(f"Dealer's hand: {dealer}\nYour hand is: {hand}\n")
        winner = "tie" if dealer == hand else "dealer" if hand < dealer < 22 else "player"
        print({"tie": "It's a tie! No one wins!", "dealer": "Dealer wins!", "player": "You win!"}[winner] + "\n")
    elif option == 3:
        n = sum(tally.values())
        print(f"""Number of Player wins: {tally["player"]}
Number of Dealer wins: {tally["dealer"]}
Number of tie games: {tally["tie"]}
Total # of games played is: {n}
Percentage of Player wins: {tally["player"] / n * 100:.1f}%
""")
    else:
        print("Invalid input! Please enter an integer value between 1 and 4.\n")
    if winner:
        tally[winner] += 1
        hand = 0
        option = 0
    else:
        option = int(input("1. Get another card\n2. Hold hand\n3. Print statistics\n4. Exit\n\nChoose an option: "))
        if option != 4:
            print()
