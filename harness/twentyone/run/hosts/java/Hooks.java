package twentyone;

import java.io.BufferedReader;
import java.io.FileDescriptor;
import java.io.FileInputStream;
import java.io.IOError;
import java.io.IOException;
import java.io.InputStream;
import java.io.InputStreamReader;
import java.io.PrintWriter;
import java.io.Reader;
import java.net.URL;

/**
 * Stand-ins for the process and its keyboard. Here and in Time, Chance and Unordered, a method
 * named Class_method replaces that method, and one named Class_new that constructor. See
 * run/languages/java/rewrite.py. Whatever they remember belongs to the current Run.
 */
public final class Hooks {
    private Hooks() {}

    public static void System_exit(int status) {
        if (!Run.current.reuse) {
            Probes.report();
            Wire.flush();
            System.exit(status);
        }
        Run.current.end(status);
        Wire.flush();
        throw Run.current.stop();
    }

    public static void Runtime_exit(Runtime runtime, int status) {
        System_exit(status);
    }

    public static ClassLoader ClassLoader_getSystemClassLoader() {
        return Run.current.loader;
    }

    public static URL ClassLoader_getSystemResource(String name) {
        return Run.current.loader.getResource(name);
    }

    public static InputStream ClassLoader_getSystemResourceAsStream(String name) {
        return Run.current.loader.getResourceAsStream(name);
    }

    public static Console System_console() {
        if (Run.current.console == null) Run.current.console = new Console();
        return Run.current.console;
    }

    public static FileInputStream FileInputStream_new(FileDescriptor descriptor) {
        return descriptor == FileDescriptor.in ? new KeyboardFile() : new FileInputStream(descriptor);
    }

    /** Announces its reads. */
    private static final class KeyboardFile extends FileInputStream {
        KeyboardFile() {
            super(FileDescriptor.in);
        }

        @Override
        public int read() throws IOException {
            return Run.current.keyboard.read();
        }

        @Override
        public int read(byte[] target) throws IOException {
            return read(target, 0, target.length);
        }

        @Override
        public int read(byte[] target, int start, int length) throws IOException {
            return Run.current.keyboard.read(target, start, length);
        }
    }

    /** Stands in for java.io.Console, which is final, and absent on a pipe. */
    public static final class Console {
        private final BufferedReader in =
            new BufferedReader(new InputStreamReader(Run.current.keyboard));
        private final PrintWriter out = new PrintWriter(System.out, true);

        public Reader reader() {
            return in;
        }

        public PrintWriter writer() {
            return out;
        }

        public boolean isTerminal() {
            return true;
        }

        public void flush() {
            out.flush();
        }

        public Console format(String format, Object... values) {
            out.format(format, values);
            return this;
        }

        public Console printf(String format, Object... values) {
            return format(format, values);
        }

        public String readLine(String format, Object... values) {
            return format(format, values).readLine();
        }

        public String readLine() {
            flush();
            try {
                return in.readLine();
            } catch (IOException failure) {
                throw new IOError(failure);
            }
        }
    }
}
