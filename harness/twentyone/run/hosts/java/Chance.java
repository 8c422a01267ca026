package twentyone;

import java.security.NoSuchAlgorithmException;
import java.security.SecureRandom;
import java.security.SecureRandomSpi;
import java.util.Collections;
import java.util.List;
import java.util.Random;
import java.util.SplittableRandom;
import java.util.UUID;

/** Stand-ins for the JDK's generators, seeded by the run. See Hooks. */
public final class Chance {
    // The assignment's random_seed. Unless it is 0, each draw takes one fraction from a stream,
    // as in chance.py, so that both languages draw alike.
    static final long COURSE_SEED = Long.getLong("twentyone.seed", 0);

    private Chance() {}

    public static Random Random_new() {
        return COURSE_SEED == 0 ? new Recorded() : new Shared();
    }

    public static Random Random_new(long seed) {
        Random random = COURSE_SEED == 0 ? new Recorded(seed) : new Shared();
        random.setSeed(seed);
        return random;
    }

    public static Random RandomGenerator_getDefault() {
        return Random_new();
    }

    public static Random RandomGenerator_of(String algorithm) {
        return Random_new();
    }

    public static double Math_random() {
        return Shared.current().nextDouble();
    }

    public static double StrictMath_random() {
        return Math_random();
    }

    public static void Collections_shuffle(List<?> list) {
        Collections.shuffle(list, Shared.current());
    }

    public static SplittableRandom SplittableRandom_new() {
        return new SplittableRandom(Shared.current().nextLong());
    }

    public static UUID UUID_randomUUID() {
        Random bits = new Random(Run.current.nextSeed());
        // Version 4, variant 2.
        return new UUID(bits.nextLong() & ~0xF000L | 0x4000, bits.nextLong() >>> 2 | Long.MIN_VALUE);
    }

    public static SecureRandom SecureRandom_new() {
        return new SecureRandom(new Bytes(), null) {};
    }

    public static SecureRandom SecureRandom_new(byte[] seed) {
        return SecureRandom_new();
    }

    public static SecureRandom SecureRandom_getInstanceStrong() {
        return SecureRandom_new();
    }

    public static SecureRandom SecureRandom_getInstance(String algorithm)
            throws NoSuchAlgorithmException {
        SecureRandom.getInstance(algorithm); // It refuses an unknown name.
        return SecureRandom_new();
    }

    /** The standard generator, with each draw reported. */
    public static class Recorded extends Random {
        private SplittableRandom stream;

        public Recorded() {
            super(Run.current.nextSeed());
            stream = Run.current.stream;
        }

        public Recorded(long seed) {
            super(seed);
            stream = new SplittableRandom(COURSE_SEED + seed);
        }

        @Override
        public synchronized void setSeed(long seed) {
            super.setSeed(seed);
            stream = new SplittableRandom(COURSE_SEED + seed);
        }

        @Override
        protected int next(int bits) {
            if (COURSE_SEED != 0) return (int) (long) (nextDouble() * (1L << bits));
            Run.current.record(0, 0, 0);
            return super.next(bits);
        }

        @Override
        public double nextDouble() {
            if (COURSE_SEED == 0) return super.nextDouble();
            Run.current.record(0, 0, 0);
            return stream.nextDouble();
        }

        @Override
        public int nextInt(int bound) {
            if (COURSE_SEED == 0 || bound <= 0) return super.nextInt(bound);
            return (int) (nextDouble() * bound);
        }
    }

    /** Stands in for ThreadLocalRandom, which is final. Before 17, Random lacks these methods. */
    public static final class Shared extends Recorded {
        public static Shared current() {
            if (Run.current.sharedRandom == null) Run.current.sharedRandom = new Shared();
            return Run.current.sharedRandom;
        }

        public int nextInt(int origin, int bound) {
            return COURSE_SEED == 0 ? (int) nextLong(origin, bound) : origin + nextInt(bound - origin);
        }

        public long nextLong(long bound) {
            return nextLong(0, bound);
        }

        public long nextLong(long origin, long bound) {
            return new SplittableRandom(nextInt()).nextLong(origin, bound);
        }

        public double nextDouble(double bound) {
            return nextDouble(0, bound);
        }

        public double nextDouble(double origin, double bound) {
            return new SplittableRandom(nextInt()).nextDouble(origin, bound);
        }
    }

    private static final class Bytes extends SecureRandomSpi {
        private final Random source = new Recorded();

        @Override
        protected void engineSetSeed(byte[] seed) {
            // A seed only adds to a secure generator's own, so it promises no sequence.
        }

        @Override
        protected void engineNextBytes(byte[] target) {
            source.nextBytes(target);
        }

        @Override
        protected byte[] engineGenerateSeed(int length) {
            byte[] seed = new byte[length];
            source.nextBytes(seed);
            return seed;
        }
    }
}
