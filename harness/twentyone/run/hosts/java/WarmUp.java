package twentyone;

import java.io.BufferedInputStream;
import java.io.ByteArrayInputStream;
import java.io.File;
import java.util.Scanner;

/**
 * A cold javac keeps the host waiting. It uses that time to have the JIT compile the parts of the
 * JDK in which beginners' programs spend most of theirs.
 */
final class WarmUp {
    private static final int MOST_ROUNDS = 200;
    private static final byte[] TYPED = "1\n2\n13\n4\n1\n2\n3\n4\n".getBytes();

    private WarmUp() {}

    static void untilCompiled(File program) {
        for (int round = 0; round < MOST_ROUNDS && !program.exists(); round++) {
            Scanner keys = new Scanner(new BufferedInputStream(new ByteArrayInputStream(TYPED)));
            while (keys.hasNextLine()) {
                int number = keys.nextInt();
                keys.nextLine();
                Host.stack(new Throwable().getStackTrace(), 3).concat(" " + number).getBytes();
            }
            String.format("%.1f%%", round / 3.0);
        }
    }
}
