import java.util.Random;

// changed so that the games are different when I play
public class P1Random {
    private final Random random = new Random();

    public int nextInt(int limit) {
        return random.nextInt(limit);
    }
}
