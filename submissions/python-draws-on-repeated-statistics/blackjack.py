from p1_random import P1Random

rng = P1Random()
gameNumber, playerWins, dealerWins, numTies = 0, 0, 0, 0
newGame = True
lastChoice = 0


def getChoice():
    print("1. Get another card")
    print("2. Hold hand")
    print("3. Print statistics")
    print("4. Exit")
    print(" ")
    number = int(input("Choose an option: "))
    if number == 4:
        quit()
    print()
    return number


while True:
    if newGame:
        gameNumber = gameNumber + 1
        print("START GAME #%i\n" % gameNumber)
        myHand = 0
        newGame = False
        choice = 1
    else:
        choice = getChoice()

    if choice == 1 or choice == lastChoice == 3:
        myCard = rng.next_int(13) + 1
    lastChoice = choice

    if choice == 1:
        if myCard == 1:
            cardName = "ACE"
        elif myCard <= 10:
            cardName = str(myCard)
        else:
            cardName = "JACK QUEEN KING".split(" ")[myCard - 11]
            myCard = 10
        myHand = myHand + myCard
        print("Your card is a %s!" % cardName)
        print("Your hand is: %i\n" % myHand)
        newGame = myHand >= 21
        if myHand == 21:
            playerWins = playerWins + 1
            print("BLACKJACK! You win!\n")
        elif myHand > 21:
            dealerWins = dealerWins + 1
            print("You exceeded 21! You lose.\n")
    elif choice == 2:
        dealerHand = rng.next_int(11) + 16
        print("Dealer's hand: %i" % dealerHand)
        print("Your hand is: %i\n" % myHand)
        newGame = True
        if dealerHand <= 21 and dealerHand > myHand:
            dealerWins = dealerWins + 1
            print("Dealer wins!\n")
        elif dealerHand != myHand:
            playerWins = playerWins + 1
            print("You win!\n")
        else:
            numTies = numTies + 1
            print("It's a tie! No one wins!\n")
    elif choice == 3:
        played = gameNumber
        print("Number of Player wins: %i" % playerWins)
        print("Number of Dealer wins: %i" % dealerWins)
        print("Number of tie games: %i" % numTies)
        print("Total # of games played is: %i" % played)
        print("Percentage of Player wins: %.1f%%\n" % (playerWins / played * 100))
    else:
        print("Invalid input!\nPlease enter an integer value between 1 and 4.\n")
