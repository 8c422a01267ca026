import java.text.DecimalFormat;
import java.util.HashMap;
import java.util.Scanner;

public class Blackjack {
    public static void main(String[] args) {
        HashMap<Integer, String> faces = new HashMap<>();
        faces.put(1, "ACE");
        faces.put(11, "JACK");
        faces.put(12, "QUEEN");
        faces.put(13, "KING");
        DecimalFormat tenth = new DecimalFormat("0.0");
        Scanner in = new Scanner(System.in);
        P1Random rng = new P1Random();
        int[] tally = new int[3]; // player, dealer, tie

        games:
        for (int played = 0; ; played++) {
            System.out.println("START GAME #" + (played + 1) + "\n");
            int hand = 0;
            String command = "1";
            while (true) {
                if (command.equals("1")) {
                    int card = rng.nextInt(13) + 1;
                    hand += card < 10 ? card : 10;
                    System.out.println("Your card is a " + faces.getOrDefault(card, String.valueOf(card)) + "!");
                    System.out.println("Your hand is: " + hand + "\n");
                    if (hand >= 21) {
                        System.out.println(hand == 21 ? "BLACKJACK! You win!\n" : "You exceeded 21! You lose.\n");
                        tally[hand == 21 ? 0 : 1]++;
                        continue games;
                    }
                } else if (command.equals("2")) {
                    int dealer = rng.nextInt(11) + 16;
                    System.out.println("Dealer's hand: " + dealer + "\nYour hand is: " + hand + "\n");
                    int who = 1;
                    if (dealer > 21 || hand > dealer) who = 0;
                    if (dealer == hand) who = 2;
                    String[] messages = {"You win!", "Dealer wins!", "It's a tie! No one wins!"};
                    System.out.println(messages[who] + "\n");
                    tally[who]++;
                    continue games;
                } else if (command.equals("3")) {
                    System.out.println("Number of Player wins: " + tally[0]);
                    System.out.println("Number of Dealer wins: " + tally[1]);
                    System.out.println("Number of tie games: " + tally[2]);
                    System.out.println("Total # of games played is: " + played);
                    System.out.println("Percentage of Player wins: " + tenth.format(tally[0] * 100.0 / Math.max(played, 1)) + "%\n");
                } else {
                    System.out.println("Invalid input! Please enter an integer value between 1 and 4.\n");
                }
                System.out.print("1. Get another card\n2. Hold hand\n3. Print statistics\n4. Exit\n\nChoose an option: ");
                command = in.next();
                if (command.equals("4")) break games;
                System.out.println();
            }
        }
        in.close();
    }
}
