import java.util.*;

public class Blackjack {
    static class Card {
        String name;
        int points;

        Card(int number) {
            name = "" + number;
            points = number;
            if (number == 1) name = "ACE";
            if (number == 11) name = "JACK";
            if (number == 12) name = "QUEEN";
            if (number == 13) name = "King";
            if (number > 10) points = 10;
        }
    }

    static int sum(List<Card> cards) {
        int sum = 0;
        for (Card c : cards) sum += c.points;
        return sum;
    }

    public static void main(String[] args) {
        Scanner userInput = new Scanner(System.in);
        P1Random rng = new P1Random();
        List<Card> cards = new ArrayList<Card>();
        int playerScore = 0, dealerScore = 0, tieScore = 0;
        while (true) {
            int totalGames = playerScore + dealerScore + tieScore;
            int menu = 1;
            if (cards.isEmpty()) {
                System.out.println("START GAME #" + (totalGames + 1));
            } else {
                System.out.print("1. Get another card\n2. Hold hand\n3. Print statistics\n4. Exit\n\nChoose an option: ");
                menu = userInput.nextInt();
            }
            if (menu == 4) break;
            if (menu == 1) {
                Card card = new Card(rng.nextInt(13) + 1);
                cards.add(card);
                System.out.println("\nYour card is a " + card.name + "!");
                System.out.println("Your hand is: " + sum(cards) + "\n");
                if (sum(cards) == 21) {
                    System.out.println("BLACKJACK! You win!\n");
                    playerScore++;
                    cards.clear();
                } else if (sum(cards) > 21) {
                    System.out.println("You exceeded 21! You lose.\n");
                    dealerScore++;
                    cards.clear();
                }
            } else if (menu == 2) {
                int dealer = rng.nextInt(11) + 16;
                System.out.println("\nDealer's hand: " + dealer + "\nYour hand is: " + sum(cards) + "\n");
                if (dealer > 21) {
                    System.out.println("You win!\n");
                    playerScore++;
                } else if (dealer == sum(cards)) {
                    System.out.println("It's a tie! No one wins!\n");
                    tieScore++;
                } else {
                    System.out.println("Dealer wins!\n");
                    dealerScore++;
                }
                cards.clear();
            } else if (menu == 3) {
                double percentage = (double) playerScore / totalGames * 100;
                System.out.println("\nNumber of Player wins: " + playerScore);
                System.out.println("Number of Dealer wins: " + dealerScore);
                System.out.println("Number of tie games: " + tieScore);
                System.out.println("Total # of games played is: " + totalGames);
                System.out.println("Percentage of Player wins: " + percentage + "%\n");
            } else {
                System.out.println("\nInvalid input!\nPlease enter an integer value between 1 and 4.\n");
            }
        }
    }
}
