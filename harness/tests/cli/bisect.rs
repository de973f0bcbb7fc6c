use crate::sandbox::*;

#[test]
fn a_large_test_comes_down_to_its_bug() {
    needs!("g++");
    let rows = [
        ("dogs", "dense", "wrong-restarts-wait", "second", 12),
        ("procesor", "high-bits", "wrong-signed-output", "instruction", 6),
        ("maze", "deep", "wrong-int-k", "query", 7),
    ];
    for (problem, family, solution, unit, tokens) in rows {
        let sandbox = Sandbox::new();
        let size = if problem == "maze" { "medium" } else { "max" };
        sandbox.write("big.in", sandbox.run(&format!("gen {problem} --family {family} --size {size}")).out);
        let ran =
            sandbox.run(&format!("bisect {problem} --solution examples/{problem}/{solution}.cpp --test big.in --json"));
        assert_eq!(
            (sandbox.found(&ran).split(' ').count(), &ran.json()["turn"]["unit"]),
            (tokens, &unit.into()),
            "{}",
            ran.out
        );
        sandbox.run(&format!("bisect {problem} --solution examples/{problem}/right.cpp --test big.in")).exits(0);
    }
}

#[test]
fn the_result_shows_the_bug_of_this_test() {
    let sandbox = Sandbox::new();
    // One bug needs a K of ten digits; the other shows on every maze of two rooms.
    sandbox.write("a.sh", "cat > in; if grep -Eq '^2 [0-9]+$' in && [ $(head -c 2 in) = 2 ] || grep -Eq '[0-9]{11}' in; then harness solve maze in | sed 's/$/0/'; else harness solve maze in; fi");
    sandbox.write("big.in", "5 2\n1 2\n3 3 1 4\n1 2\n2 5 2\n1 4\n3\n123456789012\n");
    let ran = sandbox.run("bisect maze --solution 'sh a.sh' --test big.in --json");
    let found = sandbox.found(&ran);
    assert!(found.starts_with("3 1 ") && found.ends_with(" 10000000000"), "{found}");
}

#[test]
fn a_test_beyond_the_brute_is_cut_down_until_it_can_answer() {
    let sandbox = Sandbox::new();
    sandbox
        .write("brute.sh", "read n; while [ $n -gt 300 ]; do :; done; echo 1")
        .write("a.sh", "read n; grep -c 77 | tr 01 10");
    sandbox.write("big.in", format!("1000\n{}\n", "5 77 6 7 ".repeat(250)));
    let ran = sandbox.run("bisect --input 'N: 1..1000; A[N]: 1..99' --brute 'sh brute.sh' --brute-time-limit 0.1 --solution 'sh a.sh' --test big.in --json");
    assert_eq!(sandbox.found(&ran), "1 77");
}

#[test]
fn git_bisect_finds_the_commit_and_aborts_on_a_broken_set_up() {
    needs!("git", "g++");
    let sandbox = Sandbox::new();
    let git = "git -c user.name=t -c user.email=t@example.invalid";
    sandbox.shell("git init -q; harness gen dogs --family dense --size small > big.in").exits(0);
    let (right, wrong) = (sandbox.read("examples/dogs/right.cpp"), sandbox.read("examples/dogs/wrong-undirected.cpp"));
    for (message, source) in [
        ("one", &right[..]),
        ("two", &right),
        ("typo", "int main( {"),
        ("mended", &right),
        ("culprit", &wrong),
        ("later", &wrong),
    ] {
        sandbox
            .write("a.cpp", source)
            .shell(&format!("git add a.cpp; {git} commit -q --allow-empty -m {message}"))
            .exits(0);
    }
    let search = |test: &str| {
        sandbox.shell(&format!("git bisect reset; git bisect start HEAD HEAD~5 && git bisect run harness bisect dogs --solution a.cpp --test {test} --budget 0 --git-bisect"))
    };
    search("big.in").exits(0).prints("is the first bad commit").prints("    culprit");
    let broken = search("missing.in");
    assert!(broken.code != 0 && !broken.out.contains("first bad commit"), "{}", broken.out);
}

#[test]
fn the_answer_beside_the_test_is_used_and_the_report_says_why_nothing_is_minimized() {
    let sandbox = Sandbox::new();
    sandbox.write("1.in", "3\n1 2 3\n").write("1.out", "6\n");
    let bisect = |flags: &str| sandbox.run(&format!("bisect --test 1.in {flags}"));
    bisect("--input 'N: 1..9; A[N]: 1..9' --solution 'echo 6'").exits(0);
    bisect("--input 'N: 1..9; A[N]: 1..9' --solution 'echo 5'")
        .exits(1)
        .prints("expected 6, got 5")
        .prints("not done: that needs a --brute");
    bisect("--brute 'printf 5' --solution 'echo 5'").exits(0).complains("disagrees with the brute");
}

/// A test of 3 000 values, on which `a.sh` is wrong if a value is above 900.
fn with_only_a_test_and_a_brute() -> Sandbox {
    let sandbox = Sandbox::new();
    let values: Vec<String> = (0..3000).map(|at| (at * 37 % 1000 + 1).to_string()).collect();
    let sum = |term: &str| format!("awk 'NR == 2 {{ for (i = 1; i <= NF; i++) sum += {term}; print sum }}'");
    sandbox
        .write("big.in", format!("3000\n{}\n", values.join(" ")))
        .write("brute.sh", sum("$i"))
        .write("a.sh", sum("($i > 900 ? 0 : $i)"))
        .write("slow.sh", format!("read n; while [ $n -gt 100 ]; do :; done; (echo; cat) | {}", sum("$i")));
    sandbox
}

#[test]
fn a_test_and_a_brute_are_enough_to_minimize_and_the_result_is_marked() {
    let sandbox = with_only_a_test_and_a_brute();
    let call = "bisect --test big.in --brute 'sh brute.sh' --solution 'sh a.sh'";
    let ran = sandbox.run(call);
    ran.exits(1).prints("input\n  1\n  901\n").prints("possibly invalid: ").prints("from the test alone");
    let failure = &sandbox.run(&format!("{call} --json")).json()["failure"];
    assert_eq!((&failure["inferred"], &failure["inference"]["basis"]), (&true.into(), &"test".into()));
    assert_eq!(sandbox.read(failure["inference"]["certain"]["input"].as_str().unwrap()), sandbox.read("big.in"));

    sandbox.write("valid.sh", "read n; [ $n -ge 2 ]");
    let ran = sandbox.run(&format!("{call} --validator 'sh valid.sh'"));
    assert!(!ran.exits(1).prints("input\n  2\n").prints("the validator accepts it").out.contains("possibly invalid"));
}

#[test]
fn a_test_that_the_brute_cannot_afford_is_cut_by_inferred_rules() {
    let sandbox = with_only_a_test_and_a_brute();
    let call = |solution: &str| {
        sandbox
            .run(&format!("bisect --test big.in --brute 'sh slow.sh' --brute-time-limit 0.2 --solution '{solution}'"))
    };
    call("sh a.sh").exits(3).prints("input\n  1\n  901\n").prints("possibly invalid: ").prints("A[N]: 1..1000");
    call("sh brute.sh").exits(2).complains("no part that it can afford fails");
    sandbox.write("big.out", "1501500");
    call("sh a.sh").exits(1).prints("input\n  1\n  901\n").prints("the test as it was: ");
}
