from p1_random import P1Random

rng = P1Random()
print("START GAME #1\n")
hand = rng.next_int(13) + 1
print("Your card is a " + str(hand) + "!")
print("Your hand is:", hand)

while True:
    print("\n1. Get another card\n2. Hold hand\n3. Print statistics\n4. Exit\n")
    option = int(input("Choose an option: "))
    if option == 1
        hand += rng.next_int(13) + 1
        print("Your hand is:", hand)
    elif option == 4:
        break
