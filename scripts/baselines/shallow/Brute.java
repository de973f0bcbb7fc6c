import java.util.Scanner;

public class Brute {
    public static void main(String[] arguments) {
        Scanner in = new Scanner(System.in);
        long[] a = new long[in.nextInt()];
        for (int i = 0; i < a.length; i++) a[i] = in.nextLong();
        long best = Long.MIN_VALUE;
        for (int i = 0; i < a.length; i++) {
            long sum = 0;
            for (int j = i; j < a.length; j++) best = Math.max(best, sum += a[j]);
        }
        System.out.println(best);
    }
}
