package harness.resident;

import java.io.DataInputStream;
import java.io.File;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.net.URL;
import java.net.URLClassLoader;
import java.net.URLConnection;
import java.util.HashMap;
import java.util.Map;
import java.util.jar.JarFile;

/** The program's classes. Each run defines them anew in a loader of its own, so no static field outlasts a run. */
final class Program {
    private static final String HOOKS = Hooks.class.getName();
    /** There is no such class. A use of what is not allowed is turned to it, and declines the run that gets there. */
    private static final String REFUSED = "harness.resident.Refused";

    private final String mainClass;
    /** Finds all the program's files, and loads the libraries. */
    private final URLClassLoader shared;
    private final Map<String, Class<?>> libraries = new HashMap<>();
    private final Map<String, ClassFile> files = new HashMap<>();
    private final Map<String, byte[]> rewritten = new HashMap<>();

    Program(String place, String mainClass) throws IOException {
        URL[] urls = {new File(place).toURI().toURL()};
        shared = new URLClassLoader(urls, ClassLoader.getSystemClassLoader().getParent());
        this.mainClass = mainClass.isEmpty() ? mainClassOfJar(place) : mainClass;
        libraries.put(HOOKS, Hooks.class);
    }

    private static String mainClassOfJar(String path) throws IOException {
        try (JarFile jar = new JarFile(path)) {
            return jar.getManifest().getMainAttributes().getValue("Main-Class");
        }
    }

    Method mainMethod(ClassLoader loader) throws ReflectiveOperationException {
        Method main = loader.loadClass(mainClass).getMethod("main", String[].class);
        if (!Modifier.isStatic(main.getModifiers()) || main.getReturnType() != void.class) {
            throw new NoSuchMethodException("static void main");
        }
        main.setAccessible(true);
        return main;
    }

    ClassLoader newLoader(Runnable decline) {
        return new ClassLoader(null) {
            @Override
            protected synchronized Class<?> loadClass(String name, boolean resolve) throws ClassNotFoundException {
                if (name.equals(REFUSED)) decline.run();
                byte[] bytes = ownClass(name);
                if (bytes == null) return library(name);
                Class<?> loaded = findLoadedClass(name);
                return loaded != null ? loaded : defineClass(name, bytes, 0, bytes.length);
            }
        };
    }

    private synchronized Class<?> library(String name) throws ClassNotFoundException {
        if (!libraries.containsKey(name)) libraries.put(name, shared.loadClass(name));
        return libraries.get(name);
    }

    private synchronized byte[] ownClass(String name) {
        if (!rewritten.containsKey(name)) {
            ClassFile file = file(name);
            rewritten.put(name, file == null ? null : file.withOwners(this::newOwner));
        }
        return rewritten.get(name);
    }

    /** Null for a library's class. */
    private ClassFile file(String name) {
        if (!files.containsKey(name)) {
            URL url = Allowed.isShared(name) ? null : shared.findResource(name.replace('.', '/') + ".class");
            files.put(name, url == null ? null : new ClassFile(read(url)));
        }
        return files.get(name);
    }

    private static byte[] read(URL url) {
        try {
            URLConnection connection = url.openConnection();
            try (DataInputStream stream = new DataInputStream(connection.getInputStream())) {
                byte[] bytes = new byte[connection.getContentLength()];
                stream.readFully(bytes);
                return bytes;
            }
        } catch (IOException error) {
            throw new UncheckedIOException(error);
        }
    }

    private String newOwner(String owner, String member) {
        if (Allowed.isHooked(owner, member)) return HOOKS;
        String library = owner;
        while (file(library) != null) library = file(library).superclass();
        return Allowed.allows(library, member) ? owner : REFUSED;
    }
}
