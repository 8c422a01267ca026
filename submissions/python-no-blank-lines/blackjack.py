import p1_random
R = p1_random.P1Random()
def hit(total):
    k = R.next_int(13) + 1
    if k == 1: print("Your card is an ACE!")
    elif k == 11: print("Your card is a JACK!")
    elif k == 12: print("Your card is a QUEEN!")
    elif k == 13: print("Your card is a KING!")
    else: print(f"Your card is a {k}!")
    total += min(k, 10)
    print(f"Your hand is: {total}")
    return total
W = L = T = total = 0
while True:
    if total == 0:
        print(f"START GAME #{W+L+T+1}")
        total = hit(0)
    print("1. Get another card\n2. Hold hand\n3. Print statistics\n4. Exit")
    op = int(input("Choose an option: "))
    if op == 4: break
    if op == 1:
        total = hit(total)
        if total == 21: print("BLACKJACK! You win!"); W += 1; total = 0
        if total > 21: print("You exceeded 21! You lose."); L += 1; total = 0
    elif op == 2:
        D = R.next_int(11) + 16
        print(f"Dealer's hand: {D}\nYour hand is: {total}")
        if D > 21 or total > D: print("You win!"); W += 1
        elif D == total: print("It's a tie! No one wins!"); T += 1
        else: print("Dealer wins!"); L += 1
        total = 0
    elif op == 3:
        print(f"Number of Player wins: {W}\nNumber of Dealer wins: {L}\nNumber of tie games: {T}")
        print(f"Total # of games played is: {W+L+T}")
        print(f"Percentage of Player wins: {round(W/(W+L+T)*100, 0)}%")
    else: print("Invalid input! Please enter an integer value between 1 and 4.")
