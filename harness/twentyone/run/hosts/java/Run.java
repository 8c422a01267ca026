package twentyone;

import java.io.BufferedInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.charset.StandardCharsets;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.IntBinaryOperator;
import java.util.function.Supplier;

/** One run of the program, with streams and generators of its own. */
final class Run implements Supplier<IntBinaryOperator> {
    private static final int RECORDS_PER_TURN = 200;
    private static final long FIRST_MOMENT = 1_758_122_537_481L; // 2025-09-17T15:22:17.481Z
    // 400 days, 7 hours and more, so that every field of the date differs.
    private static final long BETWEEN_STARTS = 34_586_003_127L;
    static Run current;

    final boolean reuse;
    final Keyboard keyboard = new Keyboard();
    final int start;
    final Loader loader;
    final AtomicLong clock;
    long skippedMillis;
    Chance.Shared sharedRandom;
    final java.util.SplittableRandom stream = new java.util.SplittableRandom(Chance.COURSE_SEED);
    Hooks.Console console;
    private final boolean trace;
    private final String[] script; // The order, then the inputs; or null if they come one by one.
    private final long draws;
    private long drawState;
    private int generators, seeds, records, stops, typed;
    private boolean over;
    private byte[] reserve = new byte[1 << 15]; // Freed to report running out of memory.

    Run(long draws, boolean trace, boolean reuse, String[] script, int start, Loader loader) {
        this.start = start;
        this.loader = loader;
        clock = new AtomicLong(FIRST_MOMENT - start * BETWEEN_STARTS - draws * 1009 % 86_400_000);
        this.script = script;
        this.draws = this.drawState = draws;
        this.trace = trace;
        this.reuse = reuse;
        current = this;
        Probes.reset();
        Thread.currentThread().setContextClassLoader(loader);
        System.setIn(new BufferedInputStream(keyboard));
        System.setOut(new Screen(new Sink(false)));
        System.setErr(new Screen(new Sink(true)));
        System.getProperties().put("twentyone.recorder", this);
    }

    /** Unwinds a program that has exited, or whose inputs have run out. */
    Error stop() {
        over = true;
        if (++stops > 20) Runtime.getRuntime().halt(0); // It catches everything, in a loop.
        return new Stopped();
    }

    void end(int status) {
        if (over) return;
        Probes.report();
        Wire.frame("X" + (status & 255));
        over = true;
    }

    void crash(Throwable thrown) {
        if (over) return;
        reserve = null;
        Probes.report();
        String message = thrown.getMessage() == null ? "" : thrown.getMessage();
        Wire.send((thrown instanceof OutOfMemoryError ? "M" : "C")
            + Wire.hex(thrown.getClass().getSimpleName()) + " " + Wire.hex(message) + " "
            + Host.stack(thrown.getStackTrace(), 12));
    }

    synchronized long nextSeed() {
        return (((long) start << 44) + draws * 1000 + ++seeds) * 0x9E3779B97F4A7C15L;
    }

    void record(int generator, int limit, int value) {
        if (over || records++ >= RECORDS_PER_TURN) return;
        Wire.frame("D" + generator + " " + limit + " " + value + " " + here());
    }

    /** Each provided generator asks for a recorder as it is made. */
    @Override
    public IntBinaryOperator get() {
        int generator = ++generators;
        return new IntBinaryOperator() {
            @Override
            public int applyAsInt(int limit, int value) {
                if (draws != 0) {
                    drawState = drawState * 48271 % Integer.MAX_VALUE;
                    value = (int) (drawState % limit);
                }
                record(generator, limit, value);
                return value;
            }
        };
    }

    private byte[] nextLine() throws IOException {
        if (script != null && ++typed < script.length) {
            return script[typed].concat("\n").getBytes(StandardCharsets.UTF_8);
        }
        Wire.flush();
        return script == null ? Wire.readLine() : new byte[] {4};
    }

    private static String here() {
        return Host.stack(new Throwable().getStackTrace(), 3);
    }

    private static final class Stopped extends Error {
        Stopped() {
            super(null, null, false, false);
        }
    }

    final class Keyboard extends InputStream {
        private byte[] line = {};
        private int position;

        @Override
        public int available() {
            return line.length - position;
        }

        @Override
        public int read() throws IOException {
            byte[] one = new byte[1];
            read(one, 0, 1);
            return one[0] & 255;
        }

        @Override
        public int read(byte[] target, int start, int length) throws IOException {
            if (over) throw stop();
            if (length == 0) return 0;
            if (available() == 0) {
                skippedMillis = records = position = 0;
                if (script == null || typed + 1 == script.length) Probes.report();
                Wire.frame("R");
                line = nextLine();
                Probes.nextTurn();
                if (line[0] == 4) throw stop();
            }
            length = Math.min(length, available());
            System.arraycopy(line, position, target, start, length);
            position += length;
            return length;
        }
    }

    private final class Sink extends OutputStream {
        private final boolean stderr;

        Sink(boolean stderr) {
            this.stderr = stderr;
        }

        @Override
        public void write(int value) {
            write(new byte[] {(byte) value}, 0, 1);
        }

        @Override
        public void write(byte[] data, int start, int length) {
            if (over) throw stop();
            if (stderr) {
                Wire.frame("E" + Wire.hex(data, start, Math.min(length, 30000)) + " " + here());
            } else {
                if (trace) Wire.frame("P" + here());
                Wire.write(data, start, length);
            }
            if (script == null) Wire.flush();
        }
    }
}
