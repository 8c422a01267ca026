package twentyone;

import java.io.BufferedInputStream;
import java.io.DataInputStream;
import java.io.File;
import java.io.FileInputStream;
import java.io.IOException;
import java.lang.reflect.Constructor;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.nio.charset.StandardCharsets;
import java.util.HashMap;
import java.util.Map;

/** Runs a Java submission again and again, each time in a fresh class loader. */
public final class Host {
    private static final Map<String, byte[]> CLASSES = new HashMap<>();
    private static final Map<String, byte[]> PROBED = new HashMap<>();
    private static final Map<String, Integer> UNITS = new HashMap<>();
    private static String version, mainClass;
    private static boolean usesFiles;

    private Host() {}

    /** Arguments: the frame token, the file that will hold the compiled program, and its files. */
    public static void main(String[] arguments) throws Throwable {
        Wire.token = arguments[0];
        System.setProperty("user.home", Folder.HOME.getPath());
        Folder folder = new Folder(new File(arguments[2]));
        folder.restore();
        WarmUp.untilCompiled(new File(arguments[1]));
        Thread sampler = null;
        while (true) {
            Wire.send("K");
            byte[] line = Wire.readLine();
            String[] script =
                new String(line, 0, line.length - 1, StandardCharsets.UTF_8).split("\u001f", -1);
            String[] order = script[0].split(" "); // See Order in run/host.py.
            if (!order[7].equals(version)) load(arguments[1], order[7]);
            Run run = new Run(Long.parseLong(order[0]), order[1].equals("1"), order[3].equals("1"),
                order[4].equals("1") ? script : null, Integer.parseInt(order[6]),
                new Loader(order[5].equals("1") ? PROBED : CLASSES));
            if (order[2].equals("1") && sampler == null) sampler = startSampler();
            Throwable thrown = execute(run.loader);
            if (thrown != null) run.crash(thrown);
            if (!run.reuse) {
                endAsJavaDoes(thrown);
                return;
            }
            run.end(thrown == null ? 0 : 1);
            Thread.interrupted();
            // It may have struck while a class of the JDK was being set up, which is for good.
            if (thrown instanceof VirtualMachineError) retire();
            if (!usesFiles) continue;
            try {
                Wire.flush();
                Folder.closeForgotten();
                folder.restore();
            } catch (IOException | RuntimeException failure) {
                retire();
            }
        }
    }

    /** The next run gets a new JVM. */
    private static void retire() {
        Wire.flush();
        Runtime.getRuntime().halt(0);
    }

    /** The JVM calls the program's own handler, if it set one, and waits for its threads. */
    private static void endAsJavaDoes(Throwable thrown) throws Throwable {
        Probes.report();
        Wire.flush();
        if (thrown == null) return;
        Thread main = Thread.currentThread();
        if (main.getUncaughtExceptionHandler() == main.getThreadGroup()
                && Thread.getDefaultUncaughtExceptionHandler() == null) {
            main.setUncaughtExceptionHandler(new Thread.UncaughtExceptionHandler() {
                @Override
                public void uncaughtException(Thread thread, Throwable alreadyReported) {}
            });
        }
        throw thrown;
    }

    /** Version 0 is the program as it was handed in. The others are edits of it. */
    private static void load(String first, String wanted) throws IOException {
        String file = wanted.equals("0") ? first : first + wanted;
        version = wanted;
        CLASSES.clear();
        PROBED.clear();
        try (DataInputStream in =
                new DataInputStream(new BufferedInputStream(new FileInputStream(file)))) {
            mainClass = in.readUTF();
            usesFiles = in.readBoolean();
            readClasses(in, CLASSES);
            PROBED.putAll(CLASSES);
            readClasses(in, PROBED);
        }
    }

    private static void readClasses(DataInputStream in, Map<String, byte[]> classes)
            throws IOException {
        for (int left = in.readInt(); left > 0; left--) {
            String name = in.readUTF();
            int unit = in.readInt();
            if (unit >= 0) UNITS.put(name, unit);
            byte[] code = new byte[in.readInt()];
            in.readFully(code);
            classes.put(name, code);
        }
    }

    /** Returns what the program threw, if anything. */
    private static Throwable execute(Loader loader) {
        try {
            Class<?> entry = Class.forName(mainClass, true, loader);
            Method main;
            Object[] arguments = {new String[0]};
            try {
                main = entry.getDeclaredMethod("main", String[].class);
            } catch (NoSuchMethodException withoutArguments) {
                main = entry.getDeclaredMethod("main");
                arguments = new Object[0];
            }
            Object instance = null;
            if (!Modifier.isStatic(main.getModifiers())) {
                Constructor<?> constructor = entry.getDeclaredConstructor();
                constructor.setAccessible(true);
                instance = constructor.newInstance();
            }
            main.setAccessible(true);
            main.invoke(instance, arguments);
            return null;
        } catch (InvocationTargetException | ExceptionInInitializerError wrapper) {
            return wrapper.getCause();
        } catch (Throwable thrown) {
            return thrown;
        }
    }

    /** The student's own frames, innermost first. */
    static String stack(StackTraceElement[] frames, int most) {
        StringBuilder text = new StringBuilder();
        for (StackTraceElement frame : frames) {
            Integer unit = UNITS.get(frame.getClassName());
            if (unit == null) continue;
            if (text.length() > 0) text.append(',');
            text.append(unit.intValue()).append(':').append(Math.max(frame.getLineNumber(), 0));
            if (--most == 0) break;
        }
        return text.toString();
    }

    /** Keeps saying where the program is, so that a hang has a line. */
    private static Thread startSampler() {
        Thread program = Thread.currentThread();
        Thread sampler = new Thread(program.getThreadGroup().getParent(), "twentyone") {
            @Override
            public void run() {
                try {
                    while (true) {
                        Thread.sleep(20);
                        Wire.send("W" + stack(program.getStackTrace(), 3));
                    }
                } catch (InterruptedException | OutOfMemoryError over) {
                    // The line is a nicety.
                }
            }
        };
        sampler.setDaemon(true);
        sampler.start();
        return sampler;
    }
}
