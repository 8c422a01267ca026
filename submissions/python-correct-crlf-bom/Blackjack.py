import p1_random

r = p1_random.P1Random()


def start(w, d, t):
    print("START GAME #" + str(w + d + t + 1) + "\n")
    draw(0, w, d, t)


def draw(h, w, d, t):
    x = r.next_int(13)
    h += [1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 10, 10, 10][x]
    s = ["ACE", 2, 3, 4, 5, 6, 7, 8, 9, 10, "JACK", "QUEEN", "KING"][x]
    print("Your card is a " + str(s) + "!\nYour hand is: " + str(h) + "\n")
    if h < 21:
        menu(h, w, d, t)
    elif h == 21:
        print("BLACKJACK! You win!\n")
        start(w + 1, d, t)
    else:
        print("You exceeded 21! You lose.\n")
        start(w, d + 1, t)


def menu(h, w, d, t):
    o = input("1. Get another card\n2. Hold hand\n3. Print statistics\n4. Exit\n\nChoose an option: ")
    if o == "4":
        quit()
    print("")
    if o == "1":
        draw(h, w, d, t)
    elif o == "2":
        x = r.next_int(11) + 16
        print("Dealer's hand: " + str(x) + "\nYour hand is: " + str(h) + "\n")
        if x > 21 or h > x:
            print("You win!\n")
            start(w + 1, d, t)
        elif x == h:
            print("It's a tie! No one wins!\n")
            start(w, d, t + 1)
        else:
            print("Dealer wins!\n")
            start(w, d + 1, t)
    elif o == "3":
        print("Number of Player wins: " + str(w))
        print("Number of Dealer wins: " + str(d))
        print("Number of tie games: " + str(t))
        print("Total # of games played is: " + str(w + d + t))
        try:
            p = w * 100 / (w + d + t)
        except ZeroDivisionError:
            p = 0.0
        print("Percentage of Player wins: " + format(p, ".1f") + "%\n")
        menu(h, w, d, t)
    else:
        print("Invalid input!\nPlease enter an integer value between 1 and 4.\n")
        menu(h, w, d, t)


start(0, 0, 0)
