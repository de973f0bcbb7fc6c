package harness.resident;

import java.io.File;
import java.util.HashMap;
import java.util.Locale;
import java.util.Map;
import java.util.TimeZone;

/** The state of the whole JVM that a program is allowed to change, as it was at the start. */
final class Settings {
    private final Locale locale = Locale.getDefault();
    private final Locale displayLocale = Locale.getDefault(Locale.Category.DISPLAY);
    private final Locale formatLocale = Locale.getDefault(Locale.Category.FORMAT);
    private final Map<Object, Object> properties;
    final int openFiles;

    Settings() {
        // Its first use sets a property.
        TimeZone.getDefault();
        properties = new HashMap<>(System.getProperties());
        openFiles = countOpenFiles();
    }

    static int countOpenFiles() {
        return new File("/proc/self/fd").list().length;
    }

    /** False if a property has changed: the library reads some only once. */
    boolean restore() {
        Locale.setDefault(locale);
        Locale.setDefault(Locale.Category.DISPLAY, displayLocale);
        Locale.setDefault(Locale.Category.FORMAT, formatLocale);
        Thread.setDefaultUncaughtExceptionHandler(null);
        return properties.equals(System.getProperties());
    }
}
