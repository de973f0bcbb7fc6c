package harness.resident;

import java.io.File;
import java.io.IOException;
import java.lang.reflect.InvocationTargetException;
import java.util.concurrent.TimeUnit;

/** One run: new classes, new streams and a new main thread. It is over when all its threads are. */
final class Run {
    /** After an exit, threads only have to unwind. */
    private static final long UNWINDING_NANOS = TimeUnit.MILLISECONDS.toNanos(200);
    private static final long LOOK_MILLIS = 20;
    /** The harness stops a run long before. This is for when it cannot look. */
    private static final int WALL_IN_CPU_LIMITS = 4;

    private static final ThreadGroup THREADS = new ThreadGroup("main") {
        @Override
        public void uncaughtException(Thread thread, Throwable error) {
            // The library may have been cut off in the middle of setting itself up.
            if (error instanceof VirtualMachineError) Hooks.run.hasSpoiltTheJvm = true;
            if (!(error instanceof Unwinding)) super.uncaughtException(thread, error);
        }
    };

    volatile int exitCode;
    volatile boolean isDeclined, hasSpoiltTheJvm;

    private final Program program;
    private final Settings settings;
    private final Streams streams = new Streams();
    private volatile long deadline;
    private boolean isOver;
    private int filesAtExit = -1;

    /** A thread cannot be stopped, so it is thrown out of the program's code. */
    private static final class Unwinding extends Error {
        private static final long serialVersionUID = 1;

        Unwinding() {
            super(null, null, false, false);
        }
    }

    Run(Program program, Settings settings) throws IOException {
        this.program = program;
        this.settings = settings;
    }

    void make(String[] arguments, int cpuSeconds) throws InterruptedException {
        Hooks.run = this;
        deadline = System.nanoTime() + TimeUnit.SECONDS.toNanos((long) cpuSeconds * WALL_IN_CPU_LIMITS);
        Thread[] next = {new Thread(THREADS, () -> callMain(arguments), "main")};
        next[0].start();
        do {
            next[0].join(LOOK_MILLIS);
            if (System.nanoTime() > deadline) hasSpoiltTheJvm = true;
        } while (!hasSpoiltTheJvm && THREADS.enumerate(next) > 0);
        end(exitCode);
        // A `finally` block has run after the exit, which a real one would not allow, and has made a file.
        if (filesAtExit >= 0 && filesAtExit != countFiles()) isDeclined = true;
    }

    private void callMain(String[] arguments) {
        Throwable failure;
        try {
            program.mainMethod(program.newLoader(this::decline)).invoke(null, (Object) arguments);
            return;
        } catch (InvocationTargetException wrapped) {
            failure = wrapped.getCause();
        } catch (Throwable error) {
            failure = error;
        }
        synchronized (this) {
            if (!isOver) exitCode = 1;
        }
        Thread main = Thread.currentThread();
        main.getUncaughtExceptionHandler().uncaughtException(main, failure);
    }

    synchronized void exit(int code) {
        if (!isOver) {
            end(code);
            // A `finally` block could still write to a file that is open.
            if (Settings.countOpenFiles() > settings.openFiles) isDeclined = true;
            filesAtExit = countFiles();
        }
        throw new Unwinding();
    }

    private void decline() {
        isDeclined = true;
        exit(0);
    }

    private synchronized void end(int code) {
        if (isOver) return;
        isOver = true;
        exitCode = code;
        deadline = System.nanoTime() + UNWINDING_NANOS;
        if (!streams.close()) isDeclined = true;
    }

    private static int countFiles() {
        return new File(".").list().length;
    }
}
