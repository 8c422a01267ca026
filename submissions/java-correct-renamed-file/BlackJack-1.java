import java.util.*;

public class BlackJack
{
    static Scanner keyboard = new Scanner(System.in);
    static P1Random rng = new P1Random();
    static int won, lost, tied;

    public static void main(String[] args)
    {
        begin("");
    }

    static void begin(String lastResult)
    {
        System.out.print(lastResult + "START GAME #" + (won + lost + tied + 1) + "\n\n");
        hit(0);
    }

    // adds a card to the player’s hand
    static void hit(int hand)
    {
        int n = rng.nextInt(13) + 1;
        String name = n == 1 ? "ACE" : n == 11 ? "JACK" : n == 12 ? "QUEEN" : n == 13 ? "KING" : "" + n;
        hand += n > 10 ? 10 : n;
        System.out.print("Your card is a " + name + "!\nYour hand is: " + hand + "\n\n");
        if (hand == 21) { won++; begin("BLACKJACK! You win!\n\n"); }
        else if (hand > 21) { lost++; begin("You exceeded 21! You lose.\n\n"); }
        else menu(hand);
    }

    static void menu(int hand)
    {
        System.out.print("1. Get another card\n2. Hold hand\n3. Print statistics\n4. Exit\n\nChoose an option: ");
        int pick = keyboard.nextInt();
        if (pick == 4) return;
        System.out.print("\n");
        if (pick == 1) hit(hand);
        else if (pick == 2)
        {
            int dealer = rng.nextInt(11) + 16;
            System.out.print("Dealer's hand: " + dealer + "\nYour hand is: " + hand + "\n\n");
            if (dealer > 21 || dealer < hand) { won++; begin("You win!\n\n"); }
            else if (dealer > hand) { lost++; begin("Dealer wins!\n\n"); }
            else { tied++; begin("It's a tie! No one wins!\n\n"); }
        }
        else if (pick == 3)
        {
            int all = won + lost + tied;
            System.out.print("Number of Player wins: " + won + "\nNumber of Dealer wins: " + lost + "\n");
            System.out.print("Number of tie games: " + tied + "\nTotal # of games played is: " + all + "\n");
            System.out.print("Percentage of Player wins: " + Math.round(1000.0 * won / all) / 10.0 + "%\n\n");
            menu(hand);
        }
        else
        {
            System.out.print("Invalid input!\nPlease enter an integer value between 1 and 4.\n\n");
            menu(hand);
        }
    }
}
