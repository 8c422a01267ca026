import java.util.Scanner;

public class Blackjack {

	static P1Random random = new P1Random();
	static int total;

	static void drawCard() {
		int number = random.nextInt(13) + 1;
		total += (number < 11) ? number : 10;
		if (total <= 21) {
			String[] high = { "JACK", "QUEEN", "KING" };
			System.out.print("Your card is a ");
			System.out.print(number > 10 ? high[number - 11] : number > 1 ? "" + number : "ACE");
			System.out.print("!\n");
		}
		System.out.print("Your hand is: " + total + "\n\n");
	}

	public static void main(String[] args) {
		Scanner sc = new Scanner(System.in);
		int games = 0, player = 0, dealer = 0, tie = 0;
		boolean quit = false;

		do {
			System.out.print("START GAME #" + (games + 1) + "\n\n");
			total = 0;
			drawCard();
			String outcome = "";
			do {
				System.out.print("1. Get another card\n" + "2. Hold hand\n" + "3. Print statistics\n" + "4. Exit\n\n");
				System.out.print("Choose an option: ");
				int num = sc.nextInt();
				quit = num == 4;
				if (!quit)
					System.out.print("\n");
				if (num == 1) {
					drawCard();
					if (total > 21) {
						outcome = "You exceeded 21! You lose.\n\n";
						++dealer;
					} else if (total == 21) {
						outcome = "BLACKJACK! You win!\n\n";
						++player;
					}
				} else if (num == 2) {
					int against = random.nextInt(11) + 16;
					System.out.print("Dealer's hand: " + against + "\nYour hand is: " + total + "\n\n");
					if (against > 21 || against < total) {
						outcome = "You win!\n\n";
						++player;
					} else if (against > total) {
						outcome = "Dealer wins!\n\n";
						++dealer;
					} else {
						outcome = "It's a tie! No one wins!\n\n";
						++dealer;
					}
				} else if (num == 3) {
					System.out.print("Number of Player wins: " + player + "\n");
					System.out.print("Number of Dealer wins: " + dealer + "\nNumber of tie games: " + tie + "\n");
					System.out.print("Total # of games played is: " + games + "\n");
					System.out.printf("Percentage of Player wins: %.1f%%\n\n", player * 100.0 / games);
				} else if (!quit) {
					System.out.print("Invalid input!\nPlease enter an integer value between 1 and 4.\n\n");
				}
			} while (outcome.isEmpty() && !quit);
			System.out.print(outcome);
			++games;
		} while (!quit);

		System.out.println("Goodbye!");
		sc.close();
	}
}
