import p1_random as rand

s = {"rng": rand.P1Random(), "game": 0, "hand": 0, "Player": 0, "Dealer": 0, "tie": 0}


def option_one():
    card = 1 + s["rng"].next_int(13)
    s["hand"] += 10 if card in (11, 12, 13) else card
    card = dict(zip((1, 11, 12, 13), ("ACE", "JACK", "QUEEN", "KING"))).get(card, card)
    print(f"Your card is a {card}!\nYour hand is: {s['hand']}\n")
    if s["hand"] == 21:
        print("BLACKJACK! You win!\n")
        return "Player"
    if s["hand"] > 21:
        print("You exceeded 21! You lose :(\n")
        return "Dealer"


def option_two():
    dealer = 16 + s["rng"].next_int(11)
    print(f"Dealer's hand: {dealer}\nYour hand is: {s['hand']}\n")
    if dealer >= 21 or dealer < s["hand"]:
        print("You win!\n")
        return "Player"
    if dealer > s["hand"]:
        print("Dealer wins!\n")
        return "Dealer"
    print("It's a tie! No one wins!\n")
    return "tie"


def option_three():
    for who in "Player", "Dealer":
        print(f"Number of {who} wins: {s[who]}")
    print(f"Number of tie games: {s['tie']}")
    print(f"Total # of games played is: {s['game'] - 1}")
    print(f"Percentage of Player wins: {s['Player'] / max(s['game'] - 1, 1):.1%}\n")


while True:
    if s["hand"] == 0:
        s["game"] += 1
        print(f"START GAME #{s['game']}\n")
        option_one()
    for n, item in (1, "Get another card"), (2, "Hold hand"), (3, "Print statistics"), (4, "Exit"):
        print(f"{n}. ", item)
    n = int(input("\nChoose an option: "))
    if n == 4:
        break
    print()
    if 1 <= n <= 3:
        winner = [option_one, option_two, option_three][n - 1]()
        if winner != None:
            s[winner] += 1
            s["hand"] = 0
    else:
        print("Invalid input! Please enter an integer value between 1 and 4.\n")
