final class HarnessMutant {
    private static final int NUMBERS = 1 << 16, STEPS_BETWEEN_LOOKS = 1024;
    private static final long NANOS_OF_A_TICK = 10_000_000;

    static int chosen;
    private static int ticks, steps;
    private static long deadline;

    static void choose(java.lang.String argument) {
        int number = java.lang.Integer.parseInt(argument);
        chosen = number % NUMBERS;
        ticks = number / NUMBERS;
    }

    static void step() {
        if (++steps % STEPS_BETWEEN_LOOKS != 0 || ticks == 0) return;
        if (deadline == 0) deadline = java.lang.System.nanoTime() + ticks * NANOS_OF_A_TICK;
        if (java.lang.System.nanoTime() > deadline) java.lang.System.exit(1);
    }
}
