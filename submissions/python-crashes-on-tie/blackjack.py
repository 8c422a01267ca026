from p1_random import P1Random


def cards(rng):
    """Gives (name, value) for as long as we keep asking."""
    while True:
        n = rng.next_int(13) + 1
        if n > 10:
            yield ["JACK", "QUEEN", "KING"][n - 11], 10
        else:
            yield ("ACE" if n == 1 else n), n


def show(text):
    print(text)
    print()


rng = P1Random()
shoe = cards(rng)
num_wins = num_losses = num_ties = 0
hand = 0
while True:
    played = num_wins + num_losses + num_ties
    if not hand:
        show(f"START GAME #{played + 1}")
        action = "1"
    else:
        show("1. Get another card\n2. Hold hand\n3. Print statistics\n4. Exit")
        action = input("Choose an option: ")
        if action == "4":
            break
        print()
    if action == "1":
        name, value = next(shoe)
        hand += value
        show(f"Your card is a {name}!\nYour hand is: {hand}")
        if hand == 21:
            show("BLACKJACK! You win!")
            num_wins, hand = num_wins + 1, 0
        elif hand > 21:
            show("You exceeded 21! You lose.")
            num_losses, hand = num_losses + 1, 0
    elif action == "2":
        dealer = rng.next_int(11) + 16
        show(f"Dealer's hand: {dealer}\nYour hand is: {hand}")
        if dealer == hand:
            num_tie += 1
            show("It's a tie! No one wins!")
        elif dealer > 21 or dealer < hand:
            num_wins += 1
            show("You win!")
        else:
            num_losses += 1
            show("Dealer wins!")
        hand = 0
    elif action == "3":
        print("Number of Player wins:", num_wins)
        print("Number of Dealer wins:", num_losses)
        print("Number of tie games:", num_ties)
        print("Total # of games played is:", played)
        show(f"Percentage of Player wins: {num_wins / (played or 1):.1%}")
    else:
        show("Invalid input! Please enter an integer value between 1 and 4.")
