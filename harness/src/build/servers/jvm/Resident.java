package harness.resident;

import java.io.DataInputStream;
import java.io.FileDescriptor;
import java.io.FileInputStream;
import java.io.FileOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.lang.reflect.Field;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Paths;
import java.util.Arrays;

/**
 * Runs a Java or Kotlin program once per request, in one JVM. The messages are those of exec/process/protocol.rs.
 *
 * <p>Arguments: the program's folder or jar; its main class, or nothing for the one that the jar names; its arguments.
 */
public final class Resident {
    private static final int MESSAGE_BYTES = 32, SEED_END = 24, CPU_SECONDS_AT = 28;
    private static final int SPENT = 1, DECLINED = 2;

    private final DataInputStream requests;
    private final OutputStream replies;

    private Resident(int socket) throws ReflectiveOperationException {
        FileDescriptor descriptor = new FileDescriptor();
        Field number = FileDescriptor.class.getDeclaredField("fd");
        number.setAccessible(true);
        number.setInt(descriptor, socket);
        requests = new DataInputStream(new FileInputStream(descriptor));
        replies = new FileOutputStream(descriptor);
    }

    public static void main(String[] words) {
        try {
            Resident resident = new Resident(Integer.parseInt(System.getenv("HARNESS_RESIDENT_SOCKET_4")));
            resident.serve(new Program(words[0], words[1]), Arrays.copyOfRange(words, 2, words.length));
        } catch (Throwable any) {
            // The harness sees the socket close, and makes the run in a JVM of its own.
            Runtime.getRuntime().halt(1);
        }
    }

    private void serve(Program program, String[] arguments) throws Exception {
        // The file of a jar is opened on first use, and must be among those that are open from the start.
        program.mainMethod(program.newLoader(() -> {}));
        long idleKib = residentKib();
        Settings settings = new Settings();
        byte[] request = new byte[MESSAGE_BYTES];
        reply(0, 0, 0);
        while (true) {
            requests.readFully(request);
            int cpuSeconds = ByteBuffer.wrap(request).order(ByteOrder.nativeOrder()).getInt(CPU_SECONDS_AT);
            long heapBefore = heapInUse();
            Run run = new Run(program, settings);
            run.make(withSeed(arguments, request), cpuSeconds);
            long heap = heapInUse();
            // After a collection, all that is left in the heap may be this run's.
            long grownKib = (heap >= heapBefore ? heap - heapBefore : heap) / 1024;
            boolean isSpent = !settings.restore() || run.hasSpoiltTheJvm;
            reply(run.exitCode, idleKib + grownKib, isSpent ? SPENT | DECLINED : run.isDeclined ? DECLINED : 0);
        }
    }

    private static String[] withSeed(String[] arguments, byte[] request) {
        String seed = new String(request, 1, SEED_END - 1, StandardCharsets.US_ASCII).trim();
        String[] placed = arguments.clone();
        for (int index = 0; index < placed.length && !seed.isEmpty(); index++) {
            placed[index] = placed[index].replace("{the-seed}", seed);
        }
        return placed;
    }

    /** The harness measures the CPU time itself. */
    private void reply(int exitCode, long peakKib, int notes) throws IOException {
        ByteBuffer reply = ByteBuffer.allocate(MESSAGE_BYTES).order(ByteOrder.nativeOrder());
        replies.write(reply.putLong((exitCode & 255) << 8).putLong(0).putLong(peakKib).putLong(notes).array());
    }

    private static long heapInUse() {
        return Runtime.getRuntime().totalMemory() - Runtime.getRuntime().freeMemory();
    }

    private static long residentKib() throws IOException {
        String status = new String(Files.readAllBytes(Paths.get("/proc/self/status")), StandardCharsets.ISO_8859_1);
        String rest = status.substring(status.indexOf("VmRSS:") + "VmRSS:".length()).trim();
        return Long.parseLong(rest.substring(0, rest.indexOf(' ')));
    }
}
