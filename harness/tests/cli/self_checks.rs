//! A solution is held against its checked build and its twins.

use crate::sandbox::*;
use serde_json::{Value, json};

const LIST: &str = "N: 1..1000; A[N]: 1..10^9";
const SUM: &str = "input()\nprint(sum(map(int, input().split())))";

/// Its body starts on line 4, and has read `n`.
fn cpp(headers: &str, body: &str) -> String {
    format!("#include <cstdio>\n{headers}\nint main() {{ int n; scanf(\"%d\", &n);\n{body}\n}}\n")
}

fn stressed(sandbox: &Sandbox, programs: &str) -> Ran {
    sandbox.run(&format!("stress {programs} --input '{LIST}' --seed 1 --cases 90 --json"))
}

/// Gives the verdict, the check, the line and the message.
fn finding(name: &str, source: &str) -> (Value, String) {
    let sandbox = Sandbox::new();
    let failure = stressed(sandbox.write(name, source), name).exits(1).json()["failure"].clone();
    (json!([failure["verdict"], failure["check"], failure["line"]]), failure["message"].as_str().unwrap().into())
}

#[track_caller]
fn assert_finds(name: &str, source: &str, expected: Value, words: &str) {
    let (found, message) = finding(name, source);
    assert!(found == expected && message.contains(words), "{found} {message}");
}

const TOTAL: &str = "int total = 0;\nfor (int x; n--; total += x) scanf(\"%d\", &x);\nprintf(\"%d\", total);";

#[test]
fn an_overflow_is_named_minimized_saved_and_replayed() {
    needs!("g++");
    let sandbox = Sandbox::new();
    let call = format!("a.cpp --input '{LIST}'");
    let ran = sandbox.write("a.cpp", cpp("", TOTAL)).run(&format!("stress {call} --seed 1 --cases 90 --report a.html"));
    let words = "line 4: `total` overflows `int`; with `long long` the answer is 2 147 483 648, not -2 147 483 648";
    ran.exits(1)
        .prints(&format!("WA wrong answer: {words}"))
        .prints("\na.cpp:4:5: int total = 0;\na.cpp:5:18: for (int x;")
        .prints("→ 4 tokens");
    assert!(sandbox.read("a.html").contains(words));
    sandbox.run(&format!("replay {call}")).exits(1).prints(words);
    sandbox.run(&format!("stress {call} --cases 90 --no-self-checks")).exits(3).prints("only crashes and overruns");
    // The twin's output is no answer, so a mended solution is not held to it.
    sandbox.write("a.py", "print(1)").run(&format!("replay a.py --input '{LIST}'")).exits(3);
}

#[test]
fn a_value_that_is_cut_short_is_traced_to_its_declaration_or_its_format() {
    needs!("g++");
    let sum = "long long sum = 0;\nfor (int x; n--; sum += x) scanf(\"%d\", &x);";
    let stored = cpp("", &format!("{sum}\nint other = 1, result = sum;\nprintf(\"%d\", result * other);"));
    assert_finds("a.cpp", &stored, json!(["WA", "wider-integers", 6]), "`result` overflows `int`");
    let printed = cpp("", &format!("{sum}\nprintf(\"%d\", sum);"));
    assert_finds("a.cpp", &printed, json!(["WA", "wider-integers", 6]), "with `%lld`");
}

#[test]
fn a_product_of_64_bits_and_a_square_root_have_twins_too() {
    needs!("g++");
    let cube = cpp("", "long long x; scanf(\"%lld\", &x);\nprintf(\"%lld\", x * x * x % 1000003);");
    assert_finds("a.cpp", &cube, json!(["WA", "wider-integers", 5]), "`x * x * x` overflows `long long`");
    let root =
        cpp("#include <cmath>", "long long x; scanf(\"%lld\", &x);\nprintf(\"%lld\", (long long)sqrt(x * x - 1));");
    assert_finds("a.cpp", &root, json!(["WA", "precise-floats", 5]), "`sqrt` lacks precision");
}

#[test]
fn a_stray_index_a_bad_comparator_and_unset_memory_are_undefined_behaviour() {
    needs!("g++");
    let short = cpp("int a[1000], b[9];", "for (int i = 1; i <= n; i++) a[i] = i;\nprintf(\"%d\", n);");
    assert_finds("a.cpp", &short, json!(["UB", "checked-build", 4]), "index 1000 is out of bounds for `int [1000]`");
    let sorted = "int a[2] = {1, 2};\nstd::sort(a, a + 2, [](int x, int y) { return x <= y; });\nprintf(\"%d\", a[0]);";
    assert_finds("a.cpp", &cpp("#include <algorithm>", sorted), json!(["UB", "checked-build", 5]), "no strict order");
    let unset = cpp("", "int x, best;\nscanf(\"%d\", &x);\nif (x < 500) best = 0;\nprintf(\"%d\", best);");
    assert_finds("a.cpp", &unset, json!(["UB", "unset-memory", 4]), "`best` is read before it is set");
}

