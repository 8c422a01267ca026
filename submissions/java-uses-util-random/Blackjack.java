import java.util.Random;
import java.util.Scanner;

public class Blackjack {
    public static void main(String[] args) {
        Random rand = new Random(21);
        Scanner console = new Scanner(System.in);
        String[] labels = {"ACE", "2", "3", "4", "5", "6", "7", "8", "9", "10", "JACK", "QUEEN", "KING"};
        StringBuilder screen = new StringBuilder("START GAME #1\n");
        int round = 1, wins = 0, losses = 0, total = 0;
        int selection = 1;

        while (selection != 4) {
            String ending = null;
            screen.append('\n');
            if (selection == 1) {
                int k = rand.nextInt(13);
                total += k < 10 ? k + 1 : 10;
                screen.append("Your card is a ").append(labels[k]).append("!\n");
                screen.append("Your hand is: ").append(total).append("\n\n");
                if (total == 21) { ending = "BLACKJACK! You win!"; wins++; }
                if (total > 21) { ending = "You exceeded 21! You lose."; losses++; }
            } else if (selection == 2) {
                int house = rand.nextInt(11) + 16;
                screen.append("Dealer's hand: ").append(house).append('\n');
                screen.append("Your hand is: ").append(total).append("\n\n");
                if (house == total) { ending = "It's a tie! No one wins!"; }
                else if (house < total || house > 21) { ending = "You win!"; wins++; }
                else { ending = "Dealer wins!"; losses++; }
            } else if (selection == 3) {
                screen.append("Number of Player wins: ").append(wins);
                screen.append("\nNumber of Dealer wins: ").append(losses);
                screen.append("\nNumber of tie games: ").append(round - 1 - wins - losses);
                screen.append("\nTotal # of games played is: ").append(round - 1);
                screen.append(String.format("\nPercentage of Player wins: %.1f%%\n\n", wins * 100.0 / (round - 1)));
            } else {
                screen.append("Invalid input!\nPlease enter an integer value between 1 and 4.\n\n");
            }

            if (ending != null) {
                round++;
                screen.append(ending).append("\n\nSTART GAME #").append(round).append('\n');
                total = 0;
                selection = 1;
            } else {
                screen.append("1. Get another card\n2. Hold hand\n3. Print statistics\n4. Exit\n\nChoose an option: ");
                System.out.print(screen);
                screen.setLength(0);
                selection = console.nextInt();
            }
        }
    }
}
