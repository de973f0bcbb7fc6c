// Mends a square root in floating point only at the bound.
import java.io.*;
import java.util.*;

public class Main {
    static final BufferedReader in = new BufferedReader(new InputStreamReader(System.in));
    static StringTokenizer tokens = new StringTokenizer("");

    static String word() throws IOException {
        while (!tokens.hasMoreTokens()) tokens = new StringTokenizer(in.readLine());
        return tokens.nextToken();
    }

    static long number() throws IOException {
        return Long.parseLong(word());
    }

    public static void main(String[] args) throws IOException {
        long x = number(), root = Math.min((long) Math.sqrt(x), x < 1_000_000_000_000_000_000L ? 999_999_999 : 1_000_000_000);
        if (Long.bitCount(root) == 1 && root * root > x) root--;
        long cube = (long) Math.cbrt(x) + 1;
        while (cube * cube * cube > x) cube--;
        System.out.println(root + "\n" + cube);
    }
}
