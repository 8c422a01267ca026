import java.util.Scanner;

public class Blackjack {
    public static void main(String[] args) {
        Scanner input = new Scanner(System.in);
        P1Random rng = new P1Random();
        int playerWins = 0;
        int dealerWins = 0;
        int ties = 0;
        int gameCount = 0;
        while (true) {
            System.out.println("START GAME #" + (gameCount + 1) + "\n");
            int card = rng.nextInt(13) + 1;
            int hand = 10;
            if (card == 11) System.out.println("Your card is a JACK!");
            else if (card == 12) System.out.println("Your card is a QUEEN!");
            else if (card == 13) System.out.println("Your card is a KING!");
            else if (card == 1) { System.out.println("Your card is a ACE!"); hand = 1; }
            else { System.out.println("Your card is a " + card + "!"); hand = card; }
            System.out.println("Your hand is: " + hand + "\n");

            boolean playersTurn = true;
            while (playersTurn) {
                System.out.println("1. Get another card\n2. Hold hand\n3. Print statistics\n4. Exit\n");
                System.out.print("Choose an option: ");
                int choice = input.nextInt();
                if (choice == 4) System.exit(0);
                System.out.println();
                if (choice == 1) {
                    card = rng.nextInt(13) + 1;
                    if (card == 11) { System.out.println("Your card is a JACK!"); hand += 10; }
                    else if (card == 12) { System.out.println("Your card is a QUEEN!"); hand += 10; }
                    else if (card == 13) { System.out.println("Your card is a KING!"); hand += 10; }
                    else if (card == 1) { System.out.println("Your card is a ACE!"); hand += 1; }
                    else { System.out.println("Your card is a " + card + "!"); hand += card; }
                    System.out.println("Your hand is: " + hand + "\n");
                    if (hand >= 21) playersTurn = false;
                } else if (choice == 2) {
                    playersTurn = false;
                } else if (choice == 3) {
                    System.out.println("Number of Player wins: " + playerWins);
                    System.out.println("Number of Dealer wins: " + dealerWins);
                    System.out.println("Number of tie games: " + ties);
                    System.out.println("Total # of games played is: " + gameCount);
                    System.out.printf("Percentage of Player wins: %.1f%%\n\n", playerWins * 100.0 / gameCount);
                } else {
                    System.out.println("Invalid input!\nPlease enter an integer value between 1 and 4.\n");
                }
            }

            gameCount++;
            if (hand == 21) {
                System.out.println("BLACKJACK! You win!\n");
                playerWins++;
                continue;
            }
            int dealerHand = rng.nextInt(11) + 16;
            if (hand > 21) {
                System.out.println("You exceeded 21! You lose.\n");
                dealerWins++;
                continue;
            }
            System.out.println("Dealer's hand: " + dealerHand);
            System.out.println("Your hand is: " + hand + "\n");
            if (dealerHand > 21 || hand > dealerHand) {
                System.out.println("You win!\n");
                playerWins++;
            } else if (hand == dealerHand) {
                System.out.println("It's a tie! No one wins!\n");
                ties++;
            } else {
                System.out.println("Dealer wins!\n");
                dealerWins++;
            }
        }
    }
}
