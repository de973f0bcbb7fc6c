// Takes a value for the mark of a deleted one.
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
        Arrays.sort(a);
        final int GONE = 123_454_321;
        for (int i = n - 1; i > 0; i--) if (a[i] == a[i - 1]) a[i] = GONE;
        System.out.println(Arrays.stream(a).filter(x -> x != GONE).count());
    }
}
