import ctypes


class P1Random:
    seed = 0

    def next_short(self):
        self.seed = ctypes.c_int64(self.seed * 1103515245 + 12345).value
        q = int(self.seed / 65536)
        return abs(q) % 32767 or (32767 if q < 0 else 0)

    def next_int(self, limit):
        return (self.next_short() << 16 | self.next_short()) % limit


def one_game(number, p, d, t):
    rng = P1Random()
    print("START GAME #%s\n" % number)
    mine = 0
    ans = "1"
    while True:
        if ans == "1":
            c = rng.next_int(13) + 1
            if 2 <= c <= 10:
                print("Your card is a %s!" % c)
            else:
                print("Your card is a %s!" % ["ACE", "JACK", "QUEEN", "KING"][c % 10 if c > 1 else 0])
            mine += min(c, 10)
            print("Your hand is: %s\n" % mine)
            if mine == 21:
                print("BLACKJACK! You win!\n")
                return p + 1, d, t
            if mine > 21:
                print("You exceeded 21! You lose.\n")
                return p, d + 1, t
        elif ans == "2":
            his = rng.next_int(11) + 16
            print("Dealer's hand: %s\nYour hand is: %s\n" % (his, mine))
            if his == mine:
                print("It's a tie! No one wins!\n")
                return p, d, t + 1
            if his > 21 or mine > his:
                print("You win!\n")
                return p + 1, d, t
            print("Dealer wins!\n")
            return p, d + 1, t
        elif ans == "3":
            print("Number of Player wins: %s\nNumber of Dealer wins: %s\nNumber of tie games: %s" % (p, d, t))
            print("Total # of games played is: %s" % (number - 1))
            print("Percentage of Player wins: %.1f%%\n" % (100 * p / max(1, number - 1)))
        else:
            print("Invalid input!\nPlease enter an integer value between 1 and 4.\n")
        print("1. Get another card\n2. Hold hand\n3. Print statistics\n4. Exit\n")
        ans = input("Choose an option: ").strip()
        if ans == "4":
            exit(0)
        print()


record = (0, 0, 0)
for number in range(1, 100000):
    record = one_game(number, *record)
