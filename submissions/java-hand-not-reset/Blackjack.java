import java.io.*;

public class Blackjack {
    public static void main(String[] args) throws Exception {
        BufferedReader br = new BufferedReader(new InputStreamReader(System.in));
        PrintStream out = System.out;
        P1Random rng = new P1Random();
        int hand = 0, shown = 0, wins = 0, losses = 0, ties = 0;
        while (true) {
            int played = wins + losses + ties;
            int key;
            if (shown == played) {
                shown++;
                out.println("START GAME #" + shown);
                key = 1;
            } else {
                out.println("1. Get another card");
                out.println("2. Hold hand");
                out.println("3. Print statistics");
                out.println("4. Exit\n");
                out.print("Choose an option: ");
                key = Integer.valueOf(br.readLine());
                if (key == 4) return;
            }
            out.println();
            if (key == 1) {
                int c = rng.nextInt(13);
                hand += c > 9 ? 10 : c + 1;
                out.println("Your card is a " + "ACE/2/3/4/5/6/7/8/9/10/JACK/QUEEN/KING".split("/")[c] + "!");
                out.println("Your hand is: " + hand);
                if (hand == 21) {
                    out.println("\nBLACKJACK! You win!");
                    wins++;
                    hand = 0;
                } else if (hand > 21) {
                    out.println("\nYou exceeded 21! You lose.");
                    losses++;
                    hand = 0;
                }
            } else if (key == 2) {
                int dealer = rng.nextInt(11) + 16;
                out.println("Dealer's hand: " + dealer);
                out.println("Your hand is: " + hand + "\n");
                if (dealer > 21) {
                    out.println("You win!!");
                    wins++;
                    hand = 0;
                } else if (hand > dealer) {
                    out.println("You win!");
                    wins++;
                    hand = 0;
                } else if (hand < dealer) {
                    out.println("Dealer wins!");
                    losses++;
                } else {
                    out.println("It's a tie! No one wins!");
                    ties++;
                    hand = 0;
                }
            } else if (key == 3) {
                out.println("Number of Player wins: " + wins);
                out.println("Number of Dealer wins: " + losses);
                out.println("Number of tie games: " + ties);
                out.println("Total # of games played is: " + played);
                out.printf("Percentage of Player wins: %.1f%%\n", wins * 100.0 / played);
            } else {
                out.println("Invalid input! Please enter an integer value between 1 and 4.");
            }
            out.println();
        }
    }
}
