import java.util.Scanner;

public class Blackjack {
    static final int HIT = 1, HOLD = 2, STATS = 3, EXIT = 4;
    static final int ACE = 1, JACK = 11, QUEEN = 12, KING = 13;
    static final int BEST = 21, DEALER_MAX = 26;
    static final String NL = System.lineSeparator();
    static final String MENU = String.join(NL, "1. Get another card", "2. Hold hand", "3. Print statistics", "4. Exit", "", "Choose an option: ");

    public static void main(String[] args) {
        final Scanner reader = new Scanner(System.in);
        final P1Random rng = new P1Random();
        int userWins = 0, houseWins = 0, draws = 0, userHand = 0;
        int action = HIT;
        while (action != EXIT) {
            final int finished = userWins + houseWins + draws;
            if (userHand == 0) {
                System.out.println("START GAME #" + (finished + 1));
            }
            System.out.print(NL);
            if (action == HIT) {
                int card = rng.nextInt(KING) + ACE;
                String text;
                switch (card) {
                    case ACE: text = "ACE"; break;
                    case JACK: text = "JACK"; break;
                    case QUEEN: text = "QUEEN"; break;
                    case KING: text = "KING"; break;
                    default: text = String.valueOf(card);
                }
                userHand += card >= JACK ? 10 : card;
                System.out.println("Your card is a " + text + "!" + NL + "Your hand is: " + userHand + NL);
                if (userHand == BEST) { System.out.println("BLACKJACK! You win!" + NL); userWins++; }
                if (userHand > BEST) { System.out.println("You exceeded 21! You lose." + NL); houseWins++; }
            } else if (action == HOLD) {
                int houseHand = rng.nextInt(DEALER_MAX + 1);
                System.out.println("Dealer's hand: " + houseHand + NL + "Your hand is: " + userHand + NL);
                if (houseHand > BEST || houseHand < userHand) { System.out.println("You win!" + NL); userWins++; }
                else if (houseHand > userHand) { System.out.println("Dealer wins!" + NL); houseWins++; }
                else { System.out.println("It's a tie! No one wins!" + NL); draws++; }
            } else if (action == STATS) {
                System.out.println("Number of Player wins: " + userWins + NL + "Number of Dealer wins: " + houseWins);
                System.out.println("Number of tie games: " + draws + NL + "Total # of games played is: " + finished);
                System.out.printf("Percentage of Player wins: %.1f%%%n%n", 100.0 * userWins / finished);
            } else {
                System.out.println("Invalid input!" + NL + "Please enter an integer value between 1 and 4." + NL);
            }
            if (userWins + houseWins + draws > finished) {
                userHand = 0;
                action = HIT;
            } else {
                System.out.print(MENU);
                action = reader.nextInt();
            }
        }
    }
}
