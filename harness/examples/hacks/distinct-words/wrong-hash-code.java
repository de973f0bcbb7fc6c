// Takes hashCode for the word.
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
        Set<Integer> seen = new HashSet<>();
        for (long n = number(); n > 0; n--) seen.add(word().hashCode());
        System.out.println(seen.size());
    }
}
