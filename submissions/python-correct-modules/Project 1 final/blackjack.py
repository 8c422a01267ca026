import screens
from deck import Deck

deck = Deck()
score = [0, 0, 0]  # me, dealer, ties

while True:
    screens.say("START GAME #" + str(sum(score) + 1))
    before = sum(score)
    name, total = deck.card()
    screens.card(name, total)
    while sum(score) == before:
        pick = int(input(screens.MENU))
        if pick == 4:
            raise SystemExit
        print()
        if pick == 1:
            name, points = deck.card()
            total += points
            screens.card(name, total)
            if total == 21:
                screens.say("BLACKJACK! You win!")
                score[0] += 1
            elif total > 21:
                screens.say("You exceeded 21! You lose.")
                score[1] += 1
        elif pick == 2:
            house = deck.dealer()
            screens.say("Dealer's hand: " + str(house), "Your hand is: " + str(total))
            if total < house <= 21:
                screens.say("Dealer wins!")
                score[1] += 1
            elif total == house:
                screens.say("It's a tie! No one wins!")
                score[2] += 1
            else:
                screens.say("You win!")
                score[0] += 1
        elif pick == 3:
            screens.stats(*score)
        else:
            screens.say("Invalid input!", "Please enter an integer value between 1 and 4.")
