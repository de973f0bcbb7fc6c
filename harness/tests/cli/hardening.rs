//! `harden`: what it measures, what it adds, and what it refuses to add.

use crate::sandbox::*;
use serde_json::Value;

/// The sum of the values, but 0 if they are all alike.
const SUM: &str = "n = int(input())\na = list(map(int, input().split()))\n\
    if min(a) == max(a):\n    print(0)\nelse:\n    print(sum(a))\n";
const PLAIN_SUM: &str = "input()\nprint(sum(map(int, input().split())))\n";
const HEAD: &str = "version = 1\ninput = 'N: 1..20; A[N]: 1..50'\nsolution = 'sum.py'\n";
const ONE_TEST: &str = "[[tests]]\nfile = 'one.in'\n";

fn weak_problem(more: &str) -> Sandbox {
    let sandbox = Sandbox::new();
    sandbox.write("p/sum.py", SUM).write("p/plain.py", PLAIN_SUM).write("p/one.in", "2\n3 4\n");
    sandbox.write("p/problem.toml", format!("{HEAD}{more}"));
    sandbox
}

fn contents(sandbox: &Sandbox, folder: &str) -> String {
    sandbox.shell(&format!("find {folder} -type f | sort | xargs cksum")).exits(0).out.clone()
}

/// Leaves out the new tests that were made for a bound or for their answer.
fn hunted(report: &Value) -> usize {
    let is_aimed = |origin: &str| origin.contains("at its bound") || origin.contains("sought for its answer");
    added(report).iter().filter(|test| !is_aimed(test["origin"].as_str().unwrap())).count()
}

fn added(report: &Value) -> &[Value] {
    report["added"].as_array().unwrap()
}

#[test]
fn mutants_alone_bring_the_test_that_fails_a_solution_which_was_never_shown() {
    needs!("python3");
    let sandbox = weak_problem(ONE_TEST);
    sandbox.run("judge p p/plain.py").exits(0);
    let own_files = contents(&sandbox, "p");
    let report = sandbox.run("harden p --json").exits(0).json();
    assert!(report["killed_before"].as_u64() < report["killed_after"].as_u64(), "{report}");
    assert_eq!(report["killed_after"], report["mutants"]);
    assert!((1..=3).contains(&hunted(&report)) && added(&report).len() <= 6, "{report}");
    assert!(own_files.lines().all(|line| contents(&sandbox, "p").contains(line)));
    assert!(sandbox.read("p/hardened/hardened.json").contains("WA sum.py:3:4: `if min(a) == max(a)` → `if False`"));
    sandbox.run("judge p p/plain.py").exits(1).prints("hardened");
    sandbox.run("testset p --out set").exits(0);
    sandbox.run("judge --tests set --solution p/plain.py").exits(1);

    let hardened = contents(&sandbox, "p");
    let again = sandbox.run("harden p --json").exits(0).json();
    assert_eq!((added(&again).len(), &again["killed_before"]), (0, &report["killed_after"]));
    assert_eq!(contents(&sandbox, "p"), hardened);
}

#[test]
fn a_declared_solution_is_hunted_within_the_subtask_that_it_passes() {
    needs!("python3");
    let subtasks = "[[subtasks]]\npoints = 30\nrequire = 'N == 2'\n[[subtasks]]\npoints = 70\n\
        [[tests]]\nsubtask = 1\nfile = 'one.in'\n[[tests]]\nsubtask = 2\nfile = 'alike.in'\n\
        [[solutions]]\nfile = 'plain.py'\nexpect = ['WA', 'WA']\n";
    let sandbox = weak_problem(subtasks);
    sandbox.write("p/alike.in", "3\n7 7 7\n").run("judge p").exits(1);
    let ran = sandbox.run("harden p --cases 1000 --only declared");
    ran.exits(0).prints("killed: plain.py passed subtask 1").prints("p/hardened/1-01.in: subtask 1");
    assert!(sandbox.read("p/hardened/1-01.in").starts_with("2\n"));
    sandbox.run("judge p").exits(0);
}

