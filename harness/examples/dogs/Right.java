// Simulates second by second, keeping the time of each dog's latest or coming bark.
// harness-expect: AC
import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStreamReader;
import java.io.StreamTokenizer;
import java.util.Arrays;

public class Right {
    static StreamTokenizer in = new StreamTokenizer(new BufferedReader(new InputStreamReader(System.in)));

    static int nextInt() throws IOException {
        in.nextToken();
        return (int) in.nval;
    }

    public static void main(String[] args) throws IOException {
        int d = nextInt();
        int[] wait = new int[d + 1];
        for (int i = 1; i <= d; i++) wait[i] = nextInt();
        int f = nextInt();
        int[] from = new int[f], to = new int[f];
        for (int e = 0; e < f; e++) {
            from[e] = nextInt();
            to[e] = nextInt();
        }
        int t = nextInt();

        int[] barksAt = new int[d + 1], count = new int[d + 1];
        Arrays.fill(barksAt, -1);
        barksAt[1] = 0;
        for (int now = 0; now <= t; now++) {
            for (int i = 1; i <= d; i++) if (barksAt[i] == now) count[i]++;
            for (int e = 0; e < f; e++)
                if (barksAt[from[e]] == now && barksAt[to[e]] < now) barksAt[to[e]] = now + wait[to[e]];
        }
        StringBuilder out = new StringBuilder();
        for (int i = 1; i <= d; i++) out.append(count[i]).append('\n');
        System.out.print(out);
    }
}