#[test]
fn undefined_behaviour_stands_beside_a_brute_but_yields_to_a_wrong_answer() {
    needs!("g++", "python3");
    let sandbox = Sandbox::new();
    let source = |more: &str| {
        let body =
            "long long sum = 0; int x;\nfor (int i = 0; i < n; i++) scanf(\"%d\", &x), sum += x, a[i > 2 ? 4 : 0] = x;";
        cpp("volatile int a[4];", &format!("{body}\nprintf(\"%lld\", sum{more});"))
    };
    sandbox.write("brute.py", SUM).write("a.cpp", source("")).write("b.cpp", source(" + (n == 777)"));
    let verdict = |name| {
        let call = format!("stress {name} brute.py --input '{LIST}' --seed 1 --cases 3000 --json --corpus of-{name}");
        sandbox.run(&call).exits(1).json()["verdict"].clone()
    };
    assert_eq!([verdict("a.cpp"), verdict("b.cpp")], ["UB", "WA"]);
}

#[test]
fn a_hash_that_wraps_is_only_a_lead() {
    needs!("g++");
    let hashing = "int hash = 0;\nfor (int x; n--; hash = hash * 1000003 + x) scanf(\"%d\", &x);";
    for (printed, dismissed) in [("hash & 255", Value::Null), ("hash", json!("it differs even on small numbers"))] {
        let sandbox = Sandbox::new();
        let report =
            stressed(sandbox.write("a.cpp", cpp("", &format!("{hashing}\nprintf(\"%d\", {printed});"))), "a.cpp");
        let report = report.exits(3).json();
        assert_eq!((&report["overflowing_lines"], &report["self_checks"][1]["dismissed"]), (&json!([5]), &dismissed));
        assert!(report["doubts"][0].as_str().unwrap().contains("no fault showed against a checked build"));
    }
}

#[test]
fn a_twin_that_fails_a_sample_or_differs_from_the_brute_does_not_count() {
    needs!("g++", "python3");
    let sandbox = Sandbox::new();
    sandbox
        .write("a.cpp", cpp("", TOTAL))
        .write("brute.py", SUM.replace("print(", "print(-2 ** 31 + (2 ** 31 + ") + " % 2 ** 32)");
    let beside_a_brute = sandbox.run(&format!("stress --verbose a.cpp brute.py --input '{LIST}' --seed 1 --cases 800"));
    beside_a_brute.exits(0).prints("wider integers does not count: it differs where the solution is right");
    sandbox.write("1.in", "3\n1000000000 1000000000 1000000000\n").write("1.out", "-1294967296\n");
    assert_eq!(stressed(&sandbox, "a.cpp").exits(3).json()["self_checks"][1]["dismissed"], "it fails the sample 1.in");
}

#[test]
fn without_the_sanitizers_that_is_said_once_and_a_twin_has_larger_arrays() {
    needs!("g++");
    let sandbox = Sandbox::new();
    let compiler = "#!/bin/sh\ncase \"$*\" in *sanitize=address*) exit 1;; esac\nexec g++ \"$@\"\n";
    sandbox.write("cc.sh", compiler).shell("chmod +x cc.sh").exits(0);
    let config = format!("version = 1\n[languages.cpp]\ncompiler = {:?}\n", sandbox.path("cc.sh"));
    let body = "int *volatile p = s.a;\nfor (int i = 0; i <= n; i++) p[i] = 7;\nprintf(\"%d\", s.after);";
    sandbox.write("c.toml", config).write("a.cpp", cpp("struct { int a[1000], after; } s;", body));
    let ran = stressed(&sandbox, "a.cpp --config c.toml");
    assert_eq!(ran.err.matches("gets fewer checks").count(), 1);
    let failure = &ran.exits(1).json()["failure"];
    assert_eq!(json!([failure["verdict"], failure["check"], failure["line"]]), json!(["UB", "larger-arrays", 2]));
}

#[test]
fn java_has_exact_arithmetic() {
    needs!("javac");
    let source =
        "public class Main { public static void main(String[] words) { var in = new java.util.Scanner(System.in);
        int n = in.nextInt(), x = in.nextInt(); char letter = 'a' + 1; String text = null + \"\" + letter; text += n;
        long area = x * x;
        System.out.println(area + text); } }";
    assert_finds("Main.java", source, json!(["WA", "wider-integers", 3]), "`x * x` overflows `int`; with `long`");
}

