// Takes the modulus off only above it.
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
        int n = (int) number();
        int[] a = new int[n];
        for (int i = 0; i < n; i++) a[i] = (int) number();
        final int MOD = 1_000_000_000 - 63;
        int sum = 0;
        for (int x : a) if ((sum += x) > MOD) sum -= MOD;
        System.out.println(sum);
    }
}
