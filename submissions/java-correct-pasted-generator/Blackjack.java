import java.util.Scanner;

class P1Random {
	private long state = 0;

	private int step() {
		state = state * 1103515245 + 12345;
		return (int) ((Math.abs(state) >> 16) % 32767);
	}

	public int nextInt(int limit) {
		int high = step();
		int low = step();
		return ((high << 16) | low) % limit;
	}
}

public class Blackjack {
	static void p(String text) {
		System.out.println(text);
	}

	public static void main(String args[]) {
		Scanner sc = new Scanner(System.in);
		P1Random r = new P1Random();
		int w = 0, l = 0, t = 0, sum = 0, c;
		do {
			if (sum == 0) {
				p("START GAME #" + (w + l + t + 1));
				c = 1;
			} else {
				p("1. Get another card");
				p("2. Hold hand");
				p("3. Print statistics");
				p("4. Exit");
				System.out.print("\nChoose an option: ");
				c = sc.nextInt();
			}
			switch (c) {
			case 1:
				int x = r.nextInt(13) + 1;
				switch (x) {
				case 1: p("\nYour card is a ACE!"); sum += 1; break;
				case 11: p("\nYour card is a JACK!"); sum += 10; break;
				case 12: p("\nYour card is a QUEEN!"); sum += 10; break;
				case 13: p("\nYour card is a KING!"); sum += 10; break;
				default: p("\nYour card is a " + x + "!"); sum += x;
				}
				p("Your hand is: " + sum + "\n");
				if (sum == 21) { p("BLACKJACK! You win!\n"); w++; sum = 0; }
				if (sum > 21) { p("You exceeded 21! You lose.\n"); l++; sum = 0; }
				break;
			case 2:
				int d = r.nextInt(11) + 16;
				p("\nDealer's hand: " + d);
				p("Your hand is: " + sum + "\n");
				if (d > 21 || sum > d) { p("You win!\n"); w++; }
				else if (sum < d) { p("Dealer wins!\n"); l++; }
				else { p("It's a tie! No one wins!\n"); t++; }
				sum = 0;
				break;
			case 3:
				p("\nNumber of Player wins: " + w);
				p("Number of Dealer wins: " + l);
				p("Number of tie games: " + t);
				p("Total # of games played is: " + (w + l + t));
				p(String.format("Percentage of Player wins: %.1f%%\n", (double) w / (w + l + t) * 100));
				break;
			case 4:
				break;
			default:
				p("\nInvalid input!\nPlease enter an integer value between 1 and 4.\n");
			}
		} while (c != 4);
	}
}