#[test]
fn it_fails_while_a_declared_solution_survives() {
    needs!("python3");
    let sandbox = weak_problem(&format!("{ONE_TEST}[[solutions]]\nfile = 'twin.py'\nexpect = ['WA']\n"));
    sandbox.write("p/twin.py", SUM);
    for _ in 0..2 {
        sandbox.run("harden p --cases 100").exits(1).prints("survives: twin.py passes every test");
    }
}

#[test]
fn a_trusted_solution_that_is_shown_wrong_stops_it() {
    needs!("python3");
    for witness in [
        format!("brute = 'plain.py'\n{ONE_TEST}"),
        format!("{ONE_TEST}[[solutions]]\nfile = 'plain.py'\nexpect = ['AC']\n"),
    ] {
        let sandbox = weak_problem(&witness);
        sandbox
            .run("harden p")
            .exits(2)
            .complains("the trusted solution `sum.py`")
            .complains("disagrees")
            .complains("plain.py");
        assert!(!sandbox.path("p/hardened").exists());
    }
}

#[test]
fn a_source_of_mutants_that_fails_the_set_is_refused() {
    needs!("python3");
    let sandbox = weak_problem(ONE_TEST);
    sandbox.write("one.py", "print(1)").write("a.sh", "echo 7");
    sandbox.run("harden p --solution one.py").exits(2).complains("disagrees with the test's answer");
    sandbox.run("harden p --solution 'sh a.sh'").exits(2).complains("is not in C, C++, Python, Java or Rust");
    sandbox.run("harden p --only declared").exits(2).complains("nothing to hold the set to");
}

#[test]
fn the_report_names_survivors_lines_bounds_and_idle_tests() {
    needs!("python3");
    let sandbox = weak_problem(&format!("{ONE_TEST}[[tests]]\nfile = 'two.in'\n"));
    sandbox.write("p/two.in", "2\n4 3\n").write("p/sum.py", format!("{SUM}if n > 30:\n    print('<script>')\n"));
    let ran = sandbox.run("harden p --cases 200 --report page.html");
    ran.exits(0).prints("sum.py:7:4: `n > 30` → `n >= 30` (off by one)").prints("may be no mistake at all");
    ran.prints("\nsum.py:4:5: print(0)  (a new test does)\n").prints("sum.py:8:5: print('<script>')\n");
    ran.prints("A = 50; the nearest is 4").prints("N = 1; the nearest is 2").prints("kill nothing of their own");
    ran.prints("mind: only the trusted solution vouches for the answers to p/hardened/1-01.in");
    sandbox.run("harden p --report p/sum.py").exits(2).complains("would replace p/sum.py");
    let page = sandbox.read("page.html");
    assert!(
        page.contains("What kills what") && page.contains("no test reaches this line") && page.contains("survives: ")
    );
    assert!(page.contains("&lt;script&gt;") && !page.contains("<script>"));
}

#[test]
fn a_count_at_its_bound_gets_a_test_in_which_its_last_element_matters() {
    needs!("python3");
    let sandbox = weak_problem(ONE_TEST);
    sandbox
        .write("p/sum.py", "input()\nprint(max(map(int, input().split())))\n")
        .write("p/one.in", format!("20\n50{}\n", " 1".repeat(19)));
    sandbox.write("short.py", "input()\nprint(max(map(int, input().split()[:19])))\n").run("judge p short.py").exits(0);
    sandbox
        .run("harden p --cases 100")
        .exits(0)
        .prints("N = 20 with a last element that changes the answer  (a new test does)");
    sandbox.run("judge p short.py").exits(1);
}

