import p1_random

CARDS = "ACE 2 3 4 5 6 7 8 9 10 JACK QUEEN KING".split()


class Deck:
    def __init__(self):
        self.rng = p1_random.P1Random()

    def card(self):
        spot = self.rng.next_int(13)
        return CARDS[spot], min(spot + 1, 10)

    def dealer(self):
        return 16 + self.rng.next_int(11)
