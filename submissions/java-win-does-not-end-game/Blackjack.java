import java.util.Scanner;
public class Blackjack {
  public static void main(String[] args) {
    Scanner scan = new Scanner(System.in);
    P1Random gen = new P1Random();
    boolean running = true, inGame = false, wantsCard = false;
    int number = 0, mine = 0, a = 0, b = 0, c = 0;
    while (running == true) {
      if (inGame == false) {
        number = number + 1;
        System.out.println("START GAME #" + number + "\n");
        mine = 0;
        inGame = true;
        wantsCard = true;
      }
      else if (wantsCard == true) {
        wantsCard = false;
        int v = gen.nextInt(13) + 1;
        System.out.print("Your card is a ");
        if (v == 1) System.out.print("ACE");
        if (v >= 2 && v <= 10) System.out.print(v);
        if (v == 11) System.out.print("JACK");
        if (v == 12) System.out.print("QUEEN");
        if (v == 13) System.out.print("KING");
        System.out.println("!");
        if (v > 10) v = 10;
        mine = mine + v;
        System.out.println("Your hand is: " + mine + "\n");
        if (mine == 21) { System.out.println("BLACKJACK! You win!\n"); a++; inGame = false; }
        if (mine > 21) { System.out.println("You exceeded 21! You lose.\n"); b++; inGame = false; }
      }
      else {
        System.out.print("1. Get another card\n2. Hold hand\n3. Print statistics\n4. Exit\n\nChoose an option: ");
        int u = scan.nextInt();
        if (u == 4) running = false;
        else System.out.println();
        if (u == 1) wantsCard = true;
        if (u == 2) {
          int his = gen.nextInt(11) + 16;
          System.out.println("Dealer's hand: " + his + "\nYour hand is: " + mine + "\n");
          if (his > 21) { System.out.println("You win!\n"); a++; inGame = false; }
          else if (his == mine) { System.out.println("It's a tie! No one wins!\n"); c++; inGame = false; }
          else if (his > mine) { System.out.println("Dealer wins!\n"); b++; inGame = false; }
          else { System.out.println("You win!\n"); a++; }
        }
        if (u == 3) {
          System.out.println("Number of Player wins: " + a + "\nNumber of Dealer wins: " + b + "\nNumber of tie games: " + c);
          System.out.println("Total # of games played is: " + (a + b + c));
          System.out.printf("Percentage of Player wins: %.1f%%\n\n", a * 100.0 / (a + b + c));
        }
        if (u < 1 || u > 4) System.out.println("Invalid input! Please enter an integer value between 1 and 4.\n");
      }
    }
  }
}