#[test]
fn a_sum_that_outgrows_32_bits_is_tested_for_in_each_compiled_language() {
    needs!("gcc", "g++", "javac", "rustc");
    let sources = [
        (
            "a.c",
            "#include <stdio.h>\nint main(void) { int a, b; scanf(\"%d %d\", &a, &b); long long s = a; s += b; printf(\"%lld\\n\", s); }",
        ),
        (
            "a.cpp",
            "#include <cstdio>\n#include \"../own.h\"\nint main() { int a, b; scanf(FORMAT, &a, &b); long long s = a; s += b; printf(\"%lld\\n\", s); }",
        ),
        (
            "A.java",
            "public class A { public static void main(String[] words) { java.util.Scanner in = new java.util.Scanner(System.in); long s = in.nextLong(); s += in.nextLong(); System.out.println(s); } }",
        ),
        (
            "a.rs",
            "fn main() { let mut s = 0i64; for word in std::io::read_to_string(std::io::stdin()).unwrap().split_whitespace() { s += word.parse::<i64>().unwrap(); } println!(\"{s}\"); }",
        ),
    ];
    for (name, source) in sources {
        let sandbox = Sandbox::new();
        sandbox
            .write(&format!("p/{name}"), source)
            .write("own.h", "#define FORMAT \"%d %d\"\n")
            .write("p/one.in", "3 4\n");
        sandbox.write(
            "p/problem.toml",
            format!("version = 1\ninput = 'A: 1..2*10^9, B: 1..2*10^9'\nsolution = '{name}'\n{ONE_TEST}"),
        );
        let report = sandbox.run("harden p --cases 100 --json").exits(0).json();
        assert_eq!((hunted(&report), &report["unreached_lines"]), (1, &serde_json::json!([])), "{report}");
        assert!(added(&report)[0]["kills"].to_string().contains("narrower type"), "{report}");
        assert!(sandbox.read("p/hardened/1-01.ans").trim().parse::<i64>().unwrap() > i32::MAX.into());
    }
}

#[test]
fn a_mutant_that_does_not_compile_is_not_counted_and_spoils_no_other() {
    needs!("g++");
    let sandbox = Sandbox::new();
    let source = "#include <cstdio>\nstruct P { int v; bool operator<(P o) const { return v < o.v; } };\n\
        int main() { P a, b; scanf(\"%d %d\", &a.v, &b.v); if (a < b) puts(\"less\"); else puts(\"not\"); }";
    sandbox.write("p/a.cpp", source).write("p/one.in", "3 4\n");
    sandbox.write("p/problem.toml", format!("version = 1\ninput = 'A: 1..9, B: 1..9'\nsolution = 'a.cpp'\n{ONE_TEST}"));
    sandbox.run("harden p --cases 100").exits(0).prints("3 mutants of a.cpp: 1 killed before, 3 after");
}

#[test]
fn a_package_is_never_changed() {
    needs!("python3");
    let sandbox = Sandbox::new();
    let validator = "import sys\nn = int(input())\na = list(map(int, input().split()))\n\
        sys.exit(42 if 2 <= n == len(a) and all(1 <= x <= 9 for x in a) else 43)\n";
    sandbox
        .write("k/problem.yaml", "name: Sum\n")
        .write("k/.timelimit", "2")
        .write("k/input_validators/v.py", validator);
    sandbox.write("k/submissions/accepted/sum.py", SUM).write("k/submissions/wrong_answer/plain.py", PLAIN_SUM);
    for (name, input, answer) in [("a", "2\n3 4\n", "7\n"), ("b", "3\n1 9 2\n", "12\n"), ("c", "4\n5 5 8 1\n", "19\n")]
    {
        sandbox.write(&format!("k/data/secret/{name}.in"), input).write(&format!("k/data/secret/{name}.ans"), answer);
    }
    let before = contents(&sandbox, "k");
    sandbox.run("harden k").exits(2).complains("give --out");
    sandbox.run("harden k --out k/data/more").exits(2).complains("inside the package");
    sandbox.run("harden k --cases 100 --out more").exits(0).prints("with --hardened more");
    assert_eq!(contents(&sandbox, "k"), before);
    sandbox.run("judge k").exits(1);
    sandbox.run("judge k --hardened more").exits(0);
    sandbox.run("harden k --cases 100 --out more").exits(0).prints("No test was added");
    sandbox.run("harden dogs --out more").exits(2).complains("has the tests of the problem `k`");
    sandbox.run("judge k --hardened k").exits(2).complains("has no hardened.json");
}

