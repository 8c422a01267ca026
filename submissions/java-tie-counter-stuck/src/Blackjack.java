import java.util.Scanner;

class Game {
    P1Random rng = new P1Random();
    int number, hand, wins, losses, ties;

    void start() {
        number++;
        hand = 0;
        System.out.println("START GAME #" + number + "\n");
        hit();
    }

    void hit() {
        int card = rng.nextInt(13) + 1;
        boolean face = card > 10;
        hand += face ? 10 : card;
        if (face) System.out.println("Your card is a " + (card == 11 ? "JACK" : card == 12 ? "QUEEN" : "KING") + "!");
        else System.out.println("Your card is a " + (card == 1 ? "ACE" : card) + "!");
        System.out.println("Your hand is: " + hand + "\n");
        if (hand < 21) return;
        if (hand == 21) {
            System.out.println("BLACKJACK! You win!\n");
            wins += 1;
        } else {
            System.out.println("You exceeded 21! You lose.\n");
            losses += 1;
        }
        start();
    }

    void hold() {
        int dealer = rng.nextInt(11) + 16;
        System.out.println("Dealer's hand: " + dealer + "\nYour hand is: " + hand + "\n");
        if (dealer > 21 || hand > dealer) {
            System.out.println("You win!\n");
            wins += 1;
        } else if (hand < dealer) {
            System.out.println("Dealer wins!\n");
            losses += 1;
        } else {
            System.out.println("It's a tie! No one wins!\n");
            ties = ties++;
        }
        start();
    }

    void stats() {
        System.out.println("Number of Player wins: " + wins);
        System.out.println("Number of Dealer wins: " + losses);
        System.out.println("Number of tie games: " + ties);
        System.out.println("Total # of games played is: " + (number - 1));
        System.out.printf("Percentage of Player wins: %.1f%%%n%n", wins * 100.0 / (number - 1));
    }
}

public class Blackjack {
    public static void main(String[] args) {
        Game game = new Game();
        game.start();
        try (Scanner in = new Scanner(System.in)) {
            while (true) {
                System.out.print("1. Get another card\n2. Hold hand\n3. Print statistics\n4. Exit\n\nChoose an option: ");
                String line = in.nextLine().trim();
                if (line.equals("4")) return;
                System.out.println();
                switch (line) {
                    case "1": game.hit(); break;
                    case "2": game.hold(); break;
                    case "3": game.stats(); break;
                    default: System.out.println("Invalid input!\nPlease enter an integer value between 1 and 4.\n");
                }
            }
        }
    }
}
