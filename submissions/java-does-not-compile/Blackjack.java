import java.util.Scanner;

public class Blackjack {
    public static void main(String[] args) {
        Scanner scanner = new Scanner(System.in);
        P1Random rng = new P1Random();
        System.out.println("START GAME #1\n");
        int hand = 0;
        do {
            int card = rng.nextInt(13) + 1;
            hand += card;
            System.out.println("Your card is a " + card + "!");
            System.out.println("Your hand is: " + hand + "\n");
            System.out.println("1. Get another card\n2. Hold hand\n3. Print statistics\n4. Exit\n");
            System.out.print("Choose an option: ");
            int option = scanner.nextInt();
        } while (option != 4);
    }
}