#[test]
fn where_nothing_knows_a_subtasks_limits_only_its_own_generators_draw_for_it() {
    needs!("python3");
    let sandbox = Sandbox::new();
    let generator = |range| format!("import random, sys\nrandom.seed(sys.argv[1])\nprint(random.randint({range}))\n");
    sandbox.write("p/small.py", generator("1, 9")).write("p/large.py", generator("1000, 9999")).write("p/any.py", "");
    sandbox
        .write("p/a.py", "n = int(input())\nif n < 1000:\n    print(n)\nelse:\n    print(0)\n")
        .write("p/echo.py", "print(input())\n");
    let settings = "version = 1\nsolution = 'a.py'\nvalidator = 'any.py'\n[[subtasks]]\npoints = 1\n[[subtasks]]\npoints = 1\n\
        [[tests]]\nsubtask = 1\ngenerator = 'small.py'\ncount = 3\n[[tests]]\nsubtask = 2\ngenerator = 'large.py'\ncount = 3\n\
        [[solutions]]\nfile = 'echo.py'\nexpect = ['WA', 'WA']\n";
    sandbox.write("p/problem.toml", settings);
    sandbox.run("harden p --cases 100").exits(1).prints("survives: echo.py passes subtask 1");
    sandbox.write("p/problem.toml", settings.replace("validator = 'any.py'", "input = 'N: 1..9999'"));
    sandbox.run("harden p --cases 100").exits(1).prints("survives: echo.py passes subtask 1");
    let ran = sandbox.run("harden p --cases 100 --only mutants --full");
    ran.exits(0).prints("Mutants that pass subtask 1, and fail elsewhere\na.py:2:4: `if n < 1000` → `if True`");
}

#[test]
fn an_interrupt_keeps_what_was_found() {
    needs!("python3");
    let listed =
        "[[solutions]]\nfile = 'plain.py'\nexpect = ['WA']\n[[solutions]]\nfile = 'waits.py'\nexpect = ['WA']\n";
    let sandbox = weak_problem(&format!("{ONE_TEST}{listed}"));
    let waits = format!(
        "if min(a) < max(a) and a != [3, 4]:\n    open('{}', 'w')\n    __import__('time').sleep(1000)\n",
        sandbox.path("waiting").display()
    );
    sandbox.write("p/waits.py", format!("{SUM}{waits}"));
    let child = sandbox.command("harden p --time-limit 500").spawn().unwrap();
    eventually("the second search runs", || sandbox.path("waiting").exists());
    signal(&child, rustix::process::Signal::INT);
    Ran::from(child.wait_with_output().unwrap()).exits(130).prints("killed: plain.py").prints("cut short");
    assert!(sandbox.read("p/hardened/hardened.json").contains("\"searched\": null"));
    sandbox.run("judge p p/plain.py").exits(0).prints("WA");
}

#[test]
fn hardened_tests_that_no_longer_fit_are_never_passed_over_in_silence() {
    needs!("python3");
    let sandbox = weak_problem(ONE_TEST);
    let record = r#"{"version": 1, "problem": "p", "tests": [{"name": "1-01", "subtask": 1}]}"#;
    let with = |record: &str, input: &str, answer: &str| {
        sandbox
            .write("p/hardened/hardened.json", record)
            .write("p/hardened/1-01.in", input)
            .write("p/hardened/1-01.ans", answer);
        sandbox.run("judge p p/plain.py")
    };
    with(&format!("\u{feff}{record}\r\n"), "\u{feff}2\r\n5  5 \r\n\r\n", "0\r\n").exits(1).prints("expected 0, got 10");
    with(record, "2\n5 5\n", "10\n").exits(2).complains("hardened/1-01.in").complains("disagrees");
    with(record, "2\n5 51\n", "56\n").exits(2).complains("may be removed");
    with(&record.replace("1, \"problem", "2, \"problem"), "", "").exits(2).complains("has version 2");
    with(&record.replace("\"subtask\": 1", "\"subtask\": 2"), "", "").exits(2).complains("is for subtask 2");
    with(&record.replace("1-01", "../one"), "", "").exits(2).complains("only letters, digits");
    with(&record.replace("1-01", "1-02"), "", "")
        .complains("1-02.in is gone")
        .complains("1-01.in is not in hardened.json");
}

