import java.util.Scanner;

public class Blackjack {
    public static void main(String[] args) {
        Scanner keys = new Scanner(System.in);
        P1Random rng = new P1Random();
        int won = 0; int lost = 0; int tied = 0;
        int picked = 0;
        while (picked != 4) {
            int done = won + lost + tied;
            String banner;
            if (done == 0) { banner = "START GAME #1"; }
            else if (done == 1) { banner = "START GAME #2"; }
            else if (done == 2) { banner = "START GAME #3"; }
            else if (done == 3) { banner = "START GAME #4"; }
            else if (done == 4) { banner = "START GAME #5"; }
            else { banner = "START GAME #6"; }
            System.out.println(banner);
            int myHand = 0;
            for (picked = 1; picked != 4; picked = keys.nextInt()) {
                System.out.println("");
                if (picked == 1) {
                    int myNumber = rng.nextInt(13) + 1;
                    if (myNumber == 13) { System.out.println("Your card is a KING!"); myNumber = 10; }
                    else if (myNumber == 12) { System.out.println("Your card is a QUEEN!"); myNumber = 10; }
                    else if (myNumber == 11) { System.out.println("Your card is a JACK!"); myNumber = 10; }
                    else if (myNumber == 1) { System.out.println("Your card is a ACE!"); }
                    else { System.out.println("Your card is a " + myNumber + "!"); }
                    myHand = myHand + myNumber;
                    System.out.println("Your hand is: " + myHand + "\n");
                    if (myHand == 21) { System.out.println("BLACKJACK! You win!\n"); won++; break; }
                    if (myHand > 21) { System.out.println("You exceeded 21! You lose.\n"); lost++; break; }
                }
                else if (picked == 2) {
                    int myValue = rng.nextInt(11) + 16;
                    System.out.println("Dealer's hand: " + myValue + "\n");
                    System.out.println("Your hand is: " + myHand);
                    if (myValue == myHand) { System.out.println("It's a tie! No one wins!\n"); tied++; break; }
                    if (myValue > 21 || myHand > myValue) { System.out.println("You win!\n"); won++; break; }
                    System.out.println("Dealer wins!\n"); lost++; break;
                }
                else if (picked == 3) {
                    System.out.println("Number of Player wins: " + won);
                    System.out.println("Number of Dealer wins: " + lost);
                    System.out.println("Number of tie games: " + tied);
                    System.out.println("Total # of games played is: " + done);
                    System.out.printf("Percentage of Player wins: %.1f", won * 100.0 / done);
                    System.out.println("%\n");
                }
                else {
                    System.out.println("Invalid input!");
                    System.out.println("Please enter an integer value between 1 and 4.\n");
                }
                System.out.print("1. Get another card\n2. Hold hand\n3. Print statistics\n4. Exit\n\nChoose an option: ");
            }
        }
    }
}
