//! The short forms for a contest: `run`, programs by their place, and the last call.

use crate::sandbox::*;

#[test]
fn run_shows_the_output_all_of_standard_error_and_no_verdict() {
    let sandbox = Sandbox::new();
    sandbox.write("big.txt", "\u{feff}1 2\r\n").write("a.sh", "seq 20000 >&2; cat; exit $1");
    let ran = sandbox.run("run 'sh a.sh 0' big.txt --time-limit 7");
    ran.exits(0).complains("\n10000\n").complains("\n20000\nran in 0.").complains("s of 7").complains("not checked");
    assert!(ran.out == "1 2\n" && ran.err.starts_with("1\n2\n") && !ran.err.contains("AC"));
    sandbox
        .shell("echo 5 | harness run 'sh a.sh 3'")
        .exits(1)
        .prints("5\n")
        .complains("RE runtime error: it exited with code 3");
    sandbox.write("flood.sh", "echo first >&2; seq 900000 >&2");
    let flood = sandbox.run("run 'sh flood.sh' --output-limit 1");
    assert!(flood.exits(0).complains("first\n").complains("\n…\n").complains("\n900000\n").err.len() < 3 << 20);
    sandbox.run("run cat missing.txt").exits(2).complains("missing.txt");
}

fn with_programs() -> Sandbox {
    let sandbox = Sandbox::new();
    sandbox
        .write("a.py", "print(min(int(input()), 4))")
        .write("brute.py", "print(input())")
        .write("gen.py", "import random\nrandom.seed(input())\nprint(random.randint(1, 9))");
    sandbox
}

#[test]
fn programs_are_given_by_their_place() {
    needs!("python3");
    let sandbox = with_programs();
    for call in ["a.py brute.py gen.py", "a.py brute.py --input 'N: 1..9'", "a.py --gen gen.py --brute cat"] {
        assert_eq!(sandbox.found(&sandbox.run(&format!("stress {call} --json"))), "5");
    }
    sandbox.write("9.in", "9").run("bisect a.py brute.py --input 'N: 1..9' --test 9.in").exits(1).prints("expected 5");
    sandbox.run("stress dogs brute.py --budget 0").exits(1);
    let refusals = [
        ("a.py gen.py --brute cat", "given as the brute"),
        ("a.py brute.py gen.py 10", "quote a command"),
        ("a.py brute.py", "give a generator"),
        ("b.py brute.py gen.py", "no file `b.py`"),
        ("mazes", "did you mean `maze`"),
    ];
    for (call, words) in refusals {
        sandbox.run(&format!("stress {call}")).exits(2).complains(words);
    }
}

#[test]
fn a_bare_call_is_the_last_one_of_its_folder() {
    needs!("python3");
    let sandbox = with_programs();
    sandbox.run("stress").exits(2).complains("no call was made in this folder");
    sandbox.run("stress a.py brute.py gen.py --cases 20 -D X --fresh --report r.html --json").exits(1);
    assert_eq!(sandbox.list(""), ["a.py", "brute.py", "corpus", "examples", "gen.py", "r.html", "tmp"]);
    let replayed = sandbox.run("replay");
    assert_eq!(replayed.exits(1).prints(", got 4").err, "harness replay a.py brute.py gen.py --define X --fresh\n");

    sandbox.write("a.py", sandbox.read("brute.py")).run("replay").exits(0).prints("saved case");
    std::fs::remove_dir_all(sandbox.path("corpus")).unwrap();
    sandbox.write("a.py", "print(int(input()))").write("gen.py", "print(input())");
    assert_eq!(sandbox.run("stress --json").exits(0).json()["cases"], 20);
    sandbox
        .run("stress --cases 7 -DX -DY")
        .exits(0)
        .prints("AC 7 cases")
        .complains("--fresh --cases 7 --define X --define Y\n");
    sandbox.run("stress --brute cat").exits(0).complains("harness stress a.py cat gen.py --");
    sandbox.shell("cd tmp && harness stress").exits(2).complains("no call was made");
}

#[test]
fn a_generator_in_the_place_of_the_brute_is_pointed_out() {
    with_programs().run("stress a.py gen.py").exits(2).complains("`gen.py` is taken for the brute");
}
