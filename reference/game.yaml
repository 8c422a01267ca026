# This term's game. The reference, the generators, the cases and the feedback all follow this file.
seed: 0          # the generator's first state
target: 21       # a hand of this wins on the spot, and a higher one loses
dealer_low: 16   # the dealer's hand is drawn from this range, both ends included
dealer_high: 26

# Each card's name and what it adds to the hand, in the order of the numbers drawn.
cards: {ACE: 1, 2: 2, 3: 3, 4: 4, 5: 5, 6: 6, 7: 7, 8: 8, 9: 9, 10: 10, JACK: 10, QUEEN: 10, KING: 10}

# {} stands for the line's value, and {target}, {dealer_low} and {dealer_high} for those numbers.
text:
  banner: "START GAME #{}"
  card: "Your card is a {}!"
  hand: "Your hand is: {}"
  menu1: "1. Get another card"
  menu2: "2. Hold hand"
  menu3: "3. Print statistics"
  menu4: "4. Exit"
  prompt: "Choose an option:"
  dealer: "Dealer's hand: {}"
  blackjack: "BLACKJACK! You win!"
  bust: "You exceeded {target}! You lose."
  win: "You win!"
  lose: "Dealer wins!"
  tie: "It's a tie! No one wins!"
  wins: "Number of Player wins: {}"
  losses: "Number of Dealer wins: {}"
  ties: "Number of tie games: {}"
  total: "Total # of games played is: {}"
  percentage: "Percentage of Player wins: {}%"
  invalid: "Invalid input! Please enter an integer value between 1 and 4."
