package twentyone;

import java.io.BufferedReader;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.InputStreamReader;
import java.math.BigDecimal;
import java.math.RoundingMode;
import java.text.DecimalFormat;
import java.util.ArrayList;
import java.util.InputMismatchException;
import java.util.List;
import java.util.Random;
import java.util.Scanner;

/** Does what beginners' programs do, so that the class-data archives hold what they need. */
public class Rehearsal {
    private static final String[] NAMES = {"one", "two"};

    public static void main(String[] arguments) throws IOException {
        Scanner keys = new Scanner(typed("1\nx\n"));
        List<Integer> seen = new ArrayList<>();
        int number = keys.nextInt();
        keys.nextLine();
        do {
            switch (NAMES[number % 2]) {
                case "one":
                    seen.add(new Random().nextInt(13) + (int) (Math.random() * 2));
                    break;
                default:
                    seen.add(number++);
            }
        } while (seen.size() < 2 && number > 0);
        try {
            number = keys.nextInt();
        } catch (InputMismatchException notANumber) {
            number += keys.next().length();
        }
        number += Integer.parseInt(new BufferedReader(new InputStreamReader(typed("2\n"))).readLine());
        for (int value : seen) System.out.println("Value " + value + ": " + value / 3.0 + 1f / value);
        System.out.printf("%d %s %.1f%%%n", number, String.format("%.2f", 2.0 / 3), 100.0 / 3);
        System.out.print(new DecimalFormat("0.0").format(Math.round(1.25)));
        System.err.println(BigDecimal.valueOf(1.25).setScale(1, RoundingMode.HALF_UP));
        keys.close();
        System.exit(0);
    }

    private static InputStream typed(String text) {
        return new ByteArrayInputStream(text.getBytes());
    }
}
