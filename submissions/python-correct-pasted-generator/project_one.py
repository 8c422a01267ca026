class P1Random:
    def __init__(self):
        self.state = 0

    def step(self):
        self.state = (self.state * 1103515245 + 12345) % 2**64
        if self.state >= 2**63:
            self.state -= 2**64
        q = int(self.state / 65536)
        short = abs(q) % 32767
        if q < 0 and short == 0:
            return 32767
        return short

    def next_int(self, limit):
        high = self.step()
        low = self.step()
        return ((high << 16) | low) % limit


rng = P1Random()
w = 0
l = 0
t = 0
hand = 0
option = 1
while option != 4:
    if option == 1:
        if hand == 0:
            print("START GAME #", w + l + t + 1, "\n", sep="")
        c = rng.next_int(13) + 1
        if c == 1:
            print("Your card is a ACE!")
        elif c == 11:
            print("Your card is a JACK!")
        elif c == 12:
            print("Your card is a QUEEN!")
        elif c == 13:
            print("Your card is a KING!")
        else:
            print("Your card is a ", c, "!", sep="")
        if c > 10:
            c = 10
        hand = hand + c
        print("Your hand is:", hand)
        print()
        if hand == 21:
            print("BLACKJACK! You win!\n")
            w = w + 1
            hand = 0
            continue
        if hand > 21:
            print("You exceeded 21! You lose.\n")
            l = l + 1
            hand = 0
            continue
    elif option == 2:
        d = rng.next_int(11) + 16
        print("Dealer's hand:", d)
        print("Your hand is:", hand)
        if d > 21 or d < hand:
            print("\nYou win!\n")
            w = w + 1
        elif d > hand:
            print("\nDealer wins!\n")
            l = l + 1
        else:
            print("\nIt's a tie! No one wins!\n")
            t = t + 1
        hand = 0
        option = 1
        continue
    elif option == 3:
        print("Number of Player wins:", w)
        print("Number of Dealer wins:", l)
        print("Number of tie games:", t)
        print("Total # of games played is:", w + l + t)
        print("Percentage of Player wins: ", round(w / (w + l + t) * 100, 1), "%\n", sep="")
    else:
        print("Invalid input!\nPlease enter an integer value between 1 and 4.\n")
    print("1. Get another card\n2. Hold hand\n3. Print statistics\n4. Exit\n")
    option = int(input("Choose an option: "))
    if option != 4:
        print()
