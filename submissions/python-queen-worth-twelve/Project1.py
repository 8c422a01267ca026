import sys

from p1_random import P1Random


class Player:
    def __init__(self):
        self.hand = 0
        self.wins = 0


def announce(card):
    special = {"1": "ACE", "11": "JACK", "12": "QUEEN", "13": "KING"}
    text = str(card)
    if text in special.keys():
        text = special[text]
    print("Your card is a {name}!".format(name=text))


generator = P1Random()
me = Player()
dealer = Player()
finished = 0

while True:
    print("START GAME #{n}\n".format(n=finished + 1))
    me.hand = generator.next_int(13) + 1
    announce(me.hand)
    if me.hand == 11 or me.hand == 13:
        me.hand = 10
    print("Your hand is: {h}\n".format(h=me.hand))
    result = ""
    while result == "":
        print("1. Get another card\n" "2. Hold hand\n" "3. Print statistics\n" "4. Exit\n")
        print("Choose an option: ", end="")
        entry = int(input())
        if entry == 1:
            print()
            card = generator.next_int(13) + 1
            announce(card)
            if card >= 11:
                card = 10
            me.hand += card
            print("Your hand is: {h}\n".format(h=me.hand))
            if me.hand == 21:
                result = "BLACKJACK! You win!"
            elif me.hand > 21:
                result = "You exceeded 21! You lose."
        elif entry == 2:
            dealer.hand = generator.next_int(11) + 16
            print("\nDealer's hand: {d}\nYour hand is: {h}\n".format(d=dealer.hand, h=me.hand))
            if dealer.hand > 21 or dealer.hand < me.hand:
                result = "You win!"
            elif dealer.hand > me.hand:
                result = "Dealer wins!"
            else:
                result = "It's a tie! No one wins!"
        elif entry == 3:
            print("\nNumber of Player wins:", me.wins)
            print("Number of Dealer wins:", dealer.wins)
            print("Number of tie games:", finished - me.wins - dealer.wins)
            print("Total # of games played is:", finished)
            print("Percentage of Player wins: {p:.2f}%\n".format(p=me.wins / finished * 100))
        elif entry == 4:
            print("Thanks for playing!")
            sys.exit()
        else:
            print("\nInvalid input!\nPlease enter an integer value between 1 and 4.\n")
    print(result + "\n")
    finished += 1
    if "You win" in result:
        me.wins += 1
    elif "tie" not in result:
        dealer.wins += 1
