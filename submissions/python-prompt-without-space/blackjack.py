from p1_random import P1Random

MENU = '''1. Get another card
2. Hold hand
3. Print statistics
4. Exit
'''
STATS = '''Number of Player wins: {0}
Number of Dealer wins: {1}
Number of tie games: {2}
Total # of games played is: {3}
Percentage of Player wins: {4:.1f}%
'''
BLACKJACK = ("BLACKJACK! You win!\n", 0)
BUST = ("You exceeded 21! You lose.\n", 1)
WIN = ("You win!\n", 0)
LOSE = ("Dealer wins!\n", 1)
TIE = ("It's a tie! No one wins!\n", 2)
DECK = [("ACE", 1)] + [(n, n) for n in range(2, 11)] + [("JACK", 10), ("QUEEN", 10), ("KING", 10)]


def main():
    rng = P1Random()
    counts = [0, 0, 0]
    hand = 0
    while True:
        ending = None
        if hand == 0:
            print("START GAME #{}".format(sum(counts) + 1))
            option = 1
        else:
            print(MENU)
            option = int(input("Choose an option:"))
        if option == 4:
            return
        print()
        if option == 1:
            name, worth = DECK[rng.next_int(13)]
            hand += worth
            print("Your card is a {}!\nYour hand is: {}\n".format(name, hand))
            if hand >= 21:
                ending = BLACKJACK if hand == 21 else BUST
        elif option == 2:
            dealer = rng.next_int(11) + 16
            print("Dealer's hand: {}\nYour hand is: {}\n".format(dealer, hand))
            ending = LOSE
            if dealer == hand:
                ending = TIE
            if dealer < hand or dealer > 21:
                ending = WIN
        elif option == 3:
            print(STATS.format(*counts, sum(counts), counts[0] * 100 / sum(counts)))
        else:
            print("Invalid input! Please enter an integer value between 1 and 4.\n")
        if ending:
            print(ending[0])
            counts[ending[1]] += 1
            hand = 0


main()
