import java.util.Scanner;

public class Calculator {
    static final String MENU = "Scientific Calculator\n"
        + "=====================\n"
        + "0. Exit\n"
        + "1. Addition\n"
        + "2. Subtraction\n"
        + "3. Multiplication\n"
        + "4. Division\n"
        + "5. Display average\n";

    public static void main(String[] args) {
        Scanner keys = new Scanner(System.in);
        double sum = 0;
        int done = 0;
        while (true) {
            System.out.println(MENU);
            System.out.print("Enter a selection: ");
            int option = keys.nextInt();
            if (option == 0) {
                System.out.println("Thanks for calculating. Goodbye!");
                return;
            }
            if (option >= 1 && option <= 4) {
                System.out.print("First operand: ");
                double a = keys.nextDouble();
                System.out.print("Second operand: ");
                double b = keys.nextDouble();
                if (option == 4 && b == 0) {
                    System.out.println("Error: division by zero!\n");
                    continue;
                }
                double answer;
                switch (option) {
                    case 1: answer = a + b; break;
                    case 2: answer = a - b; break;
                    case 3: answer = a * b; break;
                    default: answer = a / b;
                }
                sum += answer;
                done++;
                System.out.println("Result: " + answer);
            } else if (option != 5) {
                System.out.println("Error: invalid selection!");
            } else if (done == 0) {
                System.out.println("Error: there is nothing to average yet!");
            } else {
                System.out.printf("Average of %d: %.2f%n", done, sum / done);
            }
            System.out.println();
        }
    }
}
