//! Real brutes that hold only small inputs, given the statement's full bounds.

use crate::sandbox::*;

/// Both print the greatest sum of a subset. `brute` has the array `a`, and prints its answer.
fn with_brute(array: usize, brute: &str) -> Sandbox {
    let program = |array, work: &str| {
        format!(
            "#include <bitset>\n#include <cstdio>\nlong long a[{array}];\nint main() {{\nint n;\nscanf(\"%d\", &n);\n\
             for (int i = 0; i < n; i++) scanf(\"%lld\", &a[i]);\nlong long best = 0;\n{work}\nprintf(\"%lld\\n\", best);\n}}"
        )
    };
    let sandbox = Sandbox::new();
    sandbox
        .write("a.cpp", program(100_000, "for (int i = 0; i < n; i++) best += a[i];"))
        .write("wrong.cpp", program(100_000, "for (int i = 0; i < n && i < 3; i++) best += a[i];"))
        .write("brute.cpp", program(array, brute));
    sandbox
}

fn subsets(one: &str) -> String {
    format!(
        "for (long long m = 0; m < ({one} << n); m++) {{ long long s = 0; \
         for (int i = 0; i < n; i++) if (m >> i & 1) s += a[i]; if (s > best) best = s; }}"
    )
}

const IN_A_BITSET: &str = "std::bitset<16> all(-1); for (int i = 0; i < n; i++) best += all[i] * a[i];";
const BACKWARDS: &str = "while (n) best += a[--n];";

#[test]
fn a_right_solution_passes_beside_a_brute_that_overflows() {
    needs!("g++");
    // On most other counts a brute over subsets only runs out of time.
    let rows = [
        (100, &*subsets("1"), "31..40"),
        (100, &subsets("1LL"), "63..72"),
        (105, BACKWARDS, "110..120"),
        (100, IN_A_BITSET, "17..24"),
        (100, &IN_A_BITSET.replace("all[i]", "all.test(i)"), "17..24"),
    ];
    for (array, brute, too_many) in rows {
        let input = format!("either {{ N: 1..9; A[N]: 1..10^9 }} or {{ N: {too_many}; A[N]: 1..10^9 }}");
        let ran =
            with_brute(array, brute).run(&format!("stress a.cpp brute.cpp --input '{input}' --seed 1 --cases 40"));
        ran.exits(0).prints("compared only up to N = ");
        assert_eq!(
            format!("{}{}", ran.out, ran.err).matches("the brute goes wrong, as at N = ").count(),
            1,
            "{}",
            ran.out
        );
    }
}

#[test]
fn a_test_that_overflows_the_brute_is_cut_down_to_where_it_is_sound() {
    needs!("g++");
    let sandbox = with_brute(100_000, &subsets("1"));
    sandbox.write("big.in", format!("31\n{}", "5 ".repeat(31)));
    let bisect = |solution| {
        sandbox.run(&format!("bisect {solution} brute.cpp --input 'N: 1..99; A[N]: 1..9' --test big.in --json"))
    };
    assert_eq!(sandbox.found(&bisect("wrong.cpp")), "4 1 1 1 1");
    bisect("a.cpp").exits(2).complains("does not count").complains("no part that it can afford fails");
}

#[test]
fn a_saved_answer_that_the_brute_got_wrong_blames_nobody() {
    needs!("g++");
    let sandbox = with_brute(100_000, &subsets("1"));
    let settings = "version = 1\ninput = 'N: 1..99; A[N]: 1..9'\nbrute = '../brute.cpp'";
    sandbox.write("p/problem.toml", settings).write("corpus/p/small.in", "1\n5");
    sandbox.write("corpus/p/large.in", format!("31\n{}", "5 ".repeat(31))).write("corpus/p/large.ans", "0\n");
    sandbox.run("replay p --solution a.cpp").exits(0).complains("large.in does not count");
    sandbox.write("corpus/p/large.ans", "155\n").run("replay p --solution wrong.cpp").exits(1).prints("expected 155");
}

#[test]
fn a_brute_over_subsets_that_has_no_checked_build_blames_nobody_either() {
    needs!("g++");
    let sandbox = with_brute(100_000, &subsets("1"));
    sandbox.shell("g++ -O2 -w -o brute brute.cpp").exits(0);
    sandbox.write("big.in", format!("31\n{}", "5 ".repeat(31)));
    let ran = sandbox.run("bisect wrong.cpp ./brute --input 'N: 1..99; A[N]: 1..9' --test big.in --json");
    assert_eq!(sandbox.found(ran.complains("a shift wraps round")), "4 1 1 1 1");
}

#[test]
fn a_brute_in_java_whose_shift_wraps_round_blames_nobody() {
    needs!("javac");
    let sandbox = Sandbox::new();
    let brute = "public class Brute { public static void main(String[] words) {\n\
        int n = new java.util.Scanner(System.in).next().length(), most = 0;\n\
        for (int m = 0; m < 1 << n; m++) if ((m & m + 1) == 0) most = Integer.bitCount(m);\n\
        System.out.println(most); } }";
    sandbox.write("Brute.java", brute).write("corpus/p/large.in", "a".repeat(32)).write("corpus/p/small.in", "aaa");
    sandbox.write("p/problem.toml", "version = 1\ninput = 'S: string(1..99, \"a\")'\nbrute = '../Brute.java'");
    sandbox.run("replay p --solution 'wc -L'").exits(0).complains("large.in does not count").complains("Brute.java:3");
    sandbox.run("replay p --solution 'echo 32'").exits(1).prints("expected 3,");
}

#[test]
fn a_number_that_a_java_brute_cannot_read_is_past_its_reach() {
    needs!("javac");
    let sandbox = Sandbox::new();
    let brute = "public class Brute { public static void main(String[] words) {\n\
        System.out.println(new java.util.Scanner(System.in).nextInt()); } }";
    let ran = sandbox
        .write("Brute.java", brute)
        .run("stress --solution cat --brute Brute.java --input 'X: 1..10^18' --seed 1 --cases 40");
    ran.exits(0).prints("past its reach").prints("InputMismatchException");
}

#[test]
fn a_pass_says_so_where_the_brute_affords_each_value_but_not_all_together() {
    let sandbox = Sandbox::new();
    sandbox.write("brute.sh", "read a b; while [ $a -gt 5 -a $b -gt 5 ]; do :; done; echo $a $b");
    let ran = sandbox
        .run("stress 'cat -' 'sh brute.sh' --input 'A: 1..9, B: 1..9' --brute-time-limit 0.02 --seed 1 --cases 150");
    ran.exits(0).prints("further cases had no answer; the brute cannot afford");
}
