format: 1
title: Blackjack
reference: blackjack.py
rules: judging
cases: ../cases
heading: "START GAME #"
unexplained: wording

languages:
  python:
    provided: [p1_random.py]
  java:
    entry: BlackJack.java
    provided: [P1Random.java]
    reference_imports: {p1_random: java_random.py}

rubric:
  game-number:   {points: 5,  description: Games are numbered in order.}
  cards:         {points: 15, description: Every card is named and adds its value to the hand.}
  menu:          {points: 5,  description: Every read follows the menu and the prompt.}
  blackjack:     {points: 7,  description: Reaching 21 wins the game on the spot.}
  bust:          {points: 7,  description: Passing 21 loses the game on the spot.}
  dealer-bust:   {points: 5,  description: The player wins when the dealer passes 21.}
  higher-hand:   {points: 5,  description: The player wins with the higher hand.}
  dealer-wins:   {points: 5,  description: The dealer wins with the higher hand.}
  tie:           {points: 5,  description: Nobody wins with equal hands.}
  statistics:    {points: 10, description: Option 3 gives the right counts and disturbs nothing.}
  percentage:    {points: 5,  description: The percentage fits the counts and has one decimal.}
  invalid-input: {points: 5,  description: Any other number is refused and the game goes on.}
  exit:          {points: 3,  description: Option 4 quits without another word.}
  random-order:  {points: 10, description: One P1Random is drawn from as the handout says.}
  wording:       {points: 4,  description: "Words, capitals and punctuation match."}
  spacing:       {points: 4,  description: Spaces and blank lines match.}

# Where the handout is silent or can be read two ways, nobody loses points.
accept:
  # The handout has one line and the course's sample has two.
  - expected: "Invalid input! Please enter"
    also: "Invalid input!\nPlease enter"
readings:
  # 5 wins of 16 is 31.25, which Java prints as 31.3 and Python as 31.2.
  - {ROUNDING: ROUND_HALF_DOWN}
advisory:
  - line: "Total # of games played is: 0"
    note: >-
      Statistics asked for before any game has ended should show 0.0%, and here they crash or
      differ. The handout leaves this open, so that answer is not checked and costs no points.

limits:
  cpu_seconds: 2
  idle_seconds: 3
  wall_seconds: 120
  compile_seconds: 4
  memory_mb: 128
  output_kb: 64
  processes: 32
  file_kb: 1024
  scratch_kb: 4096
  source_kb: 1024
  source_files: 200
