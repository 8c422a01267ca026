package twentyone;

import java.io.BufferedInputStream;
import java.io.ByteArrayOutputStream;
import java.io.DataInputStream;
import java.io.FileInputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.net.URI;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.Base64;
import java.util.List;
import java.util.Locale;
import javax.tools.Diagnostic;
import javax.tools.DiagnosticCollector;
import javax.tools.FileObject;
import javax.tools.ForwardingJavaFileManager;
import javax.tools.JavaCompiler;
import javax.tools.JavaFileManager;
import javax.tools.JavaFileObject;
import javax.tools.SimpleJavaFileObject;
import javax.tools.StandardJavaFileManager;
import javax.tools.StandardLocation;
import javax.tools.ToolProvider;

/** A warm javac. It runs no student code, writes no file, and keeps only the JDK's own index. */
public final class Compiler {
    // Inline concatenation spares each run the start-up of invokedynamic.
    private static final List<String> OPTIONS = List.of(
        "-proc:none", "-implicit:none", "-nowarn", "-Xlint:none", "-Xmaxerrs", "60",
        "-XDstringConcat=inline");

    private Compiler() {}

    /** Arguments: the frame token, and the file that holds each request in turn. */
    public static void main(String[] arguments) throws IOException {
        Wire.token = arguments[0];
        JavaCompiler javac = ToolProvider.getSystemJavaCompiler();
        StandardJavaFileManager files = javac.getStandardFileManager(null, Locale.ROOT, null);
        files.setLocation(StandardLocation.CLASS_PATH, List.of());
        files.setLocation(StandardLocation.SOURCE_PATH, List.of());
        while (true) {
            Wire.send("K");
            Wire.readLine();
            StringWriter log = new StringWriter();
            try {
                if (compile(javac, files, read(arguments[1]), log)) continue;
            } catch (RuntimeException | VirtualMachineError failure) {
                failure.printStackTrace(new PrintWriter(log));
            }
            if (log.toString().matches("(?s).*(StackOverflowError|Java heap space).*")) {
                Wire.frame("B-1 0 0 " + Wire.hex("it is too large or too deeply nested"));
                Wire.send("K");
            }
            Runtime.getRuntime().halt(1); // The next student gets a sound compiler.
        }
    }

    private static List<Source> read(String file) throws IOException {
        List<Source> sources = new ArrayList<>();
        try (DataInputStream in =
                new DataInputStream(new BufferedInputStream(new FileInputStream(file)))) {
            for (int left = in.readInt(); left > 0; left--) {
                String name = in.readUTF();
                int unit = in.readInt();
                byte[] text = new byte[in.readInt()];
                in.readFully(text);
                sources.add(new Source(name, unit, new String(text, StandardCharsets.UTF_8)));
            }
        }
        return sources;
    }

    /** Returns false if javac itself broke. */
    private static boolean compile(
            JavaCompiler javac, JavaFileManager files, List<Source> sources, StringWriter log) {
        List<Output> classes = new ArrayList<>();
        JavaFileManager inMemory = new ForwardingJavaFileManager<JavaFileManager>(files) {
            @Override
            public JavaFileObject getJavaFileForOutput(
                    Location location, String name, JavaFileObject.Kind kind, FileObject source) {
                classes.add(new Output(name, ((Source) source).unit));
                return classes.get(classes.size() - 1);
            }
        };
        // Nearly every program needs only java.base, and looking at the other modules is slow.
        List<String> options = new ArrayList<>(OPTIONS);
        options.addAll(List.of("--limit-modules", "java.base"));
        DiagnosticCollector<JavaFileObject> problems = new DiagnosticCollector<>();
        boolean built =
            javac.getTask(log, inMemory, problems, options, null, sources).call();
        if (!built) {
            classes.clear();
            problems = new DiagnosticCollector<>();
            built = javac.getTask(log, inMemory, problems, OPTIONS, null, sources).call();
        }
        for (Output output : built ? classes : List.<Output>of()) {
            String code = Base64.getEncoder().encodeToString(output.code.toByteArray());
            Wire.frame("O" + output.unit + " " + Wire.hex(output.name) + " " + code);
        }
        boolean explained = false;
        for (Diagnostic<? extends JavaFileObject> problem : problems.getDiagnostics()) {
            if (problem.getKind() != Diagnostic.Kind.ERROR) continue;
            // A complaint about no source, or about a class file of the JDK, is the machine's doing.
            if (!(problem.getSource() instanceof Source)) return false;
            if (problem.getMessage(Locale.ROOT).contains("bad class file")) return false;
            int unit = ((Source) problem.getSource()).unit;
            Wire.frame("B" + unit + " " + Math.max(problem.getLineNumber(), 0) + " "
                + Math.max(problem.getColumnNumber(), 0) + " "
                + Wire.hex(problem.getMessage(Locale.ROOT)));
            explained = true;
        }
        return built || explained;
    }

    private static final class Source extends SimpleJavaFileObject {
        final int unit;
        private final String text;

        Source(String name, int unit, String text) {
            super(URI.create("source:///" + name), Kind.SOURCE);
            this.unit = unit;
            this.text = text;
        }

        @Override
        public CharSequence getCharContent(boolean ignoreEncodingErrors) {
            return text;
        }

        /** A public class may be named differently from its file. */
        @Override
        public boolean isNameCompatible(String name, Kind kind) {
            return kind == Kind.SOURCE && !name.endsWith("-info");
        }
    }

    private static final class Output extends SimpleJavaFileObject {
        final String name;
        final int unit;
        final ByteArrayOutputStream code = new ByteArrayOutputStream();

        Output(String name, int unit) {
            super(URI.create("class:///output.class"), Kind.CLASS);
            this.name = name;
            this.unit = unit;
        }

        @Override
        public OutputStream openOutputStream() {
            return code;
        }
    }
}
