import java.util.ArrayList;
import java.util.Scanner;

public class Blackjack {
    // one row per game: player won, dealer won, tie
    static ArrayList<int[]> rows = new ArrayList<>();

    static void record(String message, int column) {
        int[] row = new int[1000];
        row[column] = 1;
        rows.add(row);
        System.out.println(message + "\n");
    }

    static void statistics() {
        int won = 0, lost = 0, tied = 0;
        for (int i = 0; i < rows.size(); i++) {
            int[] row = rows.get(i).clone();
            won += row[0];
            lost += row[1];
            tied += row[2];
            rows.add(row);
        }
        System.out.println("Number of Player wins: " + won);
        System.out.println("Number of Dealer wins: " + lost);
        System.out.println("Number of tie games: " + tied);
        System.out.println("Total # of games played is: " + rows.size());
        System.out.printf("Percentage of Player wins: %.1f%%\n\n", won * 100.0 / Math.max(1, rows.size()));
    }

    public static void main(String[] args) {
        Scanner input = new Scanner(System.in);
        P1Random rng = new P1Random();
        int hand = 0;
        while (true) {
            if (hand == 0) System.out.println("START GAME #" + (rows.size() + 1));
            else System.out.print("1. Get another card\n2. Hold hand\n3. Print statistics\n4. Exit\n\nChoose an option: ");
            int option = hand == 0 ? 1 : input.nextInt();
            if (option == 4) break;
            System.out.println();
            if (option == 1) {
                int card = rng.nextInt(13) + 1;
                hand += card > 10 ? 10 : card;
                String name = card == 13 ? "KING" : card == 12 ? "QUEEN" : card == 11 ? "JACK" : card == 1 ? "ACE" : "" + card;
                System.out.println("Your card is a " + name + "!\nYour hand is: " + hand + "\n");
                if (hand == 21) record("BLACKJACK! You win!", 0);
                if (hand > 21) record("You exceeded 21! You lose.", 1);
                if (hand >= 21) hand = 0;
            } else if (option == 2) {
                int dealer = rng.nextInt(11) + 16;
                System.out.println("Dealer's hand: " + dealer + "\nYour hand is: " + hand + "\n");
                if (dealer > 21 || dealer < hand) record("You win!", 0);
                else if (dealer > hand) record("Dealer wins!", 1);
                else record("It's a tie! No one wins!", 2);
                hand = 0;
            } else if (option == 3) {
                statistics();
            } else {
                System.out.println("Invalid input! Please enter an integer value between 1 and 4.\n");
            }
        }
    }
}
