MENU = """1. Get another card
2. Hold hand
3. Print statistics
4. Exit

Choose an option: """


def say(*lines):
    for line in lines:
        print(line)
    print()


def card(name, total):
    say("Your card is a " + name + "!", "Your hand is: " + str(total))


def stats(me, dealer, ties):
    games = me + dealer + ties
    say(
        "Number of Player wins: %d" % me,
        "Number of Dealer wins: %d" % dealer,
        "Number of tie games: %d" % ties,
        "Total # of games played is: %d" % games,
        "Percentage of Player wins: %.1f%%" % (100 * me / max(games, 1)),
    )
