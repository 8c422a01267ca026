package twentyone;

import java.io.File;
import java.net.MalformedURLException;
import java.net.URL;
import java.security.CodeSigner;
import java.security.CodeSource;
import java.security.ProtectionDomain;
import java.util.Map;

/** Gives one run its own copy of the program's classes, and so of their static fields. */
final class Loader extends ClassLoader {
    private static final ProtectionDomain HERE =
        new ProtectionDomain(new CodeSource(address(Folder.START), (CodeSigner[]) null), null);
    private final Map<String, byte[]> classes;

    Loader(Map<String, byte[]> classes) {
        super(null);
        this.classes = classes;
    }

    @Override
    protected Class<?> loadClass(String name, boolean resolve) throws ClassNotFoundException {
        byte[] code = classes.get(name);
        if (code == null) return Class.forName(name, false, Host.class.getClassLoader());
        synchronized (this) {
            Class<?> loaded = findLoadedClass(name);
            return loaded != null ? loaded : defineClass(name, code, 0, code.length, HERE);
        }
    }

    /** The class path at home may begin at any folder above the entry, or at its resources. */
    @Override
    protected URL findResource(String name) {
        for (File root = Folder.START; ; root = root.getParentFile()) {
            for (String prefix : new String[] {"", "resources/", "res/"}) {
                File file = new File(root, prefix + name);
                if (file.exists()) return address(file);
            }
            if (root.equals(Folder.HOME)) return null;
        }
    }

    private static URL address(File file) {
        try {
            return file.toURI().toURL();
        } catch (MalformedURLException impossible) {
            throw new IllegalStateException(impossible);
        }
    }
}
