/** Does a program's arithmetic as Java does, and reports the first overflow on each line. */
final class HarnessExact {
    private static final java.util.BitSet reported = new java.util.BitSet();

    private HarnessExact() {}

    private static void report(int line, int column, char sign, java.lang.String type) {
        if (reported.get(line)) return;
        reported.set(line);
        java.lang.StringBuilder words = new java.lang.StringBuilder("\n:").append(line).append(':').append(column);
        words.append(": runtime error: signed integer overflow: x ").append(sign == '<' ? "shift" : java.lang.String.valueOf(sign));
        java.lang.System.err.println(words.append(" y in type ").append(type));
    }

    private static long wrapped(char sign, long left, long right) {
        return sign == '+' ? left + right : sign == '-' ? left - right : left * right;
    }

    static int of(char sign, int line, int column, int left, int right) {
        long exact = wrapped(sign, left, right);
        if (exact != (int) exact) report(line, column, sign, "int");
        return (int) exact;
    }

    static long of(char sign, int line, int column, long left, long right) {
        long result = wrapped(sign, left, right);
        // A wrapped result is off by 2^64, which no rounding hides.
        double rough = of(sign, line, column, (double) left, (double) right);
        if (java.lang.Math.abs(rough - result) > 1e18) report(line, column, sign, "long");
        return result;
    }

    static float of(char sign, int line, int column, float left, float right) {
        return sign == '+' ? left + right : sign == '-' ? left - right : left * right;
    }

    static double of(char sign, int line, int column, double left, double right) {
        return sign == '+' ? left + right : sign == '-' ? left - right : left * right;
    }

    static java.lang.String of(char sign, int line, int column, java.lang.String left, java.lang.Object right) {
        return left + right;
    }

    static java.lang.String of(char sign, int line, int column, java.lang.Object left, java.lang.String right) {
        return left + right;
    }

    static java.lang.String of(char sign, int line, int column, java.lang.String left, java.lang.String right) {
        return left + right;
    }

    static int shifted(int line, int column, int value, long count) {
        if (count > 31 || (long) value << count != value << count) report(line, column, '<', "int");
        return value << count;
    }

    static long shifted(int line, int column, long value, long count) {
        return value << count;
    }

    /** Each of these checks an assignment such as {@code +=}, and gives its right side. */
    static long operand(char sign, int line, int column, int target, long right) {
        long exact = wrapped(sign, target, right);
        if (exact != (int) exact) report(line, column, sign, "int");
        return right;
    }

    static int operand(char sign, int line, int column, int target, int right) {
        of(sign, line, column, target, right);
        return right;
    }

    static long operand(char sign, int line, int column, long target, long right) {
        of(sign, line, column, target, right);
        return right;
    }

    static float operand(char sign, int line, int column, float target, float right) {
        return right;
    }

    static double operand(char sign, int line, int column, double target, double right) {
        return right;
    }

    static java.lang.Object operand(char sign, int line, int column, java.lang.String target, java.lang.Object right) {
        return right;
    }

    /** Each of these checks what is about to be cast to {@code int}. */
    static long cast(int line, int column, long value) {
        if (value != (int) value) report(line, column, '(', "int");
        return value;
    }

    static double cast(int line, int column, double value) {
        if (java.lang.Math.abs(value) >= 0x1p31) report(line, column, '(', "int");
        return value;
    }

    static java.lang.Object cast(int line, int column, java.lang.Object value) {
        return value;
    }
}
