package twentyone;

import java.util.Arrays;

/** How near each condition came to each outcome. See run/languages/java/probes.py. */
public final class Probes {
    private static final int CONDITIONS = 8192;
    private static final int EQUAL = 0, LESS = 2; // Then greater. Each is followed by its negation.
    // A condition in a long loop is soon left alone, so that the loop keeps its speed.
    private static final int LOOKS_PER_TURN = 2000;
    private static final long FARTHEST = Integer.MAX_VALUE;
    private static final int[] LOOKS = new int[CONDITIONS];
    // By twice the condition, plus 1 for true.
    private static final int[] DISTANCES = new int[2 * CONDITIONS];
    private static final int[] TURNS = new int[2 * CONDITIONS];
    private static final boolean[] SEEN = new boolean[CONDITIONS];
    private static int turn, end;
    private static boolean news;

    private Probes() {}

    static void reset() {
        Arrays.fill(SEEN, 0, end, false);
        Arrays.fill(LOOKS, 0, end, 0);
        turn = end = 0;
        news = false;
    }

    static void nextTurn() {
        turn++;
        Arrays.fill(LOOKS, 0, end, 0);
    }

    static void report() {
        if (!news) return;
        news = false;
        StringBuilder text = new StringBuilder();
        for (int slot = 0; slot < 2 * end; slot++) {
            if (!SEEN[slot / 2]) continue;
            text.append(text.length() == 0 ? 'Q' : ' ').append(slot / 2).append(':').append(slot % 2);
            text.append(':').append(DISTANCES[slot]).append(':').append(TURNS[slot]);
        }
        Wire.frame(text.toString());
    }

    public static void ints(int left, int right, int condition, int relation) {
        if (LOOKS[condition] < LOOKS_PER_TURN) note((long) left - right, condition, relation);
    }

    public static void objects(Object left, Object right, int condition, int relation) {
        if (LOOKS[condition] < LOOKS_PER_TURN) note(left == right ? 0 : 1, condition, relation);
    }

    // The rest stand in for the instructions that compare wider numbers, and give their results.

    public static int longs(long left, long right, int condition, int relation) {
        return compared(Long.compare(left, right), (double) left - right, condition, relation);
    }

    public static int lesserIfNaN(double left, double right, int condition, int relation) {
        int sign = left > right ? 1 : left == right ? 0 : -1;
        return compared(sign, left - right, condition, relation);
    }

    public static int greaterIfNaN(double left, double right, int condition, int relation) {
        int sign = left < right ? -1 : left == right ? 0 : 1;
        return compared(sign, left - right, condition, relation);
    }

    public static int lesserIfNaN(float left, float right, int condition, int relation) {
        return lesserIfNaN((double) left, right, condition, relation);
    }

    public static int greaterIfNaN(float left, float right, int condition, int relation) {
        return greaterIfNaN((double) left, right, condition, relation);
    }

    private static int compared(int sign, double gap, int condition, int relation) {
        if (LOOKS[condition] < LOOKS_PER_TURN) note(sign * whole(gap), condition, relation);
        return sign;
    }

    private static long whole(double gap) {
        return Math.max(1, Math.min((long) Math.ceil(Math.abs(gap)), FARTHEST));
    }

    /** The gap is the left side less the right. */
    private static void note(long gap, int condition, int relation) {
        long toHold, toFail;
        if ((relation & ~1) == EQUAL) {
            toHold = Math.abs(gap);
            toFail = gap == 0 ? 1 : 0;
        } else {
            long excess = (relation & ~1) == LESS ? gap : -gap;
            toHold = Math.max(excess + 1, 0);
            toFail = Math.max(-excess, 0);
        }
        int negated = relation & 1;
        keep(2 * condition + 1 - negated, toHold);
        keep(2 * condition + negated, toFail);
        SEEN[condition] = true;
        LOOKS[condition]++;
        end = Math.max(end, condition + 1);
    }

    private static void keep(int slot, long distance) {
        distance = Math.min(distance, FARTHEST);
        if (SEEN[slot / 2] && distance >= DISTANCES[slot]) return;
        DISTANCES[slot] = (int) distance;
        TURNS[slot] = turn;
        news = true;
    }
}
