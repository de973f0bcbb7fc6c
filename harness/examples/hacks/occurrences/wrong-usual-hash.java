// One hash, with the usual base and modulus.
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
        String s = word(), p = word();
        final long BASE = 131, MOD = 1_000_000_007;
        long wanted = 0, hash = 0, top = 1, count = 0;
        for (char c : p.toCharArray()) {
            wanted = (wanted * BASE + c) % MOD;
            top = top * BASE % MOD;
        }
        for (int i = 0; i < s.length(); i++) {
            hash = Math.floorMod(hash * BASE + s.charAt(i) - (i >= p.length() ? top * s.charAt(i - p.length()) : 0), MOD);
            if (i + 1 >= p.length() && hash == wanted) count++;
        }
        System.out.println(count);
    }
}
