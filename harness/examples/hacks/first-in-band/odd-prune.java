// Prunes its tree only by the least and the largest value.
import java.io.*;
import java.util.*;

public class Main {
    static StreamTokenizer st = new StreamTokenizer(new BufferedReader(new InputStreamReader(System.in)));
    static int ni() throws IOException { st.nextToken(); return (int) st.nval; }
    static final int S = 1 << 17;
    static int[] mn = new int[2 * S], mx = new int[2 * S];
    static void set(int i, int v) {
        i += S;
        mn[i] = mx[i] = v;
        for (i /= 2; i > 0; i /= 2) {
            mn[i] = Math.min(mn[2 * i], mn[2 * i + 1]);
            mx[i] = Math.max(mx[2 * i], mx[2 * i + 1]);
        }
    }
    static int first(int o, int l, int r, int a, int b, int x, int y) {
        if (b < l || r < a || mx[o] < x || mn[o] > y) return -1;
        if (l == r) return l;
        int m = (l + r) / 2, res = first(2 * o, l, m, a, b, x, y);
        return res >= 0 ? res : first(2 * o + 1, m + 1, r, a, b, x, y);
    }
    public static void main(String[] args) throws IOException {
        int n = ni(), q = ni();
        Arrays.fill(mn, Integer.MAX_VALUE);
        for (int i = 1; i <= n; i++) set(i, ni());
        StringBuilder sb = new StringBuilder();
        while (q-- > 0) {
            if (ni() == 1) set(ni(), ni());
            else sb.append(first(1, 0, S - 1, ni(), ni(), ni(), ni())).append('\n');
        }
        System.out.print(sb);
    }
}
