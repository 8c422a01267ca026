import java.util.Scanner;

public class Blackjack {
    static P1Random rng = new P1Random();
    static int hand, game, pWins, dWins, ties;

    static void card() {
        String[] deck = "ACE 2 3 4 5 6 7 8 9 10 JACK QUEEN KING".split(" ");
        int[] worth = {1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 10, 10, 10};
        int i = rng.nextInt(13);
        hand += worth[i];
        System.out.format("Your card is a %s!\nYour hand is: %d\n\n", deck[i], hand);
    }

    static void newGame() {
        hand = 0;
        System.out.format("START GAME #%d\n\n", ++game);
        card();
    }

    public static void main(String[] args) {
        Scanner kb = new Scanner(System.in);
        newGame();
        while (true) {
            System.out.format("1. Get another card\n2. Hold hand\n3. Print statistics\n4. Exit\n\nChoose an option: ");
            int option = kb.nextInt();
            if (option == 4) break;
            System.out.println();
            char result = ' ';
            switch (option) {
                case 1:
                    card();
                    if (hand == 21) result = 'J';
                    if (hand > 21) result = 'X';
                    break;
                case 2:
                    int dealer = rng.nextInt(11) + 16;
                    System.out.format("Dealer's hand: %d\nYour hand is: %d\n\n", dealer, hand);
                    result = dealer > 21 ? 'B' : hand > dealer ? 'W' : hand < dealer ? 'L' : 'T';
                    break;
                case 3:
                    System.out.format("Number of Player wins: %d\nNumber of Dealer wins: %d\n", pWins, dWins);
                    System.out.format("Number of tie games: %d\nTotal # of games played is: %d\n", ties, game - 1);
                    System.out.format("Percentage of Player wins: %.1f%%\n\n", 100d * pWins / (game - 1));
                    break;
                default:
                    System.out.format("Invalid input!\nPlease enter an integer value between 1 and 4.\n\n");
            }
            switch (result) {
                case 'J':
                    System.out.println("BLACKJACK! You win!\n");
                    pWins++;
                    break;
                case 'X':
                    System.out.println("You exceeded 21! You lose.\n");
                    dWins++;
                    break;
                case 'B':
                    System.out.println("You win!\n");
                    pWins++;
                    break;
                case 'W':
                    System.out.println("You win!\n");
                    pWins++;
                case 'L':
                    System.out.println("Dealer wins!\n");
                    dWins++;
                    break;
                case 'T':
                    System.out.println("It's a tie! No one wins!\n");
                    ties++;
                    break;
            }
            if (result != ' ') newGame();
        }
    }
}
