// Quicksort round the median of three.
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

    static void quicksort(int[] a, int l, int r) {
        int i = l, j = r, m = a[(l + r) >>> 1];
        int pivot = Math.max(Math.min(a[l], m), Math.min(Math.max(a[l], m), a[r]));
        while (i <= j) {
            while (a[i] < pivot) i++;
            while (a[j] > pivot) j--;
            if (i <= j) {
                int t = a[i];
                a[i++] = a[j];
                a[j--] = t;
            }
        }
        if (l < j) quicksort(a, l, j);
        if (i < r) quicksort(a, i, r);
    }

    public static void main(String[] args) throws IOException {
        int n = (int) number();
        int[] a = new int[n];
        for (int i = 0; i < n; i++) a[i] = (int) number();
        quicksort(a, 0, n - 1);
        int count = 1;
        for (int i = 1; i < n; i++) if (a[i] != a[i - 1]) count++;
        System.out.println(count);
    }
}