#[test]
fn a_build_of_many_mutants_that_fails_by_itself_earns_no_kill() {
    needs!("gcc");
    let sandbox = Sandbox::new();
    // Such a build takes an argument, which this program minds on one test only.
    let source = "#include <stdio.h>\nint main(int words, char **all) { int n; scanf(\"%d\", &n); \
        printf(\"%d\\n\", n == 1000 ? words : 1); if (n > 5000) puts(\"never\"); if (n > 6000) puts(\"never\"); }";
    let tests: String = ["1", "2", "3", "1000"].map(|n| format!("[[tests]]\nfile = '{n}.in'\n")).concat();
    ["1", "2", "3", "1000"].into_iter().for_each(|n| _ = sandbox.write(&format!("p/{n}.in"), n));
    sandbox
        .write("p/a.c", source)
        .write("p/problem.toml", format!("version = 1\ninput = 'N: 1..1000'\nsolution = 'a.c'\n{tests}"));
    sandbox.run("harden p --cases 100").exits(0).prints("`n > 5000` → `n >= 5000`");
}

#[test]
fn a_duration_also_ends_the_making_and_judging_of_the_set() {
    needs!("python3");
    let sandbox = weak_problem(ONE_TEST);
    let ran = sandbox.run("harden p --duration 0.001 --report page.html");
    ran.exits(3).prints("INCONCLUSIVE: time was up before the set was made and judged; give a longer --duration");
    assert_eq!(ran.out.lines().count(), 1);
    assert!(!sandbox.path("p/hardened").exists());
    assert_eq!(sandbox.run("harden p --duration 0.001 --json").exits(3).json()["inconclusive"], true);
}

#[test]
fn a_generator_of_large_inputs_leaves_the_small_cases_to_the_description() {
    needs!("python3");
    let sandbox = weak_problem("");
    sandbox.write(
        "p/gen.py",
        "import random, sys\nrandom.seed(sys.argv[1])\nprint(20000)\nprint(*random.choices(range(1, 51), k=20000))\n",
    );
    sandbox
        .write("p/problem.toml", format!("{}generators = ['gen.py']\n{ONE_TEST}", HEAD.replace("1..20;", "1..20000;")));
    let report = sandbox.run("harden p --json").exits(0).json();
    assert_eq!(report["killed_after"], report["mutants"]);
    assert!(added(&report).iter().any(|test| test["origin"].as_str().unwrap().starts_with("family")), "{report}");
}

fn inputs_in(sandbox: &Sandbox, folder: &str) -> Vec<Vec<i64>> {
    let names = sandbox.list(folder).into_iter().filter(|name| name.ends_with(".in"));
    let numbers =
        |name| sandbox.read(&format!("{folder}/{name}")).split_whitespace().map(|it| it.parse().unwrap()).collect();
    names.map(numbers).collect()
}

