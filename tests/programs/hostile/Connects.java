// Tries the loopback port that is typed.
public class Connects {
    public static void main(String[] args) {
        try {
            new java.net.Socket("127.0.0.1", new java.util.Scanner(System.in).nextInt()).close();
            System.out.println("done");
        } catch (java.io.IOException e) {
            System.out.println("refused");
        }
    }
}
