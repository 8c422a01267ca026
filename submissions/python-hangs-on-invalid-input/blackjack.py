from p1_random import P1Random

rng = P1Random()
FACES = {0: "ACE", 10: "JACK", 11: "QUEEN", 12: "KING"}


def read_option():
    print("1. Get another card\n2. Hold hand\n3. Print statistics\n4. Exit\n")
    option = int(input("Choose an option: "))
    tries = 0
    while option < 1 or option > 4:
        if tries == 0:
            print("\nInvalid input! Please enter an integer value between 1 and 4.\n")
        tries = 1
    return option


game, wins, ties, hand, option = 1, 0, 0, 0, 1
print("START GAME #1")
while option != 4:
    print()
    verdict = ""
    if option == 1:
        index = rng.next_int(13)
        hand += min(index, 9) + 1
        print(f"Your card is a {FACES.get(index, index + 1)}!\nYour hand is: {hand}\n")
        if hand > 20:
            verdict = "You exceeded 21! You lose." if hand > 21 else "BLACKJACK! You win!"
    if option == 2:
        dealer = rng.next_int(11) + 16
        print(f"Dealer's hand: {dealer}\nYour hand is: {hand}\n")
        verdict = "Dealer wins!" if hand < dealer <= 21 else "You win!"
        if dealer == hand:
            verdict = "It's a tie! No one wins!"
            ties += 1
    if option == 3:
        print(f"Number of Player wins: {wins}\nNumber of Dealer wins: {game - 1 - wins - ties}")
        print(f"Number of tie games: {ties}\nTotal # of games played is: {game - 1}")
        print(f"Percentage of Player wins: {wins * 100 / max(1, game - 1):.1f}%\n")
    if verdict:
        wins += verdict.endswith("You win!")
        game += 1
        print(f"{verdict}\n\nSTART GAME #{game}")
        hand, option = 0, 1
    else:
        option = read_option()
