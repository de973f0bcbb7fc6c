//! An input that rests on a learnt description may be invalid, and harness says so wherever it is used.

use crate::sandbox::*;

const STRESS: &str = "stress --gen gen.py --brute brute.py --seed 1";

/// The generator always prints so many distinct values, and `a.py` takes the first for the largest.
fn with_fixed_size(size: usize) -> Sandbox {
    let sandbox = Sandbox::new();
    let draws = format!("print({size})\nprint(*random.sample(range(10, 10 + 5 * {size}), {size}), '')");
    sandbox
        .write("gen.py", format!("import random, sys\nrandom.seed(sys.argv[1])\n{draws}"))
        .write("brute.py", "input()\nprint(max(map(int, input().split())))")
        .write("a.py", "input()\nprint(input().split()[0])");
    sandbox
}

#[test]
fn the_inferred_input_comes_after_the_certain_one() {
    needs!("python3");
    let sandbox = with_fixed_size(8);
    let ran = sandbox.run(&format!("{STRESS} --solution a.py --report page.html"));
    ran.exits(1)
        .prints("input\n  8\n")
        .prints("smaller, but possibly invalid\n  2\n  10 11\n")
        .prints("A[N]: 10..49 distinct")
        .prints("N = 2 is below");
    assert!(sandbox.read("page.html").contains("smaller, but possibly invalid"));
    let saved = |label: &str| sandbox.read(ran.out.lines().find_map(|line| line.strip_prefix(label)).unwrap());
    assert_eq!(saved("the smaller input: "), "2\n10 11\n");
    assert!(saved("the input as generated: ").ends_with(" \n"));

    let failure = &sandbox.run(&format!("{STRESS} --solution a.py --json")).json()["failure"];
    let inference = &failure["inference"];
    assert_eq!((&failure["tokens"], &inference["smaller"]["tokens"]), (&9.into(), &3.into()));
    assert_eq!(inference["certain"]["input"], failure["input"]);
    sandbox.shell("harness infer --gen gen.py > input.txt && harness gen --input input.txt | harness validate --input input.txt -").exits(0);
}

#[test]
fn the_inferred_input_leads_if_the_validator_accepts_it() {
    needs!("python3");
    let sandbox = with_fixed_size(8);
    sandbox.write("valid.py", "assert int(input()) >= 3");
    let ran = sandbox.run(&format!("{STRESS} --solution a.py --validator valid.py"));
    ran.exits(1).prints("input\n  3\n").prints("the validator accepts it");
    assert!(!ran.out.contains("possibly invalid"), "{}", ran.out);
}

#[test]
fn the_inferred_input_leads_with_a_warning_if_the_certain_one_is_too_long_to_read() {
    needs!("python3");
    let ran = with_fixed_size(3000).run(&format!("{STRESS} --solution a.py"));
    ran.exits(1).prints("possibly invalid: ").prints("input\n  2\n").prints("the input as generated: ");
}

#[test]
fn a_saved_case_that_is_only_inferred_says_so_when_it_fails() {
    needs!("python3");
    let sandbox = with_fixed_size(8);
    sandbox.write("eight.py", "input()\nprint(sorted(map(int, input().split()))[7])");
    sandbox.run(&format!("{STRESS} --solution a.py")).exits(1);
    let replay = "replay --gen gen.py --brute brute.py";
    for call in [&format!("{STRESS} --cases 20"), replay] {
        sandbox.run(&format!("{call} --solution eight.py")).exits(3).prints("possibly invalid: this saved case");
        assert_eq!(sandbox.run(&format!("{call} --solution eight.py --json")).json()["failure"]["inferred"], true);
        assert_eq!(sandbox.run(&format!("{call} --solution a.py --json")).json()["failure"]["inferred"], false);
    }
    sandbox.run(&format!("{replay} --solution a.py")).prints(" (only inferred)");
    sandbox.run("testset --gen gen.py --solution eight.py --with-corpus --out set").exits(0).complains("only inferred");
}
