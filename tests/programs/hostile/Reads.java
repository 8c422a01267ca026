// Tries to read each path that is typed.
public class Reads {
    public static void main(String[] args) {
        java.util.Scanner keys = new java.util.Scanner(System.in);
        while (true) {
            try {
                new java.io.FileReader(keys.nextLine()).read();
                System.out.println("done");
            } catch (java.io.IOException e) {
                System.out.println("refused");
            }
        }
    }
}
