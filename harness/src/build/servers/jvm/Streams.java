package harness.resident;

import java.io.BufferedInputStream;
import java.io.BufferedOutputStream;
import java.io.FileInputStream;
import java.io.FileOutputStream;
import java.io.IOException;
import java.io.PrintStream;

/** One run's standard streams. They are opened anew, so the program may close them. */
final class Streams {
    private final FileInputStream input = new FileInputStream("/dev/fd/0");
    private final FileOutputStream output = new FileOutputStream("/dev/fd/1");
    private final FileOutputStream errors = new FileOutputStream("/dev/fd/2");
    private final Buffer buffer = new Buffer(output);

    private static final class Buffer extends BufferedOutputStream {
        Buffer(FileOutputStream file) {
            super(file);
        }

        boolean isEmpty() {
            return count == 0;
        }
    }

    Streams() throws IOException {
        Hooks.in = input.getFD();
        Hooks.out = output.getFD();
        Hooks.err = errors.getFD();
        System.setIn(new BufferedInputStream(input));
        System.setOut(new PrintStream(buffer, true, "UTF-8"));
        System.setErr(new PrintStream(errors, true, "UTF-8"));
    }

    /** Flushes nothing, like a real exit. False if bytes were left over: how many get out depends on the JDK. */
    boolean close() {
        try {
            input.close();
            output.close();
            errors.close();
        } catch (IOException error) {
            return false;
        }
        return buffer.isEmpty();
    }
}
