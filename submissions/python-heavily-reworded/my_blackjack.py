from p1_random import P1Random

dice = P1Random()
victories = defeats = pushes = 0


def take(running):
    rank = dice.next_int(13)
    title = "ACE,2,3,4,5,6,7,8,9,10,JACK,QUEEN,KING".split(",")[rank]
    running += rank + 1 if rank < 9 else 10
    print(f"You drew a {title}!")
    print(f"Your total is now {running}\n")
    return running


running = None
while True:
    if running is None:
        print(f"START GAME #{victories + defeats + pushes + 1}\n")
        running = take(0)
    print("1. Get another card\n2. Hold hand\n3. Print statistics\n4. Exit\n")
    wish = int(input("What would you like to do? "))
    if wish == 4:
        print("See you next time.")
        break
    print()
    if wish not in [1, 2, 3]:
        print("Invalid choice, pick a number from 1 to 4.\n")
    elif wish == 3:
        rounds = victories + defeats + pushes
        print("Player wins:", victories)
        print("Dealer wins:", defeats)
        print("Ties:", pushes)
        print("Games played:", rounds)
        print(f"Win percentage: {victories / rounds * 100 if rounds else 0:.1f}%\n")
    elif wish == 2:
        house = dice.next_int(11) + 16
        print("The dealer has", house)
        print(f"You have {running}\n")
        if house == running:
            pushes += 1
            print("It is a tie, nobody wins.\n")
        elif running < house and house < 22:
            defeats += 1
            print("The dealer wins this round.\n")
        else:
            victories += 1
            print("Congratulations, you win!\n")
        running = None
    else:
        running = take(running)
        if running > 21:
            defeats += 1
            print("You went over 21, so you lose.\n")
            running = None
        elif running == 21:
            victories += 1
            print("Blackjack, you win the round!\n")
            running = None
