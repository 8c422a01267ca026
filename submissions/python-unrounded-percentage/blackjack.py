import p1_random as p1

rng = p1.P1Random()
game_continue = True
game_num = 0
player_wins = 0
dealer_wins = 0
tie_games = 0


def card_text(card):
    if card == 1:
        return "ACE"
    elif card == 11:
        return "JACK"
    elif card == 12:
        return "QUEEN"
    elif card == 13:
        return "KING"
    return str(card)


while game_continue:
    game_num += 1
    print(f"START GAME #{game_num}\n")
    card = rng.next_int(13) + 1
    player_hand = min(10, card)
    print(f"Your card is a {card_text(card)}!")
    print(f"Your hand is: {player_hand}\n")
    no_winner = True
    while no_winner and game_continue:
        print("1. Get another card\n2. Hold hand\n3. Print statistics\n4. Exit\n")
        choice = int(input("Choose an option: "))
        if choice == 1:
            card = rng.next_int(13) + 1
            player_hand += min(10, card)
            print(f"\nYour card is a {card_text(card)}!")
            print(f"Your hand is: {player_hand}\n")
            if player_hand == 21:
                print("BLACKJACK! You win!\n")
                player_wins += 1
                no_winner = False
            elif player_hand > 21:
                print("You exceeded 21! You lose.\n")
                dealer_wins += 1
                no_winner = False
        elif choice == 2:
            dealer_hand = rng.next_int(11) + 16
            print(f"\nDealer's hand: {dealer_hand}")
            print(f"Your hand is: {player_hand}\n")
            no_winner = False
            if dealer_hand > 21 or player_hand > dealer_hand:
                print("You win!\n")
                player_wins += 1
            elif dealer_hand == player_hand:
                print("It's a tie! No one wins!\n")
                tie_games += 1
            else:
                print("Dealer wins!\n")
                dealer_wins += 1
        elif choice == 3:
            print(f"\nNumber of Player wins: {player_wins}")
            print(f"Number of Dealer wins: {dealer_wins}")
            print(f"Number of tie games: {tie_games}")
            print(f"Total # of games played is: {game_num - 1}")
            print(f"Percentage of Player wins: {player_wins / (game_num - 1) * 100}%\n")
        elif choice == 4:
            game_continue = False
        else:
            print("\nInvalid input!\nPlease enter an integer value between 1 and 4.\n")
