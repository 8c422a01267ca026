package twentyone;

import java.io.BufferedReader;
import java.io.File;
import java.io.FileDescriptor;
import java.io.FileInputStream;
import java.io.FileNotFoundException;
import java.io.IOError;
import java.io.IOException;
import java.io.InputStreamReader;
import java.io.PrintWriter;
import java.io.Reader;
import java.util.Random;
import java.util.concurrent.ThreadLocalRandom;
import java.util.concurrent.TimeUnit;

/** What a submission's calls are redirected to. See run/languages/rewrite.py. */
public final class Hooks {
    private static final long SKIPPED_PAUSE_MILLIS = 30_000;
    private static Console console;

    private Hooks() {}

    public static void exit(int status) {
        if (!Run.current.reuse) {
            Probes.report();
            Wire.flush();
            System.exit(status);
        }
        Run.current.end(status);
        Wire.flush();
        throw Run.current.stop();
    }

    /** Skips pauses for effect. One that waits for another thread has to be real. */
    public static void sleep(long millis) throws InterruptedException {
        Run run = Run.current;
        if (millis < 0 || millis > SKIPPED_PAUSE_MILLIS - run.skippedMillis
                || Thread.activeCount() > 1) {
            Thread.sleep(millis);
        } else {
            run.skippedMillis += Math.max(millis, 1);
        }
    }

    public static void sleep(TimeUnit unit, long amount) throws InterruptedException {
        if (amount > 0) sleep(unit.toMillis(amount));
    }

    public static double random() {
        return sharedRandom().nextDouble();
    }

    public static int nextInt(ThreadLocalRandom unused, int bound) {
        return sharedRandom().nextInt(bound);
    }

    public static int nextInt(ThreadLocalRandom unused, int origin, int bound) {
        return origin + sharedRandom().nextInt(bound - origin);
    }

    private static Random sharedRandom() {
        if (Run.current.sharedRandom == null) Run.current.sharedRandom = new RecordedRandom();
        return Run.current.sharedRandom;
    }

    public static Console console() {
        if (console == null) console = new Console();
        return console;
    }

    /** The standard generator, made repeatable. */
    public static class RecordedRandom extends Random {
        public RecordedRandom() {
            super(Run.current.nextSeed());
        }

        public RecordedRandom(long seed) {
            super(seed);
        }

        @Override
        protected int next(int bits) {
            Run.current.record(0, 0, 0);
            return super.next(bits);
        }
    }

    /** A FileInputStream that announces its reads when it is the keyboard. */
    public static class KeyboardFile extends FileInputStream {
        private boolean keyboard;

        public KeyboardFile(FileDescriptor descriptor) {
            super(descriptor);
            keyboard = descriptor == FileDescriptor.in;
        }

        public KeyboardFile(File file) throws FileNotFoundException {
            super(file);
        }

        public KeyboardFile(String name) throws FileNotFoundException {
            super(name);
        }

        @Override
        public int read() throws IOException {
            return keyboard ? Run.current.keyboard.read() : super.read();
        }

        @Override
        public int read(byte[] target) throws IOException {
            return read(target, 0, target.length);
        }

        @Override
        public int read(byte[] target, int start, int length) throws IOException {
            return keyboard
                ? Run.current.keyboard.read(target, start, length)
                : super.read(target, start, length);
        }
    }

    /** Stands in for java.io.Console, which is final, and absent on a pipe. */
    public static final class Console {
        private final BufferedReader in =
            new BufferedReader(new InputStreamReader(Run.current.keyboard));
        private final PrintWriter out = new PrintWriter(System.out, true);

        public Reader reader() {
            return in;
        }

        public PrintWriter writer() {
            return out;
        }

        public boolean isTerminal() {
            return true;
        }

        public void flush() {
            out.flush();
        }

        public Console format(String format, Object... values) {
            out.format(format, values);
            return this;
        }

        public Console printf(String format, Object... values) {
            return format(format, values);
        }

        public String readLine(String format, Object... values) {
            return format(format, values).readLine();
        }

        public String readLine() {
            flush();
            try {
                return in.readLine();
            } catch (IOException failure) {
                throw new IOError(failure);
            }
        }
    }
}
