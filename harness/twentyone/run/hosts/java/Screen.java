package twentyone;

import java.io.IOException;
import java.io.OutputStream;
import java.io.PrintStream;
import java.nio.charset.StandardCharsets;

/**
 * Takes text past PrintStream's encoder, which is slow until the JIT has seen it. The encoder
 * remembers only half a surrogate pair, so from the first of those on, it gets everything.
 */
final class Screen extends PrintStream {
    private boolean direct = true;

    Screen(OutputStream sink) {
        super(sink, true, StandardCharsets.UTF_8);
    }

    @Override
    public synchronized void print(String given) {
        String text = String.valueOf(given);
        if (!text.isEmpty() && Character.isHighSurrogate(text.charAt(text.length() - 1))) {
            direct = false;
        }
        if (!direct || out == null) {
            super.print(text);
            return;
        }
        try {
            out.write(text.getBytes(StandardCharsets.UTF_8));
        } catch (IOException failure) {
            setError();
        }
    }

    @Override
    public void print(char letter) {
        print(String.valueOf(letter));
    }

    @Override
    public void print(char[] letters) {
        print(new String(letters));
    }

    @Override
    public void print(Object value) {
        print(String.valueOf(value));
    }

    @Override
    public void println(String text) {
        print(String.valueOf(text).concat("\n"));
    }

    @Override
    public void println() {
        print("\n");
    }
}
