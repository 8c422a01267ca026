import java.util.Map;
import java.util.Scanner;

/** Project 1: a game of Blackjack in the console. */
public class BlackjackGame {
    private static final Map<Integer, String> SPECIAL = Map.of(1, "ACE", 11, "JACK", 12, "QUEEN", 13, "KING");
    private static Scanner scanner = new Scanner(System.in);
    private static P1Random generator = new P1Random();
    private static int playerWins, dealerWins, gamesPlayed;

    /** Asks until the answer is on the menu. */
    private static int prompt() {
        System.out.print("1. Get another card\n2. Hold hand\n3. Print statistics\n4. Exit\n\nChoose an option: ");
        int answer = scanner.nextInt();
        if (answer == 4) {
            System.exit(0);
        }
        System.out.println();
        if (answer < 1 || answer > 4) {
            System.err.println("Invalid input! Please enter an integer value between 1 and 4.");
            System.out.println();
            return prompt();
        }
        if (answer == 3) {
            System.out.printf("Number of Player wins: %d%n", playerWins);
            System.out.printf("Number of Dealer wins: %d%n", dealerWins);
            System.out.printf("Number of tie games: %d%n", gamesPlayed - playerWins - dealerWins);
            System.out.printf("Total # of games played is: %d%n", gamesPlayed);
            System.out.printf("Percentage of Player wins: %.2f%%%n%n", playerWins * 100.0 / gamesPlayed);
            return prompt();
        }
        return answer;
    }

    /** Plays one game from the first card to the result. */
    private static void play() {
        int hand = 0;
        do {
            var card = generator.nextInt(13) + 1;
            hand += Math.min(card, 10);
            System.out.printf("Your card is a %s!%n", SPECIAL.containsKey(card) ? SPECIAL.get(card) : card);
            System.out.printf("Your hand is: %d%n%n", hand);
        } while (hand < 21 && prompt() == 1);

        if (hand == 21) {
            playerWins++;
            System.out.println("BLACKJACK! You win!");
            return;
        }
        if (hand > 21) {
            dealerWins++;
            System.out.println("You exceeded 21! You lose.");
            return;
        }
        var dealer = generator.nextInt(11) + 16;
        System.out.printf("Dealer's hand: %d%nYour hand is: %d%n%n", dealer, hand);
        if (dealer > 21) {
            playerWins++;
            System.out.println("You win!");
        } else if (hand > dealer) {
            playerWins++;
            System.out.println("You Win!");
        } else if (hand < dealer) {
            dealerWins++;
            System.out.println("Dealer wins!");
        } else {
            System.out.println("It's a tie! No one wins!");
        }
    }

    public static void main(String[] args) {
        for (; ; gamesPlayed++) {
            System.out.printf("START GAME #%d%n%n", gamesPlayed + 1);
            play();
            System.out.println();
        }
    }
}
