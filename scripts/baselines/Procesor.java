// Textbook procesor in Java: a parity union-find over all 32 N bits.
import java.io.*;

public class Procesor {
    static int[] parent, flip, turn;
    static StreamTokenizer words = new StreamTokenizer(new BufferedReader(new InputStreamReader(System.in)));

    static long next() throws IOException {
        words.nextToken();
        return (long) words.nval;
    }

    static int find(int bit) {
        if (parent[bit] == bit) return bit;
        int root = find(parent[bit]);
        flip[bit] ^= flip[parent[bit]];
        return parent[bit] = root;
    }

    static int bitOf(int k, int b) {
        return 32 * k + 31 - (b + turn[k]) % 32;
    }

    public static void main(String[] arguments) throws IOException {
        int n = (int) next(), e = (int) next();
        parent = new int[32 * n];
        flip = new int[32 * n];
        turn = new int[n];
        for (int i = 0; i < 32 * n; i++) parent[i] = i;
        while (e-- > 0) {
            int kind = (int) next(), k = (int) next() - 1, other = (int) next();
            if (kind == 1) {
                turn[k] = (turn[k] + other) % 32;
                continue;
            }
            long result = next();
            for (int b = 0; b < 32; b++) {
                int u = bitOf(k, b), v = bitOf(other - 1, b), x = find(u), y = find(v);
                int differ = (int) (result >> b & 1) ^ flip[u] ^ flip[v];
                if (x == y && differ != 0) {
                    System.out.println(-1);
                    return;
                }
                if (x == y) continue;
                parent[Math.max(x, y)] = Math.min(x, y);
                flip[Math.max(x, y)] = differ;
            }
        }
        PrintWriter out = new PrintWriter(System.out);
        for (int k = 0; k < n; k++) {
            long value = 0;
            turn[k] = 0;
            for (int b = 0; b < 32; b++) {
                find(bitOf(k, b));
                value |= (long) flip[bitOf(k, b)] << b;
            }
            out.print(value + (k == n - 1 ? "\n" : " "));
        }
        out.close();
    }
}
