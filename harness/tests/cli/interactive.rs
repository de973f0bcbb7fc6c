//! Solutions that talk to an interactor, and who is blamed when that goes wrong.

use crate::sandbox::*;

/// It says the input's number, and wants it back.
const ECHO: &str = "n=$(cat $1); echo $n; read reply || { echo silence >&2; exit 1; }; [ \"$reply\" = $n ] || { echo \"not $reply\" >&2; exit 1; }";
const GUESS: &str = "examples/problems/guess";

fn talk(interactor: &str, solution: &str, flags: &str) -> Ran {
    let sandbox = Sandbox::new();
    sandbox.write("1.in", "7").write("i.sh", interactor).write("a.sh", solution);
    sandbox.run(&format!("judge --tests 1.in --interactor 'sh i.sh' --solution 'sh a.sh' --time-limit 0.3 {flags}"))
}

#[test]
fn a_failure_is_minimized_saved_and_shown_as_a_dialogue() {
    needs!("g++");
    let sandbox = Sandbox::new();
    sandbox
        .run(&format!("stress {GUESS} {GUESS}/solution.cpp --cases 300"))
        .exits(0)
        .prints("held against the interactor");
    let ran = sandbox.run(&format!("stress {GUESS} {GUESS}/wrong.cpp --seed 1 --report page.html"));
    ran.exits(1)
        .prints("the interactor says: too many questions")
        .prints("  < 12\n  > ? 4\n  < >\n")
        .prints("input\n  12 11\n");
    assert!(sandbox.read("page.html").contains("&gt; ? 4"));
    sandbox.run(&format!("replay {GUESS} {GUESS}/wrong.cpp")).exits(1);
    sandbox.run(&format!("replay {GUESS} {GUESS}/solution.cpp")).exits(0);
    sandbox.write("big.in", "1000000 999999");
    let ran = sandbox.run(&format!("bisect {GUESS} {GUESS}/wrong.cpp --test big.in --json"));
    assert!(sandbox.found(&ran).len() < 6 && ran.json()["failure"]["dialogue"][1].as_str().unwrap().starts_with("> ?"));
    sandbox
        .run(&format!("run {GUESS}/wrong.cpp big.in"))
        .exits(1)
        .prints("< 1000000\n> ? 333334\n")
        .complains("too many");
    sandbox.run(&format!("run {GUESS}/solution.cpp big.in")).exits(0).prints("> ! 999999\n");
    sandbox.run(&format!("judge {GUESS}")).exits(0).prints("10 / 100");
}

#[test]
fn a_refusal_counts_whatever_the_solution_does_next() {
    for next in ["exit 3", "kill -SEGV $$", "read more; exit 1", "while :; do :; done", "yes", "sleep 99"] {
        for _ in 0..3 {
            talk(ECHO, &format!("read n; echo 8; {next}"), "")
                .exits(1)
                .prints("WA wrong answer: the interactor says: not 8");
        }
    }
    // Also when the interactor takes its time.
    talk("read reply; sleep 0.1; exit 1", "echo 8; exit 3", "").exits(1).prints("WA wrong answer");
}

#[test]
fn a_solution_that_fails_by_itself_gets_its_own_verdict() {
    let rows = [
        ("read n; exit 3", "RE runtime error: it exited with code 3"),
        ("read n; echo $n; exit 3", "RE runtime error"),
        ("read n; while :; do :; done", "TLE time limit exceeded: it ran out of CPU time"),
        ("read n; echo $n; while :; do :; done", "TLE time limit exceeded"),
        (
            "read n; sleep 99",
            if is_portable() { "or else it sleeps" } else { "TLE time limit exceeded: it sat waiting" },
        ),
        ("read n", "WA wrong answer: the interactor says: silence"),
        ("read n; read more", "flush the output after each line"),
        ("read n; printf $n; read more", "end its last line"),
    ];
    for (solution, words) in rows {
        talk(ECHO, solution, "").exits(1).prints(words);
    }
    talk(ECHO, "read n; echo $n; cat", "").exits(0);
}

#[test]
fn one_that_never_flushes_is_told_so() {
    needs!("gcc", "python3");
    let sandbox = Sandbox::new();
    sandbox
        .write("i.sh", format!("{ECHO}; echo bye"))
        .write(
            "a.c",
            "#include <stdio.h>\nint main() { int n; scanf(\"%d\", &n); printf(\"%d\\n\", n); scanf(\"%d\", &n); }",
        )
        .write("a.py", "import sys\nprint(sys.stdin.readline(), end='')\nsys.stdin.readline()");
    for solution in ["a.c", "a.py"] {
        let call = format!("PYTHONUNBUFFERED=1 harness stress {solution} --input 'N: 5..99' --interactor 'sh i.sh'");
        sandbox.shell(&call).exits(1).prints("flush the output").prints("input\n  5\n");
    }
}

