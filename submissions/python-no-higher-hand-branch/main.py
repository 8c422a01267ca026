from p1_random import P1Random

rng = P1Random()


def pull():
    value = rng.next_int(13) + 1
    for number, face in [(1, 'ACE'), (11, 'JACK'), (12, 'QUEEN'), (13, 'KING')]:
        if value == number:
            print('Your card is a ' + face + '!')
            break
    else:
        print('Your card is a ' + str(value) + '!')
    return value if value < 11 else 10


count = user = computer = draws = 0
selection = None
while selection != 4:
    count += 1
    print('START GAME #', count)
    print()
    user_hand = pull()
    print('Your hand is:', user_hand)
    print()
    while user_hand < 21:
        print('1. Get another card\n2. Hold hand\n3. Print statistics\n4. Exit\n')
        selection = int(input('Choose an option: '))
        if selection == 4:
            break
        print()
        if selection == 1:
            user_hand += pull()
            print('Your hand is:', user_hand)
            print()
        elif selection == 2:
            computer_hand = rng.next_int(11) + 16
            print("Dealer's hand:", computer_hand)
            print('Your hand is:', user_hand)
            print()
            if computer_hand > 21:
                print('You win!\n')
                user += 1
            elif computer_hand == user_hand:
                print("It's a tie! No one wins!\n")
                draws += 1
            elif computer_hand > user_hand:
                print('Dealer wins!\n')
                computer += 1
            break
        elif selection == 3:
            print('Number of Player wins:', user)
            print('Number of Dealer wins:', computer)
            print('Number of tie games:', draws)
            print('Total # of games played is:', count - 1)
            print('Percentage of Player wins:', str(user / (count - 1) * 100) + '%\n')
        else:
            print('Invalid input!\nPlease enter an integer value between 1 and 4.\n')
    if user_hand == 21:
        print('BLACKJACK! You win!\n')
        user += 1
    elif user_hand > 21:
        print('You exceeded 21! You lose.\n')
        computer += 1
