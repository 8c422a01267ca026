import p1_random as p
z = p.P1Random()
a = 0 # wins
b = 0 # losses
c = 0 # ties
def card():
    n = z.next_int(13)+1
    m = n
    if n == 1: m = "ACE"
    if n == 11: m = "JACK"
    if n == 12: m = "QUEEN"
    if n == 13: m = "KING"
    print("Your card is a", str(m)+"!")
    if n > 10: return 10
    return n
i = 0
while (i != 4):
    print("*** START GAME #" + str(a+b+c+1) + " ***\n")
    me = card()
    print("Your hand is:", me)
    over = 0
    while (over == 0):
        i = int(input("\n1. Get another card\n2. Hold hand\n3. Print statistics\n4. Exit\n\nChoose an option: "))
        if (i == 1):
            print()
            me = me + card()
            print("Your hand is:", me)
            if (me >= 21):
                print("\nYou exceeded 21! You lose.\n")
                b = b+1
                over = 1
            elif (me == 21):
                print("\nBLACKJACK! You win!\n")
                a = a+1
                over = 1
        if (i == 2):
            them = z.next_int(11)+16
            print("\nDealer's hand:", them)
            print("Your hand is:", me)
            if (them > 21):
                print("\nYou win!\n")
                a = a+1
            elif (them == me):
                print("\nIt's a tie! No one wins!\n")
                c = c+1
            else:
                print("\nDealer wins!\n")
                b = b+1
            over = 1
        if (i == 3):
            print("\nNumber of Player wins:", a)
            print("Number of Dealer wins:", b)
            print("Number of tie games:", c)
            print("Total # of games played is:", a+b+c)
            print("Percentage of Player wins: %.1f" % (a*100//(a+b+c)) + "%")
        if (i == 4):
            over = 1
        if (i > 4):
            print("\nInvalid input!\nPlease enter an integer value between 1 and 4.")