#[test]
fn an_output_that_is_closed_ends_the_others_input() {
    needs!("python3", if is_portable() { "lsof" } else { "sh" });
    let hangs_up = ECHO.replace("echo $n;", "echo $n; exec >&-;");
    talk(&hangs_up, "n=$(cat); echo $n", "").exits(0);
    talk(&hangs_up, "n=$(cat); echo 8", "").exits(1).prints("the interactor says: not 8");
    talk(&hangs_up, "n=$(cat); exit 3", "").exits(1).prints("RE runtime error");
    let reads_all = "n=$(cat); echo $n; [ $n = 7 ]";
    talk(reads_all, "echo 7; exec >&-; read n", "").exits(0);
    talk(reads_all, "echo 8; exec >&-; read n; read more; exit 3", "").exits(1).prints("WA wrong answer");
    let manager = "exec 3< $1 4> $2; cat >&4; exec 4>&-; read r <&3; [ \"$r\" = 7 ] && echo 1 || echo 0";
    talk(manager, "n=$(cat); echo $n", "--protocol cms").exits(0);

    let sandbox = Sandbox::new();
    sandbox.write("a.py", "import sys\nprint(sys.stdin.read().strip())");
    let interactor = |more: &str| {
        format!(
            "import os, sys\nn = open(sys.argv[1]).read().strip()\nprint(n, flush=True)\n{more}\nsys.exit(input() != n)"
        )
    };
    let call = "stress a.py --input 'N: 1..9' --interactor i.py --cases 20 --budget 0 --json";
    assert!(sandbox.write("i.py", interactor("os.close(1)")).run(call).json()["failure"].is_null());
    let ran = sandbox.write("i.py", interactor("")).run(&call.replace(" --json", ""));
    assert!(!ran.exits(1).prints("reads to the end of the input").out.contains("flush"));
}

#[test]
fn an_interactor_may_make_up_its_own_games() {
    let sandbox = Sandbox::new();
    let stress = |solution: &str| {
        sandbox.write("a.sh", solution).run("stress --solution 'sh a.sh' --interactor 'sh i.sh' --cases 100 --corpus c")
    };
    let coin = "$(($(od -An -N1 -tu1 /dev/urandom) % 2))";
    let interactor = |game: &str| sandbox.write("i.sh", ECHO.replace("$(cat $1)", game));
    interactor(coin);
    stress("head -n 1").exits(0);
    let ran = stress("read n; echo 0");
    assert!(!ran.exits(1).prints("  < 1\n  > 0\n").out.contains("flaky"), "{}", ran.out);
    // It keeps its choice to itself, and refuses only once.
    let once = sandbox.path("once");
    sandbox.write("i.sh", format!("read n; [ \"$n\" = 0 ] && ! mkdir {} 2> /dev/null", once.display()));
    assert!(!stress("echo 0").exits(1).complains("plays differently").out.contains("flaky"));
    // Its games are 0, 1, 2 and so on, so a replay's first passes.
    let count = sandbox.write("count", "").path("count");
    interactor(&format!("$(wc -l < {0}; echo >> {0})", count.display()));
    sandbox
        .write("a.sh", "head -n 1 | tr 6 0")
        .run("replay --solution 'sh a.sh' --interactor 'sh i.sh' --corpus c")
        .exits(1);
    interactor("0");
    stress("head -n 1").exits(3).prints("every dialogue was the same");
    stress(&format!("read n; rmdir {} && echo 1 || echo 0", once.display())).exits(1).prints("flaky");
    interactor("$(cat $1)");
    stress("head -n 1").exits(2).complains("--input");
}

#[test]
fn a_flood_is_the_solutions_fault() {
    talk("cat", "yes", "").exits(1).prints(if is_portable() { "TLE" } else { "it keeps writing, and does not read" });
    talk("cat > /dev/null", "yes", "--output-limit 1").exits(1).prints("OLE");
}

#[test]
fn an_interactors_own_failure_is_no_verdict() {
    for interactor in ["exit 3", "read reply; kill -SEGV $$", "sleep 99", "read reply; sleep 99"] {
        talk(interactor, "echo 1; read n; exit 1", "").exits(2).complains("the interactor `sh i.sh`");
    }
    let sandbox = Sandbox::new();
    let call = "stress --input 'N: 1..9' --interactor 'sh i.sh' --solution 'head -n 1' --brute 'echo 0'";
    sandbox.write("i.sh", ECHO).run(call).exits(2).complains("refuses the brute");
}

