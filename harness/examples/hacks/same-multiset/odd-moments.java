// Compares only sums, sums of squares and xors.
import java.io.*;
import java.util.*;

public class Main {
    static StreamTokenizer st = new StreamTokenizer(new BufferedReader(new InputStreamReader(System.in)));
    static int ni() throws IOException { st.nextToken(); return (int) st.nval; }
    static long[] signature(int n) throws IOException {
        long[] s = new long[3];
        for (int i = 0; i < n; i++) {
            long x = ni();
            s[0] += x; s[1] += x * x; s[2] ^= x;
        }
        return s;
    }
    public static void main(String[] args) throws IOException {
        StringBuilder sb = new StringBuilder();
        for (int t = ni(); t > 0; t--) {
            int n = ni();
            sb.append(Arrays.equals(signature(n), signature(n)) ? "YES\n" : "NO\n");
        }
        System.out.print(sb);
    }
}
