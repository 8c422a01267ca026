import time
import project1.p1_random as p1


class Table:
    def __init__(self):
        self.rng = p1.P1Random()
        self.game = 0
        self.won = self.lost = self.tied = 0

    def new_game(self):
        self.game += 1
        self.hand = 0
        print('START GAME #{}\n'.format(self.game))
        if self.game == 1:
            time.sleep(0.05)  # shuffling!
        self.hit()

    def finish(self, text, won=0, lost=0, tied=0):
        print(text, end='\n\n')
        self.won += won
        self.lost += lost
        self.tied += tied
        self.new_game()

    def hit(self):
        n = self.rng.next_int(13) + 1
        label = n
        if n == 1:
            label = 'ACE'
        if n > 10:
            label = ('JACK', 'QUEEN', 'KING')[n - 11]
            n = 10
        self.hand += n
        print('Your card is a {}!\nYour hand is: {}\n'.format(label, self.hand))
        if self.hand > 21:
            self.finish('You exceeded 21! You lose.', lost=1)
        elif self.hand == 21:
            self.finish('BLACKJACK! You win!', won=1)

    def hold(self):
        other = self.rng.next_int(11) + 16
        print('Dealer\'s hand: {}\nYour hand is: {}\n'.format(other, self.hand))
        if other == self.hand:
            self.finish('It\'s a tie! No one wins!', tied=1)
        elif other in range(self.hand, 22):
            self.finish('Dealer wins!', lost=1)
        else:
            self.finish('You win!', won=1)

    def stats(self):
        done = self.game - 1
        print('Number of Player wins: {}'.format(self.won))
        print('Number of Dealer wins: {}'.format(self.lost))
        print('Number of tie games: {}'.format(self.tied))
        print('Total # of games played is: {}'.format(done))
        print('Percentage of Player wins: {:.1%}\n'.format(self.won / done if done else 0))

    def invalid(self):
        print('Invalid input! Please enter an integer value between 1 and 4.\n')


table = Table()
actions = {1: table.hit, 2: table.hold, 3: table.stats}
table.new_game()
while True:
    print('1. Get another card', '2. Hold hand', '3. Print statistics', '4. Exit', '', sep='\n')
    key = int(input('Choose an option: '))
    if key == 4:
        break
    print()
    actions.get(key, table.invalid)()
