// Union-find in which the lower root wins, with no compression.
import java.io.*;
import java.util.*;

public class Main {
    static StreamTokenizer st = new StreamTokenizer(new BufferedReader(new InputStreamReader(System.in)));
    static int ni() throws IOException { st.nextToken(); return (int) st.nval; }
    static int[] p;
    static int find(int x) {
        while (p[x] != x) x = p[x];
        return x;
    }
    public static void main(String[] args) throws IOException {
        int n = ni(), q = ni();
        p = new int[n + 1];
        for (int i = 1; i <= n; i++) p[i] = i;
        StringBuilder sb = new StringBuilder();
        while (q-- > 0) {
            int t = ni(), a = find(ni()), b = find(ni());
            if (t == 1) p[Math.max(a, b)] = Math.min(a, b);
            else sb.append(a == b ? "YES\n" : "NO\n");
        }
        System.out.print(sb);
    }
}
