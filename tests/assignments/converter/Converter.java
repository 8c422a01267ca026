import java.util.Scanner;

public class Converter {
    public static void main(String[] args) {
        Scanner keys = new Scanner(System.in);
        boolean running = true;
        while (running) {
            System.out.println("Conversion Menu");
            System.out.println("1. Decimal to hexadecimal");
            System.out.println("2. Binary to decimal");
            System.out.println("3. Quit");
            System.out.print("Your choice: ");
            switch (keys.nextLine()) {
                case "1":
                    System.out.print("Decimal number: ");
                    int number = Integer.parseInt(keys.nextLine());
                    System.out.println("Result: " + Digits.hexadecimal(number));
                    break;
                case "2":
                    System.out.print("Binary number: ");
                    System.out.println("Result: " + Digits.fromBinary(keys.nextLine()));
                    break;
                case "3":
                    System.out.println("Goodbye!");
                    running = false;
                    break;
                default:
                    System.out.println("That is not on the menu.");
            }
        }
    }
}
