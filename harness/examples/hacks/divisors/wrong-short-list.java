// Has room for too few divisors.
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
        for (long t = number(); t > 0; t--) {
            long x = number();
            long[] divisors = new long[5000];
            int count = 1;
            divisors[0] = 1;
            for (long p = 2; x > 1; p++) {
                if (p * p > x) p = x;
                for (int from = 0, each = count; x % p == 0; x /= p, from += each)
                    for (int i = 0; i < each; i++) divisors[count++] = divisors[from + i] * p;
            }
            System.out.println(count);
        }
    }
}
