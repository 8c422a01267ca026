import java.util.Scanner;

public class Blackjack {
    public static void main(String[] args) {
        // variables
        Scanner scnr = new Scanner(System.in);
        P1Random rng = new P1Random();
        int gameNum = 0;
        int numPlayerWins = 0;
        int numDealerWins = 0;
        int numTies = 0;
        int playerHand = 0;
        int userChoice = 1;
        boolean startOver = true;

        // game loop
        while (userChoice != 4) {
            // new game
            if (startOver) {
                gameNum++;
                System.out.println("START GAME #" + gameNum);
                playerHand = 0;
                userChoice = 1;
                startOver = false;
            }
            else {
                // menu
                System.out.println("1. Get another card\n2. Hold hand\n3. Print statistics\n4. Exit\n");
                System.out.print("Choose an option: ");
                userChoice = scnr.nextInt();
            }

            // hit
            if (userChoice == 1) {
                int cardNum = rng.nextInt(13) + 1;
                String cardType = cardNum + "!";
                if (cardNum == 1) { cardType = "ACE!"; }
                if (cardNum == 11) { cardType = "Jack!"; cardNum = 10; }
                if (cardNum == 12) { cardType = "QUEEN!"; cardNum = 10; }
                if (cardNum == 13) { cardType = "KING!"; cardNum = 10; }
                playerHand += cardNum;
                System.out.println("\nYour card is a " + cardType);
                System.out.println("Your hand is: " + playerHand + "\n");
                if (playerHand == 21) {
                    System.out.println("BLACKJACK! You win!\n");
                    numPlayerWins++;
                    startOver = true;
                }
                if (playerHand > 21) {
                    System.out.println("You exceeded 21! You lose.\n");
                    numDealerWins++;
                    startOver = true;
                }
            }
            // hold
            else if (userChoice == 2) {
                int dealerHand = rng.nextInt(11) + 16;
                System.out.println("\nDealer's hand: " + dealerHand);
                System.out.println("Your hand is: " + playerHand + "\n");
                if (dealerHand > 21) {
                    System.out.println("You win!\n");
                    numPlayerWins++;
                }
                else if (dealerHand > playerHand) {
                    System.out.println("Dealer wins!\n");
                    numDealerWins++;
                }
                else if (dealerHand == playerHand) {
                    System.out.println("It's a tie! No one wins!\n");
                    numTies++;
                }
                startOver = true;
            }
            // stats
            else if (userChoice == 3) {
                gameNum--;
                double percent = 0;
                if (gameNum != 0) {
                    percent = numPlayerWins * 100 / gameNum;
                }
                System.out.println("\nNumber of Player wins: " + numPlayerWins);
                System.out.println("Number of Dealer wins: " + numDealerWins);
                System.out.println("Number of tie games: " + numTies);
                System.out.println("Total # of games played is: " + gameNum);
                System.out.println("Percentage of Player wins: " + percent + "%\n");
            }
            // anything else
            else if (userChoice != 4) {
                System.out.println("\nInvalid input!\nPlease enter an integer value between 1 and 4.\n");
            }
        }
    }
}
