import java.util.Scanner;

public class Blackjack {

    public static int getMenuChoice() {
        System.out.println("1. Get another card");
        System.out.println("2. Hold hand");
        System.out.println("3. Print statistics");
        System.out.println("4. Exit");
        System.out.println();
        System.out.print("Choose an option: ");
        Scanner scanner = new Scanner(System.in);
        return scanner.nextInt();
    }

    public static String getCardName(int card) {
        switch (card) {
            case 1: return "ACE";
            case 11: return "JACK";
            case 12: return "QUEEN";
            case 13: return "KING";
        }
        return card + "";
    }

    public static int addCard(int card, int hand) {
        int newHand = hand + (card >= 11 ? 10 : card);
        System.out.println("\nYour card is a " + getCardName(card) + "!");
        System.out.println("Your hand is: " + newHand + "\n");
        return newHand;
    }

    public static void printStatistics(int player, int dealer, int games) {
        System.out.println("\nNumber of Player wins: " + player);
        System.out.println("Number of Dealer wins: " + dealer);
        System.out.println("Number of tie games: " + (games - player - dealer));
        System.out.println("Total # of games played is: " + games);
        System.out.print("Percentage of Player wins: ");
        System.out.printf("%.1f", player * 100f / games);
        System.out.println("%\n");
    }

    public static void main(String[] args) {
        P1Random random = new P1Random();
        int player = 0;
        int dealer = 0;
        int games = 0;
        while (true) {
            System.out.println("START GAME #" + (games + 1));
            int hand = addCard(random.nextInt(13) + 1, 0);
            int choice = 0;
            while (hand < 21 && choice != 2) {
                choice = getMenuChoice();
                if (choice == 1)
                    hand = addCard(random.nextInt(13) + 1, hand);
                else if (choice == 3)
                    printStatistics(player, dealer, games);
                else if (choice == 4)
                    return;
                else if (choice != 2)
                    System.out.println("\nInvalid input!\nPlease enter an integer value between 1 and 4.\n");
            }
            games++;
            if (hand == 21) {
                System.out.println("BLACKJACK! You win!\n");
                player++;
            } else if (hand > 21) {
                System.out.println("You exceeded 21! You lose.\n");
                dealer++;
            } else {
                int dealerHand = random.nextInt(11) + 16;
                System.out.println("\nDealer's hand: " + dealerHand + "\nYour hand is: " + hand + "\n");
                if (dealerHand > 21 || dealerHand < hand) {
                    System.out.println("You win!\n");
                    player++;
                } else if (dealerHand > hand) {
                    System.out.println("Dealer wins!\n");
                    dealer++;
                } else {
                    System.out.println("It's a tie! No one wins!\n");
                }
            }
        }
    }
}
