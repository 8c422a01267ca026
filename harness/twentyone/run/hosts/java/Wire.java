package twentyone;

import java.io.ByteArrayOutputStream;
import java.io.FileDescriptor;
import java.io.FileInputStream;
import java.io.FileOutputStream;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.util.Arrays;

/** The line to the harness. See run/frames.py. */
final class Wire {
    private static final FileInputStream IN = new FileInputStream(FileDescriptor.in);
    private static final FileOutputStream OUT = new FileOutputStream(FileDescriptor.out);
    private static final ByteArrayOutputStream UNSENT = new ByteArrayOutputStream(8192);
    private static final byte[] LINE = new byte[4096];
    static String token;

    private Wire() {}

    static synchronized void write(byte[] data, int start, int length) {
        UNSENT.write(data, start, length);
        if (UNSENT.size() > 8000) flush();
    }

    static void frame(String text) {
        byte[] data = ("\0" + token + text + "\n").getBytes(StandardCharsets.UTF_8);
        write(data, 0, data.length);
    }

    static void send(String text) {
        frame(text);
        flush();
    }

    static synchronized void flush() {
        try {
            UNSENT.writeTo(OUT);
        } catch (IOException closed) {
            // The program closed its own output, so nothing more of it can be seen.
        }
        UNSENT.reset();
    }

    static byte[] readLine() throws IOException {
        int length = 0;
        while (length == 0 || LINE[length - 1] != '\n') {
            int count = IN.read(LINE, length, LINE.length - length);
            if (count <= 0) Runtime.getRuntime().halt(0);
            length += count;
        }
        return Arrays.copyOf(LINE, length);
    }

    static String hex(String text) {
        byte[] data = text.getBytes(StandardCharsets.UTF_8);
        return hex(data, 0, Math.min(data.length, 4000));
    }

    static String hex(byte[] data, int start, int length) {
        char[] digits = new char[2 * length];
        for (int i = 0; i < length; i++) {
            digits[2 * i] = Character.forDigit(data[start + i] >> 4 & 15, 16);
            digits[2 * i + 1] = Character.forDigit(data[start + i] & 15, 16);
        }
        return new String(digits);
    }
}
