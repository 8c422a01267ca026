import java.util.ArrayList;
import java.util.Collections;
import java.util.Scanner;

public class BlackJack {
    static class P1Random {
        long seed;

        int half() {
            seed = 1103515245L * seed + 12345L;
            return (int) (Math.abs(seed) / 65536 % 32767);
        }

        int nextInt(int limit) {
            return (half() * 65536 + half()) % limit;
        }
    }

    enum Winner { PLAYER, DEALER, NOBODY }

    static final P1Random RNG = new P1Random();
    static final Scanner INPUT = new Scanner(System.in);
    static ArrayList<Winner> log = new ArrayList<>();

    public static void main(String[] args) {
        while (true) {
            say("START GAME #" + (log.size() + 1));
            log.add(play());
        }
    }

    static void say(String text) {
        System.out.println(text);
        System.out.println();
    }

    static Winner end(String text, Winner winner) {
        say(text);
        return winner;
    }

    static int draw(int hand) {
        int card = RNG.nextInt(13) + 1;
        String[] court = {"JACK", "QUEEN", "KING"};
        String name = Integer.toString(card);
        if (card == 1) name = "ACE";
        if (card > 10) name = court[card - 11];
        hand += Math.min(10, card);
        say("Your card is a " + name + "!\nYour hand is: " + hand);
        return hand;
    }

    static Winner play() {
        int hand = draw(0);
        for (;;) {
            if (hand == 21) return end("BLACKJACK! You win!", Winner.PLAYER);
            if (hand > 21) return end("You exceeded 21! You lose.", Winner.DEALER);
            say("1. Get another card\n2. Hold hand\n3. Print statistics\n4. Exit");
            System.out.print("Choose an option: ");
            int option = Integer.parseInt(INPUT.nextLine());
            if (option == 4) System.exit(0);
            System.out.println();
            if (option == 1) {
                hand = draw(hand);
            } else if (option == 2) {
                int dealer = RNG.nextInt(11) + 16;
                say("Dealer's hand: " + dealer + "\nYour hand is: " + hand);
                if (dealer == hand) return end("It's a tie! No one wins!", Winner.NOBODY);
                if (dealer > 21 || dealer < hand) return end("You win!", Winner.PLAYER);
                return end("Dealer wins!", Winner.DEALER);
            } else if (option == 3) {
                int wins = Collections.frequency(log, Winner.PLAYER);
                System.out.println("Number of Player wins: " + wins);
                System.out.println("Number of Dealer wins: " + Collections.frequency(log, Winner.DEALER));
                System.out.println("Number of tie games: " + Collections.frequency(log, Winner.NOBODY));
                System.out.println("Total # of games played is: " + log.size());
                say(String.format("Percentage of Player wins: %.1f%%", log.isEmpty() ? 0.0 : wins * 100.0 / log.size()));
            } else {
                say("Invalid input! Please enter an integer value between 1 and 4.");
            }
        }
    }
}
