import java.util.Scanner;

public class Blackjack {
    public static void main(String[] args) {
        Scanner scnr = new Scanner(System.in);
        P1Random rng = new P1Random();
        int game = 0, wins = 0, losses = 0, ties = 0;
        int option = 0;

        while (option != 4) {
            game++;
            System.out.println("START GAME #" + game);
            int hand = 0;
            boolean over = false;
            option = 1;
            while (!over && option != 4) {
                System.out.println();
                if (option == 1) {
                    int card = rng.nextInt(13) + 1;
                    if (card == 1) {
                        System.out.println("Your card is a ACE!");
                    } else if (card == 11) {
                        System.out.println("Your card is a JACK!");
                    } else if (card == 12) {
                        System.out.println("Your card is a QUEEN!");
                    } else if (card == 13) {
                        System.out.println("Your card is a KING!");
                    } else {
                        System.out.println("Your card is a " + card + "!");
                    }
                    hand += Math.min(card, 10);
                    System.out.println("Your hand is: " + hand + "\n");
                    if (hand == 21) {
                        System.out.println("BLACKJACK! You win!\n");
                        wins++;
                        over = true;
                    } else if (hand > 21) {
                        System.out.println("You exceeded 21! You lose.\n");
                        losses++;
                        over = true;
                    }
                } else if (option == 2) {
                    int dealer = rng.nextInt(11) + 16;
                    System.out.println("Dealer's hand: " + dealer);
                    System.out.println("Your hand is: " + hand + "\n");
                    if (dealer > 21 || hand > dealer) {
                        System.out.println("You win!\n");
                        wins++;
                    } else if (hand == dealer) {
                        System.out.println("It's a tie! No one wins!\n");
                        ties++;
                    } else {
                        System.out.println("Dealer wins!\n");
                        losses++;
                    }
                    over = true;
                } else if (option == 3) {
                    System.out.println("Number of Player wins: " + wins);
                    System.out.println("Number of Dealer wins: " + losses);
                    System.out.println("Number of tie games: " + ties);
                    System.out.println("Total # of games played is: " + (game - 1));
                    System.out.printf("Percentage of Player wins: %.1f%%\n\n", 100.0 * wins / (game - 1));
                } else {
                    System.out.println("Invalid input!");
                    System.out.println("Please enter an integer value between 1 and 4.\n");
                }
                if (!over) {
                    System.out.println("1. Get another card\n2. Hold hand\n3. Print statistics\n4. Exit\n");
                    System.out.print("Choose an option: ");
                    option = scnr.nextInt();
                }
            }
        }
    }
}
