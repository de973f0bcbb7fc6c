import java.util.Scanner;

public class Wrong {
    public static void main(String[] arguments) {
        Scanner in = new Scanner(System.in);
        long best = 0, run = 0;
        for (int n = in.nextInt(); n > 0; n--) {
            long x = in.nextLong();
            run = Math.max(run + x, x);
            best = Math.max(best, run);
        }
        System.out.println(best);
    }
}
