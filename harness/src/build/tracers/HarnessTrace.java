/**
 * Follows the source in the traced copy of a Java program, which calls it at each block and each comparison.
 * search/probe.rs describes the report. Every name is spelt in full, since the imports and the classes are the program's.
 */
final class HarnessTrace {
    private static final int LINE_SHIFT = 24, LESS = 1, EQUAL = 2, GREATER = 4, WORDS_OF_A_SITE = 5;
    private static final java.lang.String MARK = "\0harness-trace-1";
    private static final java.io.PrintStream REPORT = java.lang.System.err;
    /** Each site has its line here. The copy gets its own lines and most steps. */
    private static final int[] LINES = {/* lines */};
    private static long stepsLeft = /* steps */ 0L;
    private static final long[] COUNTS = new long[LINES.length], LEFT = new long[LINES.length], RIGHT = new long[LINES.length];
    private static final byte[] OUTCOMES = new byte[LINES.length];

    private HarnessTrace() {}

    static void step(int site) {
        COUNTS[site]++;
        if (--stepsLeft < 0) java.lang.System.exit(reported(0));
    }

    /** Less one, equal sides are the furthest apart of all. */
    private static long distance(long left, long right) {
        return (left < right ? right - left : left - right) - 1 + java.lang.Long.MIN_VALUE;
    }

    /** Gives a number that compares with 0 as the left side does with the right. */
    static int compare(int site, long left, long right) {
        OUTCOMES[site] |= (byte) (left < right ? LESS : left == right ? EQUAL : GREATER);
        if (distance(left, right) < distance(LEFT[site], RIGHT[site])) {
            LEFT[site] = left;
            RIGHT[site] = right;
        }
        return java.lang.Long.compare(left, right);
    }

    /** Of floating-point numbers, only the outcome is kept. */
    static double compare(int site, double left, double right) {
        OUTCOMES[site] |= (byte) (left < right ? LESS : left == right ? EQUAL : GREATER);
        return left == right ? 0 : left - right;
    }

    /** With its variable arguments, this is chosen only where the sides are no numbers. */
    static int compare(int site, java.lang.Object... sides) {
        return sides[0] == sides[1] ? 0 : 1;
    }

    static java.lang.Runnable reporting(java.lang.Runnable work) {
        return () -> {
            try {
                work.run();
            } finally {
                reported(0);
            }
        };
    }

    /** Reports at the end of each thread and at an exit, whose code it passes on. The last report counts. */
    static synchronized int reported(int code) {
        java.nio.ByteBuffer report = java.nio.ByteBuffer.allocate(MARK.length() + 8 * (2 + WORDS_OF_A_SITE * LINES.length));
        report.order(java.nio.ByteOrder.nativeOrder()).put(MARK.getBytes(java.nio.charset.StandardCharsets.US_ASCII));
        report.putLong(stepsLeft < 0 ? 1 : 0).putLong(0);
        long used = 0;
        for (int site = 0; site < LINES.length; site++) {
            if (COUNTS[site] == 0 && OUTCOMES[site] == 0) continue;
            report.putLong((long) LINES[site] << LINE_SHIFT | site).putLong(COUNTS[site]).putLong(OUTCOMES[site]);
            report.putLong(LEFT[site]).putLong(RIGHT[site]);
            used++;
        }
        report.putLong(MARK.length() + 8, used);
        REPORT.write(report.array(), 0, report.position());
        REPORT.flush();
        return code;
    }
}
