package project1;

import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStreamReader;

public class Blackjack {
    private static final String[] NAMES = {"ACE", "2", "3", "4", "5", "6", "7", "8", "9", "10", "JACK", "QUEEN", "KING"};
    private final BufferedReader reader = new BufferedReader(new InputStreamReader(System.in));
    private final P1Random random = new P1Random();
    private final Score score = new Score();
    private int hand;

    public static void main(String[] args) throws IOException {
        Blackjack table = new Blackjack();
        while (table.playGame()) {
            System.out.println();
        }
    }

    private void deal() {
        int index = random.nextInt(13);
        hand += Math.min(index + 1, 10);
        System.out.printf("%nYour card is a %s!%nYour hand is: %d%n%n", NAMES[index], hand);
    }

    private void hold() {
        int dealer = random.nextInt(11) + 16;
        System.out.printf("%nDealer's hand: %d%nYour hand is: %d%n%n", dealer, hand);
        if (dealer == hand) {
            score.ties++;
            System.out.println("It's a tie! No one wins!");
        } else if (dealer > hand && dealer <= 21) {
            score.dealer++;
            System.out.println("Dealer wins!");
        } else {
            score.player++;
            System.out.println("You win!");
        }
    }

    private boolean playGame() throws IOException {
        System.out.println("START GAME #" + (score.games() + 1));
        hand = 0;
        deal();
        while (hand < 21) {
            System.out.printf("1. Get another card%n2. Hold hand%n3. Print statistics%n4. Exit%n%nChoose an option: ");
            switch (Integer.parseInt(reader.readLine().trim())) {
                case 1:
                    deal();
                    break;
                case 2:
                    hold();
                    return true;
                case 3:
                    System.out.println("\n" + score + "\n");
                    break;
                case 4:
                    return false;
                default:
                    System.out.println("\nInvalid input! Please enter an integer value between 1 and 4.\n");
            }
        }
        if (hand == 21) {
            score.player++;
            System.out.println("BLACKJACK! You win!");
        } else {
            score.dealer++;
            System.out.println("You exceeded 21! You lose.");
        }
        return true;
    }
}
