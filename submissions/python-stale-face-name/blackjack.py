from p1_random import P1Random

if __name__ == '__main__':
	rng = P1Random()
	stats = dict(wins=0, losses=0, ties=0, games=0)
	state = 'start'
	while state != 'done':
		if state == 'start':
			print(f"START GAME #{stats['games'] + 1}\n")
			hand = 0
			face = ''
			state = 'card'
		elif state == 'card':
			card = rng.next_int(13) + 1
			if card == 11:
				face = 'JACK'
			if card == 12:
				face = 'QUEEN'
			if card == 13:
				face = 'KING'
			hand += min(card, 10)
			if card == 1:
				print('Your card is a ACE!')
			else:
				print(f'Your card is a {face or card}!')
			print(f'Your hand is: {hand}\n')
			state = 'menu'
			if hand == 21:
				print('BLACKJACK! You win!\n')
				state = 'wins'
			if hand > 21:
				print('You exceeded 21! You lose.\n')
				state = 'losses'
		elif state == 'menu':
			print('1. Get another card\n2. Hold hand\n3. Print statistics\n4. Exit\n')
			option = int(input('Choose an option:  '))
			state = {1: 'card', 2: 'hold', 3: 'stats', 4: 'done'}.get(option, 'bad')
			if state != 'done':
				print()
		elif state == 'hold':
			dealer = rng.next_int(11) + 16
			print(f"Dealer's hand: {dealer}\nYour hand is: {hand}\n")
			if hand == dealer:
				print("It's a tie! No one wins!\n")
				state = 'ties'
			elif hand > dealer or dealer > 21:
				print('You win!\n')
				state = 'wins'
			else:
				print('Dealer wins!\n')
				state = 'losses'
		elif state == 'stats':
			print('Number of Player wins: {wins}\nNumber of Dealer wins: {losses}'.format(**stats))
			print('Number of tie games: {ties}\nTotal # of games played is: {games}'.format(**stats))
			print(f"Percentage of Player wins: {100 * stats['wins'] / stats['games']:.1f}%\n")
			state = 'menu'
		elif state == 'bad':
			print('Invalid input!\nPlease enter an integer value between 1 and 4.\n')
			state = 'menu'
		else:
			stats[state] += 1
			stats['games'] += 1
			state = 'start'
