package twentyone;

import java.io.ByteArrayInputStream;
import java.io.Closeable;
import java.io.IOException;
import java.io.InputStream;
import java.io.SequenceInputStream;
import java.nio.charset.StandardCharsets;
import java.util.Scanner;

/**
 * Stands in for Scanner in a warm host, whose regular expressions cost more than all the rest of
 * a run. It reads plain whole numbers and lines itself, and hands over for good at anything else.
 */
public final class QuickScanner implements Closeable {
    private final InputStream source;
    private String unread = "";
    private boolean closed;
    private Scanner real;

    public QuickScanner(InputStream source) {
        this.source = source;
        if (source != System.in) real = new Scanner(source);
    }

    public int nextInt() {
        int end = numberEnd();
        return end < 0 ? real().nextInt() : Integer.parseInt(take(end).trim());
    }

    public boolean hasNextInt() {
        return numberEnd() >= 0 || real().hasNextInt();
    }

    public String next() {
        int end = numberEnd();
        return end < 0 ? real().next() : take(end).trim();
    }

    public String nextLine() {
        if (real != null || closed || unread.isEmpty() && !readLine()) return real().nextLine();
        String line = take(unread.indexOf('\n') + 1);
        return line.substring(0, line.length() - 1);
    }

    @Override
    public void close() {
        closed = true;
        try {
            source.close();
        } catch (IOException ignored) {
            // Scanner keeps this to itself too.
        }
        if (real != null) real.close();
    }

    /** Where the next word ends, if it is a short whole number alone on its line. Else -1. */
    private int numberEnd() {
        if (real != null || closed) return -1;
        if ((unread.isEmpty() || unread.equals("\n")) && !readLine()) return -1;
        int start = unread.charAt(0) == '\n' ? 1 : 0;
        if (start < unread.length() && unread.charAt(start) == '-') start++;
        int end = start;
        while (end < unread.length() && unread.charAt(end) >= '0' && unread.charAt(end) <= '9') end++;
        return end > start && end - start < 10 && unread.charAt(end) == '\n' ? end : -1;
    }

    /** The keyboard gives one whole line at each read, unless another reader took part of it. */
    private boolean readLine() {
        byte[] line = new byte[1024];
        try {
            int length = source.read(line);
            if (length > 0) unread += new String(line, 0, length, StandardCharsets.UTF_8);
            return length > 0 && line[length - 1] == '\n';
        } catch (IOException ended) {
            return false;
        }
    }

    private String take(int length) {
        String taken = unread.substring(0, length);
        unread = unread.substring(length);
        return taken;
    }

    private Scanner real() {
        if (real == null) {
            byte[] held = unread.getBytes(StandardCharsets.UTF_8);
            real = new Scanner(new SequenceInputStream(new ByteArrayInputStream(held), source));
            if (closed) real.close();
        }
        return real;
    }
}