#[test]
fn an_interactor_that_checks_nothing_is_loud() {
    talk("read reply; exit 0", "echo 8", "").exits(3).complains("accepts junk");
    talk("read reply; echo $reply > $2", "echo 8", "").exits(3).complains("give a --checker");
    talk("read reply; exit 0", "echo 8", "--checker true --brute 'echo 7'").exits(3).complains("accepts a junk output");
    talk(ECHO, "head -n 1", "--checker true --brute 'head -1'").exits(0);
    talk(ECHO, "head -n 1", "--checker tokens").exits(2).complains("cannot be compared");
    assert_eq!(talk(ECHO, "head -n 1", "").exits(0).err, "");
}

#[test]
fn a_checker_reads_what_the_interactor_noted() {
    let sandbox = Sandbox::new();
    sandbox.write("i.sh", "cat $1; read reply; echo $reply > $2");
    let call =
        "stress --input 'N: 1..9' --interactor 'sh i.sh' --checker 'sh c.sh' --brute 'head -1' --cases 30 --budget 1";
    sandbox.write("c.sh", "cmp -s $2 $3").write("a.sh", "head -n 1 | tr 6 0");
    sandbox.run(&format!("{call} --solution 'head -n 1'")).exits(0);
    sandbox.run(&format!("{call} --solution 'sh a.sh' --seed 1")).exits(1).prints("  < 6\n  > 0\n");
    let flags = "--interactor 'sh i.sh' --checker 'sh c.sh' --brute 'head -n 1'";
    sandbox.write("6.in", "6").run(&format!("run 'sh a.sh' 6.in {flags}")).exits(1).complains("the checker refuses");
}

#[test]
fn kattis_and_cms_interactors_accept_refuse_and_give_a_part() {
    let kattis =
        "cat $1; read r; case $r in 7) exit 42 ;; 6) echo 0.5 > $3score_multiplier.txt; exit 42 ;; esac; exit 43";
    let cms = "exec 3< $1 4> $2; cat >&4; read r <&3; case $r in 7) echo 1 ;; 6) echo 0.5 ;; *) echo 0 ;; esac";
    for (protocol, interactor) in [("kattis", kattis), ("cms", cms)] {
        let flags = format!("--protocol {protocol}");
        assert_eq!(talk(interactor, "head -n 1", &flags).exits(0).err, "");
        talk(interactor, "read n; echo 6", &flags).exits(1).prints("it earns 50% of the points");
        talk(interactor, "read n; echo 5; read n; exit 1", &flags).exits(1).prints("WA wrong answer");
        talk(interactor, "exit 1", &flags).exits(1).prints("RE runtime error");
        talk(interactor, "true", &flags).exits(1).prints("WA wrong answer");
    }
}

#[test]
fn python_and_java_talk_too() {
    needs!("python3", "javac");
    let sandbox = Sandbox::new();
    sandbox
        .write("i.py", "import sys\nn = open(sys.argv[1]).read().strip()\nprint(n, flush=True)\nsys.exit(input() != n)")
        .write("a.py", "n = input()\nif n != '6': print(n)")
        .write("A.java", "class A { public static void main(String[] a) { System.out.println(new java.util.Scanner(System.in).next()); } }");
    let call = "stress --input 'N: 1..9' --interactor i.py --seed 1 --cases";
    sandbox.run(&format!("{call} 5 --solution A.java")).exits(0);
    sandbox
        .run(&format!("{call} 99 --solution a.py"))
        .exits(1)
        .prints("ended before the dialogue did")
        .prints("input\n  6\n");
}

#[test]
fn a_solution_may_talk_by_fifos_in_either_order_that_its_manager_has() {
    let sandbox = Sandbox::new();
    let settings = "input = 'N: 1..9'\ninteractor = 'sh m.sh'\nprotocol = 'cms'\nfifos = true";
    sandbox.write("p/problem.toml", format!("version = 1\n{settings}"));
    for fifos in ["exec 3< $1 4> $2", "exec 3< $2 4> $1"] {
        sandbox
            .write("p/m.sh", format!("{fifos}; read n; echo $n >&4; read r <&3; [ \"$r\" = $n ] && echo 1 || echo 0"));
        sandbox.write("a.sh", format!("{fifos}; head -n 1 <&3 | tr 6 0 >&4"));
        sandbox.run("stress p --solution 'sh a.sh' --seed 1 --budget 1").exits(1).prints("  < 6\n  > 0\n");
    }
}
