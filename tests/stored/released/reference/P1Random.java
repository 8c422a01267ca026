/** The course's random number generator, for Java programs. */
public class P1Random {
    private long state = 0;
    private final java.util.function.IntBinaryOperator recorder;

    public P1Random() {
        // Outside the grader nobody is listening.
        Object host = System.getProperties().get("twentyone.recorder");
        recorder = host == null ? null
            : (java.util.function.IntBinaryOperator) ((java.util.function.Supplier<?>) host).get();
    }

    /** A number from 0 up to, but not including, limit. */
    public int nextInt(int limit) {
        int high = step();
        int value = (high << 16 | step()) % limit;
        return recorder == null ? value : recorder.applyAsInt(limit, value);
    }

    private int step() {
        state = state * 1103515245L + 12345L;
        return (int) ((java.lang.Math.abs(state) >> 16) % 32767);
    }
}
