// Miller-Rabin with the first seven primes.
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

    static boolean isPrime(long n) {
        if (n < 2) return false;
        java.math.BigInteger m = java.math.BigInteger.valueOf(n);
        for (long a : new long[] {2, 3, 5, 7, 11, 13, 17}) {
            if (n % a == 0) return n == a;
            int twos = Long.numberOfTrailingZeros(n - 1);
            java.math.BigInteger x = java.math.BigInteger.valueOf(a).modPow(m.shiftRight(twos), m);
            boolean passes = x.longValue() == 1;
            for (int i = 0; i < twos; i++, x = x.multiply(x).mod(m)) passes |= x.longValue() == n - 1;
            if (!passes) return false;
        }
        return true;
    }

    public static void main(String[] args) throws IOException {
        for (long t = number(); t > 0; t--) System.out.println(isPrime(number()) ? 1 : 0);
    }
}
