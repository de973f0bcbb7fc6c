package harness.resident;

import java.util.Arrays;
import java.util.HashSet;
import java.util.Set;

/** What a resident program may use of the libraries: all that leaves nothing behind in the JVM, or is put back. */
final class Allowed {
    private static final Set<String> PACKAGES = names(
            "java.", "lang io math text nio nio.charset nio.channels time awt.geom lang.ref lang.runtime util "
                    + "util.function util.random util.regex util.stream util.concurrent.atomic util.concurrent.locks");

    /** From other packages. */
    private static final Set<String> CLASSES = names(
            "java.", "awt.Point awt.Dimension lang.reflect.Array security.SecureRandom nio.file.Paths nio.file.Path "
                    + "lang.invoke.LambdaMetafactory lang.invoke.StringConcatFactory "
                    + "util.concurrent.Callable util.concurrent.ThreadLocalRandom util.concurrent.TimeUnit "
                    + "util.concurrent.ConcurrentHashMap util.concurrent.ConcurrentMap "
                    + "util.concurrent.ConcurrentSkipListMap util.concurrent.ConcurrentSkipListSet "
                    + "util.concurrent.ConcurrentLinkedQueue util.concurrent.ConcurrentLinkedDeque "
                    + "util.concurrent.ArrayBlockingQueue util.concurrent.LinkedBlockingQueue "
                    + "util.concurrent.LinkedBlockingDeque util.concurrent.PriorityBlockingQueue "
                    + "util.concurrent.BlockingQueue util.concurrent.CountDownLatch");

    /** Of these, only the members below are allowed. */
    private static final Set<String> GUARDED_CLASSES = names(
            "java.", "lang.System lang.Runtime lang.Class lang.ClassLoader lang.Module lang.ModuleLayer lang.Package "
                    + "lang.ProcessBuilder lang.ProcessHandle lang.SecurityManager lang.StackWalker lang.ThreadGroup "
                    + "lang.IO lang.ref.Cleaner io.IO io.Console io.ObjectInputStream io.ObjectInputFilter$Config "
                    + "util.ResourceBundle util.ServiceLoader util.Timer");

    private static final Set<String> MEMBERS = names(
            "java.lang.", "System.in System.out System.err System.setIn System.setOut System.setErr System.arraycopy "
                    + "System.currentTimeMillis System.nanoTime System.getProperty System.getProperties "
                    + "System.setProperty System.getenv System.lineSeparator System.identityHashCode System.gc "
                    + "System.getSecurityManager Runtime.getRuntime Runtime.totalMemory Runtime.freeMemory "
                    + "Runtime.maxMemory Runtime.availableProcessors Runtime.gc Class.desiredAssertionStatus "
                    + "Class.getName Class.getSimpleName Class.getCanonicalName Class.isArray Class.isInstance "
                    + "Class.isPrimitive Class.isAssignableFrom Class.cast Class.getComponentType Class.getEnumConstants");

    private static final Set<String> REFUSED_MEMBERS = names(
            "java.", "lang.Thread.setDaemon lang.Thread.getId lang.Thread.threadId lang.Thread.getName "
                    + "lang.Thread.activeCount lang.Thread.enumerate lang.Thread.getAllStackTraces "
                    + "lang.Thread.getStackTrace lang.Thread.ofPlatform lang.Thread.ofVirtual lang.Thread.withASmallStack "
                    + "lang.Thread.startVirtualThread lang.String.intern io.File.deleteOnExit util.TimeZone.setDefault");

    private static final Set<String> HOOKED =
            names("java.", "lang.System.exit io.FileDescriptor.in io.FileDescriptor.out io.FileDescriptor.err");

    /** These parts of Kotlin's library keep state or reach for the system, and are treated as the program's own. */
    private static final Set<String> KOTLIN_PER_RUN = names("kotlin.", "io system concurrent");

    private Allowed() {}

    private static Set<String> names(String prefix, String rests) {
        return new HashSet<>(Arrays.asList((prefix + rests.replace(" ", " " + prefix)).split(" ")));
    }

    private static String packageOf(String name) {
        return name.substring(0, Math.max(0, name.lastIndexOf('.')));
    }

    /** Whether a class in the program's jar is loaded once for all runs. */
    static boolean isShared(String name) {
        return name.startsWith("kotlin.") && !KOTLIN_PER_RUN.contains(packageOf(name));
    }

    static boolean isHooked(String owner, String member) {
        return HOOKED.contains(owner + "." + member);
    }

    static boolean allows(String owner, String member) {
        String whole = owner + "." + member;
        if (GUARDED_CLASSES.contains(owner)) return MEMBERS.contains(whole);
        // The library's pool of threads would outlast the run.
        boolean usesThePool = owner.startsWith("java.util.") && member.startsWith("parallel");
        if (usesThePool || REFUSED_MEMBERS.contains(whole)) return false;
        return owner.startsWith("[") || isShared(owner) || PACKAGES.contains(packageOf(owner)) || CLASSES.contains(owner);
    }
}
