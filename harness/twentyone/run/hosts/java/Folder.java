package twentyone;

import java.io.File;
import java.io.FileInputStream;
import java.io.FileOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** The program's private copy of its files, which is also its home. See run/private_copy.py. */
final class Folder {
    static final File START = new File("").getAbsoluteFile();
    // It has no default, since whatever is in this folder gets removed.
    static final File HOME = above(START, Integer.parseInt(System.getProperty("twentyone.depth")));
    private static final long LONG_AGO = 1_500_000_000_000L;
    private static final File MANY_OPEN = new File("/proc/self/fd/48");

    private final List<File> copies = new ArrayList<>(); // Each folder comes before its contents.
    private final Map<File, File> originals = new HashMap<>();
    // Each file's copy has a time of its own, so that writing to it or renaming it shows.
    private final Map<File, Long> times = new HashMap<>();

    Folder(File original) {
        list(original, HOME);
        for (String name : new String[] {"Desktop", "Documents"}) {
            if (!copies.contains(new File(HOME, name))) copies.add(new File(HOME, name));
        }
    }

    private static File above(File folder, int levels) {
        return levels == 0 ? folder : above(folder.getParentFile(), levels - 1);
    }

    private void list(File original, File copy) {
        String[] names = original.list();
        copies.add(copy);
        if (names == null) {
            originals.put(copy, original);
            times.put(copy, LONG_AGO + 2000L * copies.size());
            return;
        }
        Arrays.sort(names);
        for (String name : names) list(new File(original, name), new File(copy, name));
    }

    /** Makes it as the upload was. */
    void restore() throws IOException {
        Set<File> intact = new HashSet<>();
        removeChanges(HOME, intact);
        for (File copy : copies) {
            if (intact.contains(copy)) continue;
            if (!originals.containsKey(copy)) {
                if (!copy.mkdir()) throw new IOException("could not make " + copy);
                continue;
            }
            try (InputStream in = new FileInputStream(originals.get(copy));
                    OutputStream out = new FileOutputStream(copy)) {
                in.transferTo(out);
            }
            copy.setLastModified(times.get(copy));
        }
    }

    private void removeChanges(File file, Set<File> intact) throws IOException {
        Long time = times.get(file);
        if (time != null && time == file.lastModified()) {
            intact.add(file);
            return;
        }
        File[] contents = file.listFiles();
        if (contents == null) {
            new FileOutputStream(file).close(); // Left open, it would keep its room on the disk.
        } else {
            for (File each : contents) removeChanges(each, intact);
            if (time == null && copies.contains(file)) {
                intact.add(file);
                return;
            }
        }
        if (!file.delete()) throw new IOException("could not remove " + file);
    }

    /** Files that earlier runs left open must not use up a later one's allowance. */
    static void closeForgotten() throws IOException, InterruptedException {
        if (!MANY_OPEN.exists()) return;
        System.gc();
        for (int wait = 0; MANY_OPEN.exists(); wait++) {
            if (wait == 30) throw new IOException("too many files are open");
            Thread.sleep(1);
        }
    }
}
