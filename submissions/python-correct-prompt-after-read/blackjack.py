import sys
from p1_random import P1Random

out = sys.stdout.write
gen = P1Random()
wins, losses, ties = 0, 0, 0
cards = []
need_card = True

while 1:
    if need_card:
        need_card = False
        if not cards:
            out("START GAME #%d\n\n" % (wins + losses + ties + 1))
        n = gen.next_int(13) + 1
        cards.append(n if n < 10 else 10)
        word = "ACE" if n == 1 else "JACK" if n == 11 else "QUEEN" if n == 12 else "KING" if n == 13 else n
        out("Your card is a %s!\nYour hand is: %d\n\n" % (word, sum(cards)))
    if sum(cards) == 21:
        out("BLACKJACK! You win!\n\n")
        wins, cards, need_card = wins + 1, [], True
        continue
    if sum(cards) > 21:
        out("You exceeded 21! You lose.\n\n")
        losses, cards, need_card = losses + 1, [], True
        continue
    out("1. Get another card\n2. Hold hand\n3. Print statistics\n4. Exit\n\n")
    answer = int(sys.stdin.readline())
    out("Choose an option: ")
    if answer == 4:
        sys.exit(0)
    out("\n")
    if answer == 1:
        need_card = True
    elif answer == 2:
        dealer = gen.next_int(11) + 16
        out("Dealer's hand: %d\nYour hand is: %d\n\n" % (dealer, sum(cards)))
        if dealer == sum(cards):
            ties += 1
            out("It's a tie! No one wins!\n\n")
        elif dealer < sum(cards) or dealer >= 22:
            wins += 1
            out("You win!\n\n")
        else:
            losses += 1
            out("Dealer wins!\n\n")
        cards, need_card = [], True
    elif answer == 3:
        played = wins + losses + ties
        out("Number of Player wins: %d\nNumber of Dealer wins: %d\n" % (wins, losses))
        out("Number of tie games: %d\nTotal # of games played is: %d\n" % (ties, played))
        out("Percentage of Player wins: %.1f%%\n\n" % (wins * 100 / (played or 1)))
    else:
        out("Invalid input! Please enter an integer value between 1 and 4.\n\n")