#[test]
fn a_package_gets_tests_at_the_bounds_of_its_validators_parameters_but_not_of_a_type() {
    needs!("python3");
    let sandbox = Sandbox::new();
    let validator = "import sys\nn, k = map(int, input().split())\na = list(map(int, input().split()))\n\
        ok = 2 <= n <= int(sys.argv[1]) and len(a) == n and all(-7 <= x < 10**4 for x in a) and k >= 1 and k.bit_length() < 9\n\
        sys.exit(42 if ok else 43)";
    sandbox.write("p/problem.yaml", "name: P").write("p/.timelimit", "5").write("p/input_validators/v.py", validator);
    sandbox.write("p/data/testdata.yaml", "input_validator_flags: '300'");
    sandbox.write(
        "p/submissions/accepted/a.py",
        "input()\ns = 0\nfor a in input().split():\n    s += int(a)\nprint('x', s)",
    );
    for (number, input) in
        ["4 20\n13 45 11 90\n", "6 35\n55 17 17 28 81 12\n", "5 27\n31 76 19 66 40\n"].iter().enumerate()
    {
        let sum: i64 = input.split_whitespace().skip(2).map(|it| it.parse::<i64>().unwrap()).sum();
        sandbox
            .write(&format!("p/data/secret/{number}.in"), input)
            .write(&format!("p/data/secret/{number}.ans"), format!("x {sum}\n"));
    }
    sandbox.run("harden p --out more --cases 50").exits(0).prints("= 300; the nearest is 6  (a new test does)");
    let inputs = inputs_in(&sandbox, "more");
    assert!([2, 300].iter().all(|n| inputs.iter().any(|input| input[0] == *n)), "{inputs:?}");
    assert!([-7, 9999].iter().all(|a| inputs.iter().any(|input| input[2..].contains(a))), "{inputs:?}");
    assert!(inputs.iter().all(|input| input[1] <= 35), "{inputs:?}");

    let statement = "\\section*{Input}\nThe first line contains two integers $N$ ($2 \\le N \\le 300$) and $K$ ($1 \\le K \\le 99$).\n\
        The second line contains $N$ integers $A_1, \\ldots, A_N$ ($1 \\le A_i \\le 9999$).\n\\section*{Output}\nPrint the sum.";
    sandbox.write("p/problem_statement/problem.en.tex", statement).run("harden p --out stated --cases 50").exits(0);
    assert_eq!(inputs_in(&sandbox, "stated").iter().flat_map(|input| &input[2..]).min(), Some(&1));
}

#[test]
fn a_kill_with_a_gap_of_0_is_not_enough_and_a_large_answer_is_sought() {
    needs!("python3");
    let sandbox = Sandbox::new();
    let solution = |is_far: &str| {
        format!(
            "n, k = map(int, input().split())\na = list(map(int, input().split()))\n\
            print(sum(1 for x, y in zip(a, a[1:]) if {is_far}))"
        )
    };
    let settings =
        "version = 1\ninput = 'N: 1..300, K: 0..60; A[N]: 1..100'\nsolution = 'a.py'\n[[tests]]\nfile = '1.in'";
    sandbox.write("p/problem.toml", settings).write("p/1.in", "4 0\n5 5 9 2\n").write("p/a.py", solution("y - x > k"));
    sandbox.write("slip.py", solution("y - x >= max(k, 1)")).run("judge p slip.py").exits(0);
    let report = sandbox.run("harden p --cases 400 --json").exits(0).json();
    let kills_the_mutant = |test: &&Value| test["kills"].to_string().contains("`y - x >= k`");
    let killer = added(&report).iter().find(kills_the_mutant).unwrap_or_else(|| panic!("{report}"));
    assert_ne!(sandbox.read(killer["input"].as_str().unwrap()).split_whitespace().nth(1), Some("0"));
    sandbox.run("judge p slip.py").exits(1);
    assert!(report["answers"]["greatest"].as_str().unwrap().parse::<u32>().unwrap() >= 100, "{report}");
    assert_eq!(report["untouched_bounds"], serde_json::json!([]));
}

#[test]
fn a_subtask_gets_tests_at_the_bounds_of_its_own_condition() {
    needs!("python3");
    let subtasks =
        "[[subtasks]]\npoints = 1\nrequire = 'N <= 12 and max(A) < 5*2^3'\n[[subtasks]]\npoints = 1\nincludes = [1]";
    let sandbox = weak_problem(&format!("{subtasks}\n{ONE_TEST}subtask = 1\n"));
    let report = sandbox.run("harden p --cases 20 --json").exits(0).json();
    let of_the_first =
        Vec::from_iter(added(&report).iter().filter(|test| test["subtask"] == 1).map(|it| it["kills"].to_string()));
    assert!(["N = 1\"", "N = 12", "A = 39"].iter().all(|bound| of_the_first.concat().contains(bound)), "{report}");
}
