import java.util.Scanner;

public class Blackjack {
    public static void main(String[] args) {
        Scanner in = new Scanner(System.in);
        P1Random rng = new P1Random();
        String[] cards = {"ACE", "2", "3", "4", "5", "6", "7", "8", "9", "10", "JACK", "QUEEN", "KING"};
        int[] count = new int[3];
        int games = 0, hand = 0, choice = 1;
        boolean playing = true;
        while (playing) {
            while (choice != 4) {
                int slot = -1;
                System.out.println(hand == 0 ? "START GAME #" + (games + 1) + "\n" : "");
                if (choice == 1) {
                    int i = rng.nextInt(cards.length);
                    hand += Math.min(i, 9) + 1;
                    System.out.printf("Your card is a %s!\nYour hand is: %s\n\n", cards[i], hand);
                    if (hand == 21) { slot = 0; System.out.println("BLACKJACK! You win!\n"); }
                    if (hand > 21) { slot = 1; System.out.println("You exceeded 21! You lose.\n"); }
                } else if (choice == 2) {
                    int dealer = 16 + rng.nextInt(11);
                    System.out.printf("Dealer's hand: %s\nYour hand is: %s\n\n", dealer, hand);
                    if (dealer > 21 || hand > dealer) { slot = 0; System.out.println("You win!\n"); }
                    else if (hand < dealer) { slot = 1; System.out.println("Dealer wins!\n"); }
                    else { slot = 2; System.out.println("It's a tie! No one wins!\n"); }
                } else if (choice == 3) {
                    String[] rows = {"Player wins", "Dealer wins", "tie games"};
                    for (int i = 0; i < 3; i++) {
                        System.out.println("Number of " + rows[i] + ": " + count[i]);
                    }
                    System.out.println("Total # of games played is: " + games);
                    System.out.printf("Percentage of Player wins: %.1f%%\n\n", count[0] * 100.0 / games);
                } else {
                    System.out.println("Invalid input!\nPlease enter an integer value between 1 and 4.\n");
                }
                if (slot >= 0) {
                    count[slot]++;
                    games++;
                    hand = 0;
                    choice = 1;
                    break;
                }
                System.out.print("1. Get another card\n2. Hold hand\n3. Print statistics\n4. Exit\n\nChoose an option: ");
                choice = in.nextInt();
            }
        }
    }
}
