//! The layers that aim inputs at a solution.

use crate::sandbox::*;
use serde_json::Value;

const PAIR: &str = "--input 'A: 1..10^9, B: 1..10^9' --brute brute.c --seed 1 --budget 0 --json";

fn in_c(condition: &str) -> String {
    let read = r#"long long a, b; if (scanf("%lld %lld", &a, &b) != 2) return 1;"#;
    format!("#include <stdio.h>\nint main() {{ {read} printf(\"%lld\\n\", {condition} ? 0 : a + b); }}")
}

/// `3A + B` meets a number that no source has.
fn needle_in_c() -> String {
    "static volatile long long step = 1234;".to_string() + "\n" + &in_c("3 * a + b == step * step * 777")
}

fn with(name: &str, solution: &str) -> Sandbox {
    let sandbox = Sandbox::new();
    sandbox.write("brute.c", in_c("0")).write(name, solution);
    sandbox
}

fn failure(sandbox: &Sandbox, solution: &str, flags: &str) -> Value {
    sandbox.run(&format!("stress {solution} {PAIR} {flags}")).exits(1).json()["failure"].clone()
}

#[test]
fn a_known_killer_is_named_and_gen_prints_it() {
    needs!("python3");
    let (sandbox, input) = (Sandbox::new(), "--input 'X: 100..10^9'");
    sandbox.write("brute.py", "x = int(input())\nprint(all(x % d for d in range(2, int(x**0.5) + 1)))");
    sandbox.write("a.py", "x = int(input())\nprint(all(pow(base, x - 1, x) == 1 for base in [2, 3, 5, 7]))");
    let ran = sandbox.run(&format!("stress a.py brute.py {input} --seed 1 --cases 2000 --budget 0"));
    ran.exits(1).prints("by        a known killer of Fermat's test");
    let fact = |label| ran.out.lines().find_map(|line| line.strip_prefix(label)).unwrap().trim();
    let flags: String = fact("found").split(", ").map(|flag| format!(" --{flag}")).collect();
    assert_eq!(sandbox.run(&format!("gen {input}{flags}")).out, sandbox.read(fact("saved")));
}

#[test]
fn a_constant_is_worked_out_and_tried() {
    needs!("gcc");
    let sandbox = with("a.c", &in_c("a + b == 1234 * 567890"));
    sandbox.run(&format!("stress a.c {PAIR} --cases 1000 --without constants")).exits(0);
    let failure = failure(&sandbox, "a.c", "--cases 1000");
    assert_eq!(failure["layer"], "constants");
    assert!(failure["origin"].as_str().unwrap().contains("7007762"), "{failure}");
}

#[test]
fn feedback_finds_the_same_needle_with_any_jobs() {
    needs!("gcc");
    let found = ["--jobs 1", "--jobs 3"].map(|jobs| {
        let failure = failure(&with("a.c", &needle_in_c()), "a.c", &format!("--cases 10000 {jobs}"));
        assert_eq!(failure["layer"], "feedback");
        (failure["origin"].clone(), failure["input"].clone())
    });
    assert_eq!(found[0], found[1]);
}

#[test]
fn rust_python_and_clang_give_feedback() {
    needs_linux!();
    needs!("gcc", "rustc", "python3", "clang");
    let rust = "fn main() {
        let text = std::io::read_to_string(std::io::stdin()).unwrap();
        let v: Vec<i64> = text.split_whitespace().map(|word| word.parse().unwrap()).collect();
        let step = std::hint::black_box(1234);
        println!(\"{}\", if 3 * v[0] + v[1] == step * step * 777 { 0 } else { v[0] + v[1] });
    }";
    let python = "\u{feff}a, b = map(int, input().split())\r\ntype = len = 1234\r\nprint(0 if 3 * a + b == type * len * 777 else a + b)\r\n";
    for (name, source) in [("a.rs", rust), ("a.py", python), ("a.c", &needle_in_c())] {
        let sandbox = with(name, source);
        sandbox.write("config/harness/config.toml", "version = 1\n[languages.c]\ncompiler = \"clang\"");
        assert_eq!(failure(&sandbox, name, "--cases 6000")["layer"], "feedback", "{name}");
    }
}

#[test]
fn no_verdict_comes_from_the_traced_copy() {
    needs!("gcc");
    let is_traced = "void __sanitizer_cov_trace_pc(void) __attribute__((weak));\n".to_string();
    let sandbox = with("a.c", &(is_traced + &in_c("__sanitizer_cov_trace_pc")));
    let result = sandbox.run(&format!("stress a.c {PAIR} --cases 3000")).exits(0).json();
    assert!(result["cases"] == 3000 && result["layers"]["feedback"].as_u64() > Some(300), "{result}");
}

#[test]
fn a_solution_without_feedback_is_said_to_have_none() {
    needs!("gcc");
    let sandbox = with("a.c", &in_c("0"));
    sandbox.shell("gcc a.c -o a").exits(0);
    let ran = sandbox.run("stress --verbose ./a brute.c --input 'A: 1..10^9, B: 1..10^9' --cases 2000");
    ran.exits(0).prints(" changed blindly, since the solution gives no feedback");
}

