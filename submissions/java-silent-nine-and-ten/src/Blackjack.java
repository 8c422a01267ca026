import java.util.Scanner;

public class Blackjack {
    public static int show(int card) {
        switch (card) {
            case 1: System.out.println("Your card is a ACE!"); break;
            case 2: System.out.println("Your card is a 2!"); break;
            case 3: System.out.println("Your card is a 3!"); break;
            case 4: System.out.println("Your card is a 4!"); break;
            case 5: System.out.println("Your card is a 5!"); break;
            case 6: System.out.println("Your card is a 6!"); break;
            case 7: System.out.println("Your card is a 7!"); break;
            case 8: System.out.println("Your card is a 8!"); break;
            case 11: System.out.println("Your card is a JACK!"); return 10;
            case 12: System.out.println("Your card is a QUEEN!"); return 10;
            case 13: System.out.println("Your card is a KING!"); return 10;
        }
        return card;
    }

    public static void main(String[] args) {
        Scanner s = new Scanner(System.in);
        P1Random r = new P1Random();
        double win = 0, lose = 0, tie = 0;
        for (int g = 1; g > 0; g++) {
            System.out.println("START GAME #" + g + "\n");
            int h = show(r.nextInt(13) + 1);
            System.out.println("Your hand is: " + h + "\n");
            while (win + lose + tie < g) {
                System.out.println("1. Get another card\n2. Hold hand\n3. Print statistics\n4. Exit\n");
                System.out.println("Choose an option: ");
                int o = s.nextInt();
                if (o == 4) {
                    System.exit(0);
                }
                System.out.println();
                if (o == 1) {
                    h += show(r.nextInt(13) + 1);
                    System.out.println("Your hand is: " + h + "\n");
                    if (h == 21) { win++; System.out.println("BLACKJACK! You win!\n"); }
                    if (h > 21) { lose++; System.out.println("You exceeded 21! You lose.\n"); }
                } else if (o == 2) {
                    int d = r.nextInt(11) + 16;
                    System.out.println("Dealer's hand: " + d + "\nYour hand is: " + h + "\n");
                    if (d > 21 || h > d) { win++; System.out.println("You win!\n"); }
                    else if (h == d) { tie++; System.out.println("It's a tie! No one wins!\n"); }
                    else { lose++; System.out.println("Dealer wins!\n"); }
                } else if (o == 3) {
                    double pct = Math.round(win / (g - 1) * 100);
                    System.out.println("Number of Player wins: " + (int) win);
                    System.out.println("Number of Dealer wins: " + (int) lose);
                    System.out.println("Number of tie games: " + (int) tie);
                    System.out.println("Total # of games played is: " + (g - 1));
                    System.out.println("Percentage of Player wins: " + pct + "%\n");
                } else {
                    System.out.println("Invalid input!\nPlease enter an integer value between 1 and 4.\n");
                }
            }
        }
    }
}
