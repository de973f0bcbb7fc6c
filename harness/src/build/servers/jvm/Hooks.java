package harness.resident;

import java.io.FileDescriptor;

/** What a program's uses of {@code System.exit} and of the standard descriptors are turned to. */
public final class Hooks {
    public static FileDescriptor in, out, err;
    static volatile Run run;

    private Hooks() {}

    public static void exit(int code) {
        run.exit(code);
    }
}