#[test]
fn shards_divide_every_layer_and_one_finds_the_needle() {
    needs!("gcc");
    let right = with("a.c", &in_c("a == 77 * 1000 * 1000 * 1000LL"));
    let layers =
        |flags: &str| right.run(&format!("stress a.c {PAIR} --cases 6000 {flags}")).exits(0).json()["layers"].clone();
    let (whole, halves) = (layers(""), [layers("--shard 1/2"), layers("--shard 2/2")]);
    for layer in ["random", "killers", "constants", "feedback", "slowest"] {
        let parts = halves.each_ref().map(|half| half[layer].as_u64().unwrap_or(0));
        assert_eq!(whole[layer], parts[0] + parts[1], "{layer}");
        assert!(parts[0].abs_diff(parts[1]) * 5 <= parts[0] + parts[1] + 5, "{layer}: {parts:?}");
    }
    let alone = failure(&with("a.c", &needle_in_c()), "a.c", "--cases 10000")["origin"].clone();
    let in_a_shard = |shard| {
        let ran = with("a.c", &needle_in_c()).run(&format!("stress a.c {PAIR} --cases 10000 --shard {shard}"));
        ran.json()["failure"]["origin"] == alone
    };
    assert!(["1/2", "2/2"].into_iter().any(in_a_shard));
}

#[test]
fn a_slow_brute_with_a_small_array_is_not_asked_at_the_bounds() {
    needs!("gcc");
    let sum = |length, delay| {
        format!(
            r#"#include <stdio.h>
int main() {{
    long long n, x, sum = 0;
    if (scanf("%lld", &n) != 1) return 1;
    while (n > 300 && n < {length} && {delay}) getchar();
    for (int i = 0; i < n && i < {length} && scanf("%lld", &x) == 1; i++) sum += x;
    printf("%lld\n", sum);
}}"#
        )
    };
    let sandbox = Sandbox::new();
    sandbox.write("a.c", sum(100_005, 0)).write("brute.c", sum(90_005, 1));
    let input = "--input 'N: 1..10^5; A[N]: 1..100' --brute-time-limit 0.2";
    sandbox.run(&format!("stress a.c brute.c {input} --seed 1 --cases 3000 --budget 0")).exits(0);
}

#[test]
fn with_a_generator_alone_the_guided_search_changes_its_choices() {
    needs!("gcc", "python3");
    let sandbox = with("a.c", &needle_in_c());
    let in_python =
        "import random\nrandom.seed(input())\nprint(random.randint(1, 10**9), 2 * random.randint(1, 10**8))";
    let in_c = "#include <stdio.h>\n#include <stdlib.h>\nint main(int c, char **v) { srand(atoi(v[1]));\n\
        printf(\"%d \", rand() % 1000000000 + 1); printf(\"%d\\n\", 2 * (rand() % 100000000 + 1)); }";
    sandbox.write("gen.py", in_python).write("gen.c", in_c);
    for generator in ["gen.py", "gen.c"] {
        let stress = format!("stress a.c brute.c {generator} --seed 1 --json");
        let ran = sandbox.run(&format!("{stress} --cases 10000"));
        let found: Vec<i64> = sandbox.found(&ran).split(' ').map(|token| token.parse().unwrap()).collect();
        assert_eq!((3 * found[0] + found[1], found[1] % 2), (1234 * 1234 * 777, 0));
        assert_eq!(ran.json()["failure"]["layer"], "feedback");
        sandbox.run(&format!("{stress} --cases {} --without feedback --corpus other", ran.json()["cases"])).exits(0);
    }
}

#[test]
fn a_generator_that_cannot_be_fed_gets_all_its_cases() {
    needs!("gcc");
    let sandbox = with("gen.c", "#include <stdio.h>\nint main(int c, char **v) { printf(\"%s 1\\n\", v[1]); }");
    sandbox.write("a.c", sandbox.read("brute.c") + "\n// Another program.");
    let json = sandbox.run("stress a.c brute.c gen.c --seed 1 --cases 3000 --no-self-checks --json").exits(0).json();
    assert_eq!((&json["compared"], &json["layers"]), (&3000.into(), &serde_json::json!({"random": 3000})));
}

#[test]
fn a_killer_is_not_named_for_a_bug_that_any_large_value_shows() {
    let sandbox = Sandbox::new();
    sandbox.write("a.sh", "read x; echo $((x % 2147483648))");
    let ran = sandbox.run("stress 'sh a.sh' cat --input 'X: 1..10^12' --family semiprimes --size max --seed 1");
    assert!(!ran.exits(1).prints("input\n  2147483648\n").out.contains("known killer"), "{}", ran.out);
}

#[test]
fn java_gives_feedback_from_a_thread_of_its_own() {
    needs_linux!();
    needs!("gcc", "javac");
    let java = "import java.util.*; public class Main { static long step = 1234;
        public static void main(String[] words) { new Thread(null, () -> solve(), \"\", 1 << 28).start(); }
        static void solve() { Scanner in = new Scanner(System.in); long a = in.nextLong(); Long b = in.nextLong();
            boolean isOdd = a % 2 == 1; for (Object other : new Object[] {in, 0.5}) if (other == words() || isOdd == 0.5 > a) continue;
            System.out.println(3 * a + b == step * step * 777 ? 0 : a + b); }
        static Object words() { return null; } }";
    assert_eq!(failure(&with("Main.java", java), "Main.java", "--cases 6000")["layer"], "feedback");
}
