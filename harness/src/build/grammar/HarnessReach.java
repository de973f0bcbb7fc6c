final class HarnessReach {
    static boolean[] seen = new boolean[(1 << 20) + 1];

    static void reach(int line) {
        if (seen[line]) return;
        seen[line] = true;
        System.err.print("harness-reached ");
        System.err.println(line);
    }
}
