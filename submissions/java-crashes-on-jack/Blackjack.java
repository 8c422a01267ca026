import java.util.Scanner;

public class Blackjack {
    static String[] faces = {"QUEEN", "KING", "JACK"};

    static String nameOf(int card) {
        if (card == 1) return "ACE";
        if (card <= 10) return Integer.toString(card);
        return faces[(card - 12) % 3];
    }

    static void turn(Scanner in, P1Random rng, int choice, int hand, int w, int l, int t) {
        int games = w + l + t;
        if (choice == 4) return;
        if (hand == 0) System.out.println("START GAME #" + (games + 1));
        System.out.println();
        if (choice == 1) {
            int card = rng.nextInt(13) + 1;
            hand += Math.min(card, 10);
            System.out.println("Your card is a " + nameOf(card) + "!");
            System.out.println("Your hand is: " + hand + "\n");
            if (hand == 21) { System.out.println("BLACKJACK! You win!\n"); w++; }
            else if (hand > 21) { System.out.println("You exceeded 21! You lose.\n"); l++; }
        } else if (choice == 2) {
            int dealer = rng.nextInt(11) + 16;
            System.out.println("Dealer's hand: " + dealer);
            System.out.println("Your hand is: " + hand + "\n");
            if (dealer == hand) { System.out.println("It's a tie! No one wins!\n"); t++; }
            else if (dealer > hand && dealer < 22) { System.out.println("Dealer wins!\n"); l++; }
            else { System.out.println("You win!\n"); w++; }
        } else if (choice == 3) {
            double percent = games == 0 ? 0 : w * 100 / games;
            System.out.println("Number of Player wins: " + w + "\nNumber of Dealer wins: " + l);
            System.out.println("Number of tie games: " + t + "\nTotal # of games played is: " + games);
            System.out.printf("Percentage of Player wins: %.1f%%\n\n", percent);
        } else {
            System.out.println("Invalid input! Please enter an integer value between 1 and 4.\n");
        }
        if (w + l + t > games) {
            turn(in, rng, 1, 0, w, l, t);
        } else {
            System.out.print("1. Get another card\n2. Hold hand\n3. Print statistics\n4. Exit\n\nChoose an option: ");
            turn(in, rng, in.nextInt(), hand, w, l, t);
        }
    }

    public static void main(String[] args) {
        turn(new Scanner(System.in), new P1Random(), 1, 0, 0, 0, 0);
    }
}
