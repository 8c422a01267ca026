import java.util.Scanner;

public class Blackjack
{
   public static int between(int low, int high)
   {
      P1Random rng = new P1Random();
      return rng.nextInt(high - low + 1) + low;
   }

   public static int dealTo(int hand)
   {
      int card = between(1, 13);
      String[] names = {null, "ACE", "2", "3", "4", "5", "6", "7", "8", "9", "10", "JACK", "QUEEN", "KING"};
      System.out.println("Your card is a " + names[card] + "!");
      hand = hand + Math.min(card, 10);
      System.out.println("Your hand is: " + hand + "\n");
      return hand;
   }

   // 0 = player, 1 = dealer, 2 = tie, -1 = quit
   public static int game(Scanner in, int[] score, int done)
   {
      int hand = dealTo(0);
      do
      {
         System.out.print("1. Get another card\n2. Hold hand\n3. Print statistics\n4. Exit\n\nChoose an option: ");
         int n = in.nextInt();
         if (n == 4)
            return -1;
         System.out.println("");
         if (n == 1)
            hand = dealTo(hand);
         else if (n == 2)
         {
            int dealer = between(16, 26);
            System.out.println("Dealer's hand: " + dealer + "\nYour hand is: " + hand + "\n");
            int who = dealer == hand ? 2 : (dealer > 21 || hand > dealer) ? 0 : 1;
            System.out.println(who == 0 ? "You win!" : who == 1 ? "Dealer wins!" : "It's a tie! No one wins!");
            return who;
         }
         else if (n == 3)
            System.out.printf("Number of Player wins: %d\nNumber of Dealer wins: %d\nNumber of tie games: %d\n"
               + "Total # of games played is: %d\nPercentage of Player wins: %.1f%%\n\n",
               score[0], score[1], score[2], done, score[0] * 100.0 / done);
         else
            System.out.println("Invalid input! Please enter an integer value between 1 and 4.\n");
      } while (hand < 21);
      System.out.println(hand > 21 ? "You exceeded 21! You lose." : "BLACKJACK! You win!");
      return hand > 21 ? 1 : 0;
   }

   public static void main(String[] args)
   {
      Scanner in = new Scanner(System.in);
      int[] score = {0, 0, 0};
      for (int done = 0; true; done++)
      {
         System.out.println("START GAME #" + (done + 1) + "\n");
         int who = game(in, score, done);
         if (who < 0)
            break;
         score[who]++;
         System.out.println("");
      }
   }
}
