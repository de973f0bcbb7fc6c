// A distance and a vertex share 64 bits, and the distance gets too few.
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
        int n = (int) number(), m = (int) number();
        List<List<int[]>> out = new ArrayList<>();
        for (int i = 0; i <= n; i++) out.add(new ArrayList<>());
        while (m-- > 0) out.get((int) number()).add(new int[] {(int) number(), (int) number()});
        long[] best = new long[n + 1];
        Arrays.fill(best, -1);
        PriorityQueue<Long> heap = new PriorityQueue<>(List.of(1L));
        while (!heap.isEmpty()) {
            long key = heap.poll(), d = key >> 18;
            int u = (int) (key & (1 << 18) - 1);
            if (best[u] != -1) continue;
            best[u] = d;
            for (int[] edge : out.get(u)) heap.add(d + edge[1] << 18 | edge[0]);
        }
        System.out.println(best[n]);
    }
}
