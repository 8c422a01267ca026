from p1_random import *

rand = P1Random()
games = 0
won = 0
lost = 0
tied = 0
total = 0


def getCard():
    global total
    num = rand.next_int(13) + 1
    faces = {11: "JACK", 12: "QUEEN", 13: "KING"}
    if num in faces:
        print("Your card is a " + faces[num] + "!")
        total += 10
    elif num == 1:
        print("Your card is a ACE!")
        total += 1
    else:
        print("Your card is a " + str(num) + "!")
        total += num
    print("Your hand is: " + str(total) + "\n")


def nextGame(message):
    global games, total
    if message != "":
        print(message + "\n")
    games += 1
    total = 0
    print("START GAME #" + str(games) + "\n")
    getCard()


nextGame("")
while True:
    print("1. Get another card\n2. Hold hand\n3. Print statistics\n4. Exit")
    sel = int(input("\nChoose an option: "))
    if sel == 4:
        exit()
    print()
    if sel == 1:
        getCard()
        if total > 21:
            lost += 1
            nextGame("You exceeded 21! You lose.")
        elif total == 21:
            won += 1
            nextGame("BLACKJACK! You win!")
    elif sel == 2:
        cpu = rand.next_int(11) + 16
        print("Dealer's hand: " + str(cpu) + "\nYour hand is: " + str(total) + "\n")
        if cpu > 21 or cpu < total:
            won += 1
            nextGame("You win!")
        elif cpu > total:
            lost += 1
            nextGame("Dealer wins!")
        else:
            tied += 1
            nextGame("It's a tie! No one wins!")
    elif sel == 3:
        games -= 1  # this one isn't over yet
        print("Number of Player wins:", won)
        print("Number of Dealer wins:", lost)
        print("Number of tie games:", tied)
        print("Total # of games played is:", games)
        if games != 0:
            print("Percentage of Player wins: %.1f%%\n" % (won / games * 100))
        else:
            print("Percentage of Player wins: 0.0%\n")
    else:
        print("Invalid input!\nPlease enter an integer value between 1 and 4.\n")