#[test]
fn rust_has_overflow_checks() {
    needs!("rustc");
    let source = "fn main() { let text = std::io::read_to_string(std::io::stdin()).unwrap();
        let mut total: i32 = 0;
        for word in text.split_whitespace().skip(1) { total += word.parse::<i32>().unwrap(); }
        println!(\"{total}\"); }";
    assert_finds("a.rs", source, json!(["WA", "wider-integers", 2]), "`total` overflows");
}

#[test]
fn an_infinity_is_too_small_unless_it_is_meant_to_be_printed() {
    needs!("python3");
    let source =
        |last: &str| format!("input()\nbest = 10 ** 9\nfor x in map(int, input().split()):\n    {last}\nprint(best)");
    let too_small = source("best = min(best, 2 * x)");
    assert_finds("a.py", &too_small, json!(["WA", "larger-infinity", 2]), "`10 ** 9` is too small");
    stressed(Sandbox::new().write("a.py", source("best = min(best, x) if x % 2 else best")), "a.py").exits(3);
}

#[test]
fn other_solutions_are_shown_with_who_says_what() {
    needs!("python3");
    let sandbox = Sandbox::new();
    sandbox
        .write("a.py", SUM)
        .write("b.py", SUM.replace("sum(map", "sum(set(map") + ")")
        .write("c.py", format!("{SUM}\n"));
    let ran = sandbox.run(&format!("stress a.py --against b.py c.py --input '{LIST}' --seed 1 --cases 90"));
    ran.exits(3).prints("nothing says which is right").prints("who says what\n  a.py  2\n  b.py  1\n  c.py  2\n");
    let repeat = ran.out.lines().find_map(|line| line.strip_prefix("repeat    harness ")).unwrap();
    assert_eq!(sandbox.run(&format!("{repeat} --json")).exits(3).json()["failure"]["verdict"], "DIFF");
    sandbox.run(&format!("stress a.py --against a.py --input '{LIST}'")).exits(2).complains("is the solution itself");
    sandbox
        .run(&format!("stress a.py --against b.py --slowest --input '{LIST}'"))
        .exits(2)
        .complains("cannot be used with");
}

#[test]
fn a_cap_of_the_statement_and_a_hash_that_is_printed_blame_nobody() {
    needs!("python3", "g++");
    let capped = "input()\nbest = 10 ** 9 + 1\nbest = min(best, 2 * max(map(int, input().split())))\nprint(-1 if best == 10 ** 9 + 1 else best)";
    let sandbox = Sandbox::new();
    assert_eq!(stressed(sandbox.write("a.py", capped), "a.py").exits(3).json()["failure"]["check"], "larger-infinity");
    sandbox.write("1.in", "1\n3\n").write("1.out", "6\n");
    stressed(&sandbox, "a.py").exits(1);
    let hash =
        cpp("", "int hash = 0;\nfor (int x; n--; hash = hash * 3 + x) scanf(\"%d\", &x);\nprintf(\"%d\", hash);");
    assert_eq!(stressed(Sandbox::new().write("a.cpp", hash), "a.cpp").exits(3).json()["failure"], Value::Null);
}

#[test]
fn a_crash_is_explained_by_the_stray_index_before_it() {
    needs!("g++");
    let source = cpp("int a[500], *volatile p = a;", "for (int i = 0; i < n; i++) a[0] += p[i] & 1;\nreturn n > 500;");
    let failure = stressed(Sandbox::new().write("a.cpp", source), "a.cpp").exits(1).json()["failure"].clone();
    assert_eq!(json!([failure["verdict"], failure["check"], failure["line"]]), json!(["RE", "checked-build", 4]));
}

#[test]
fn an_overflow_that_only_the_plainest_input_at_the_bounds_shows_is_found() {
    needs!("g++");
    let pairs =
        "int same = 0;\nfor (int i = 1, x; i <= n; same += x == i++) scanf(\"%d\", &x);\nprintf(\"%d\", same * same);";
    let sandbox = Sandbox::new();
    // Forks cost more than a resident's runs, so the cases come in another order.
    let cases = if is_portable() { 400 } else { 90 };
    let call = &format!("stress a.cpp --input 'N: 1..50000; A[N]: 1..N' --seed 1 --cases {cases} --budget 0");
    sandbox.write("a.cpp", cpp("", pairs)).run(call).exits(1).prints("`same * same` overflows `int`");
}
