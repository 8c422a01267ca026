import java.util.Scanner;

public class Blackjack {
    private static class P1Random {
        private long next = 0L;

        private int nextShort() {
            next *= 1103515245L;
            next += 12345L;
            long size = next < 0 ? -next : next;
            return (int) ((size >> 16) % 32767);
        }

        public int nextInt(int limit) {
            int value = nextShort() << 16;
            value |= nextShort();
            return value % limit;
        }
    }

    private static int hand = 0;

    private static void take(int card) {
        String word = "" + card;
        if (card == 1) word = "ACE";
        else if (card == 11) word = "JACK";
        else if (card == 12) word = "QUEEN";
        else if (card == 13) word = "KING";
        hand += Math.min(card, 10);
        System.out.println("\nYour card is a " + word + "!\nYour hand is: " + hand + "\n");
    }

    public static void main(String[] args) {
        P1Random rng = new P1Random();
        Scanner stdin = new Scanner(System.in);
        int good = 0, bad = 0, even = 0;
        while (true) {
            int games = good + bad + even;
            if (hand == 0) {
                System.out.println("START GAME #" + (games + 1));
                take(rng.nextInt(13) + 1);
            }
            System.out.println("1. Get another card\n2. Hold hand\n3. Print statistics\n4. Exit");
            System.out.print("\nChoose an option: ");
            int option = stdin.nextInt();
            if (option == 4) {
                break;
            } else if (option == 3) {
                System.out.println("\nNumber of Player wins: " + good);
                System.out.println("Number of Dealer wins: " + bad);
                System.out.println("Number of tie games: " + even);
                System.out.println("Total # of games played is: " + games);
                System.out.println("Percentage of Player wins: " + String.format("%.1f", good * 100.0 / games) + "%\n");
            } else if (option == 2) {
                int dealer = rng.nextInt(11) + 16;
                System.out.println("\nDealer's hand: " + dealer + "\nYour hand is: " + hand + "\n");
                if (dealer <= 21 && dealer > hand) { bad++; System.out.println("Dealer wins!\n"); }
                else if (dealer == hand) { even++; System.out.println("It's a tie! No one wins!\n"); }
                else { good++; System.out.println("You win!\n"); }
                hand = 0;
            } else {
                int card = rng.nextInt(13) + 1;
                if (option != 1) {
                    System.out.println("\nInvalid input!\nPlease enter an integer value between 1 and 4.\n");
                    continue;
                }
                take(card);
                if (hand == 21) { good++; hand = 0; System.out.println("BLACKJACK! You win!\n"); }
                if (hand > 21) { bad++; hand = 0; System.out.println("You exceeded 21! You lose.\n"); }
            }
        }
    }
}
