//! Users' checkers, and what is made of their word.

use crate::sandbox::*;

fn judged(checker: &str, code: &str, solution: &str) -> Ran {
    let sandbox = Sandbox::new();
    sandbox.write("t/1.in", "1").write("t/1.out", "5").write(checker.rsplit(' ').next().unwrap(), code);
    sandbox.run(&format!("judge --tests t --checker '{checker}' --solution '{solution}'"))
}

#[test]
fn a_checker_gets_testlibs_arguments_and_exit_codes() {
    let sandbox = Sandbox::new();
    sandbox
        .write("c.sh", "[ $(cat $1)$(cat $3) = ia ] || exit 3; cmp -s $2 $3 && exit; echo remark >&2; exit $(cat $2)");
    sandbox.write("t/1.in", "i").write("t/1.out", "a");
    for (code, exit) in [(0, 0), (1, 1), (2, 1), (7, 1), (3, 2)] {
        let ran = sandbox.run(&format!("judge --tests t --checker 'sh c.sh' --solution 'echo {code}'"));
        assert_eq!(ran.exits(exit).out.contains("the checker says: remark"), exit == 1);
    }
}

#[test]
fn a_checker_of_another_protocol_is_pointed_to_it() {
    let rows = [
        ("echo 0.0", "cms"),
        ("cmp -s $2 $3 && echo 1.0 || echo 0.0", "cms"),
        ("grep -q junk $2 && exit 9; echo 0.5", "cms"),
        ("exit 43", "kattis"),
    ];
    for (code, protocol) in rows {
        judged("sh c.sh", code, "echo 999").exits(2).complains(&format!("--protocol {protocol}"));
    }
    judged("sh c.sh", "echo 0; cmp -s $2 $3", "echo 5").exits(0);
}

#[test]
fn a_checker_that_accepts_junk_gets_a_warning() {
    judged("sh c.sh", "cmp -s $2 $3 || echo WA", "echo 999").exits(3).complains("accepts a junk output");
    assert_eq!(judged("sh c.sh", "cmp -s $2 $3", "echo 5").exits(0).err, "");
    let stress = "stress --input 'N: 1..9' --brute cat --solution 'echo 0' --checker 'sh c.sh' --cases 9";
    Sandbox::new()
        .write("c.sh", "[ $(wc -w < $2) = 1 ]")
        .run(stress)
        .exits(3)
        .prints("INCONCLUSIVE: the checker `sh c.sh` accepts");
}

#[test]
fn partial_credit_is_no_pass_whatever_the_exit_code() {
    for points in [0, 3, 50] {
        let code = format!("cmp -s $2 $3 && exit; echo 'partially correct ({points}) half' >&2; exit {points}");
        judged("sh c.sh", &code, "echo 999").exits(1).prints(&format!(" {points} / 100")).prints("partially correct");
    }
}

#[test]
fn a_failed_assertion_is_a_refusal_and_any_other_exception_the_checkers_fault() {
    needs!("python3");
    let start = "import sys\nis_right = open(sys.argv[2]).read() == open(sys.argv[3]).read()\n";
    let ruled = |code: &str| judged("c.py", &format!("{start}{code}"), "echo 999");
    ruled("assert is_right, 'too large'").exits(1).prints("AssertionError: too large");
    ruled("assert False").exits(2).complains("the checker `c.py` exited with code 1");
    let deep = "def f(n): return g(n - 1) if n else 1 / is_right\ndef g(n): return f(n)\nf(200)";
    ruled(deep).exits(2).complains("ZeroDivisionError");
    ruled("if not is_right: raise ValueError('x' * 9000)").exits(2).complains("the checker");
}

#[test]
fn with_no_brute_a_fault_in_the_answer_is_the_solutions() {
    let sandbox = Sandbox::new();
    sandbox.write("c.sh", "cmp -s $1 $3 || { echo \"FAIL not the input ($3)\" >&2; exit 3; }");
    let stress = "stress --input 'N: 1..9' --checker 'sh c.sh' --cases 9 --budget 1 --solution";
    sandbox.run(&format!("{stress} cat")).exits(3).prints("reads the right answer");
    sandbox.run(&format!("{stress} 'echo 0'")).exits(1).prints("WA wrong answer: the checker says: FAIL not the input");
}

#[test]
fn a_checker_still_sees_what_the_brute_cannot_afford() {
    let sandbox = Sandbox::new();
    sandbox
        .write("brute.sh", "read n; while [ $n -gt 99 ]; do :; done; echo $n")
        .write("c.sh", "[ $(cat $2) = $(head -n 1 $1) ] || exit 1");
    sandbox.write("a.sh", "read n; echo $((n % $1))");
    let stress = "stress -v --input 'N: 1..9999; A[N]: 1..9' --brute 'sh brute.sh' --checker 'sh c.sh' --brute-time-limit 0.05 --cases 100 --budget 0";
    sandbox.run(&format!("{stress} --solution 'sh a.sh 10000'")).exits(0).prints("checked by the checker alone");
    sandbox.run(&format!("{stress} --solution 'sh a.sh 9999'")).exits(1).prints("passed as the answer too");
}

#[test]
fn a_refusals_diff_passes_over_what_checkers_usually_forgive() {
    let sandbox = Sandbox::new();
    sandbox
        .write("t/1.in", "1.000\n".repeat(50) + "3.0")
        .write("t/1.out", "1.0\n".repeat(50) + "2.0")
        .write("c.sh", "cmp -s $2 $3");
    sandbox
        .run("judge --tests t --checker 'sh c.sh' --solution cat")
        .exits(1)
        .prints("+  51 │ 3.0")
        .prints("may allow");
}

/// The answer is 5, and the test is worth 100.
fn score_of(protocol: &str, code: &str, output: u32) -> (i32, serde_json::Value) {
    let sandbox = Sandbox::new();
    sandbox.write("t/1.in", "1").write("t/1.out", "5").write("c.sh", code);
    let ran = sandbox
        .run(&format!("judge --tests t --checker 'sh c.sh' --protocol {protocol} --solution 'echo {output}' --json"));
    (ran.code, if ran.code == 2 { ran.err.into() } else { ran.json()["solutions"][0]["score"].clone() })
}

#[test]
fn each_protocol_accepts_refuses_and_gives_a_part() {
    let rows = [
        ("testlib", "case $(cat $2) in 5) exit ;; 4) echo points 25 >&2; exit 7 ;; esac; exit 1"),
        ("testlib", "case $(cat $2) in 5) echo points 1 ;; 4) echo points 0.25 so so ;; esac >&2; exit 7"),
        (
            "kattis",
            "[ $(cat $2) = 5 ] && case $(cat) in 5) exit 42 ;; 4) echo 25 > $3score.txt; exit 42 ;; esac; exit 43",
        ),
        ("kattis", "case $(cat) in 5) exit 42 ;; 4) echo 0.25 > $3score_multiplier.txt; exit 42 ;; esac; exit 43"),
        ("cms", "[ $(cat $2) = 5 ] && case $(cat $3) in 5) echo 1.0 ;; 4) echo 0.25 ;; *) echo 0 ;; esac"),
    ];
    for (protocol, code) in rows {
        let expected = [(0, 100.0.into()), (1, 25.0.into()), (1, 0.0.into())];
        assert_eq!([5, 4, 3].map(|output| score_of(protocol, code, output)), expected, "{code}");
    }
}

#[test]
fn an_ending_that_the_protocol_lacks_is_no_pass() {
    let rows = [
        ("kattis", "exit 0", "42 and 43"),
        ("kattis", "echo many > $3score.txt; exit 42", "not one number"),
        ("kattis", "echo 1 > $3nextpass.in; exit 42", "more passes than the problem has"),
        ("cms", "echo fine", "no score"),
        ("cms", "echo 2", "no score"),
        ("cms", "echo 1; exit 1", "exited with code 1"),
    ];
    for (protocol, code, words) in rows {
        let (exit, said) = score_of(protocol, code, 5);
        assert!(exit == 2 && said.as_str().unwrap().contains(words), "{code}: {said}");
    }
}

#[test]
fn a_kattis_checkers_message_is_shown_and_is_gone_by_the_next_run() {
    let sandbox = Sandbox::new();
    sandbox.write("c.sh", "n=$(cat); echo saw $n >> $3judgemessage.txt; [ \"$n\" = $(cat $2) ] && exit 42; exit 43");
    let call = "stress --input 'N: 1..9' --brute cat --checker 'sh c.sh' --protocol kattis --seed 1 --budget 2";
    sandbox
        .run(&format!("{call} --solution 'tr 7 0'"))
        .exits(1)
        .prints("the checker says: saw 0\n")
        .prints("--protocol kattis");
}

#[test]
fn a_validator_is_called_in_the_protocols_way() {
    let sandbox = Sandbox::new();
    sandbox.write("1.in", "7").write("v.sh", "[ $(cat $1) = 7 ] && [ $2 = 1 ]");
    for (protocol, validator, exit) in
        [("kattis", "true", 1), ("kattis", "sh -c \"exit 42\"", 0), ("cms", "sh v.sh", 0)]
    {
        sandbox.run(&format!("validate --protocol {protocol} --validator '{validator}' 1.in")).exits(exit);
    }
}

#[test]
fn more_points_than_the_answer_gets_are_loud() {
    judged("sh c.sh", "echo points $(tr -cd 5-6 < $2 | head -c 1) >&2; exit 7", "echo 6")
        .exits(3)
        .complains("more points than the answer");
}

#[test]
fn a_checker_is_asked_once_about_an_output_that_several_solutions_give() {
    needs!("python3");
    let sandbox = Sandbox::new();
    let checker = format!(
        "import sys\noutput = open(sys.argv[2]).read()\nopen({:?}, 'a').write(output)\nsys.exit(output != '5\\n')",
        sandbox.path("log")
    );
    let listed = ["a", "b", "c"].map(|name| format!("[[solutions]]\nfile = '{name}.py'\n")).concat();
    sandbox
        .write(
            "p/problem.toml",
            format!("version = 1\nchecker = 'check.py'\nsolution = 'c.py'\n[[tests]]\nfile = '1.in'\n{listed}"),
        )
        .write("p/check.py", checker);
    sandbox
        .write("p/1.in", "5")
        .write("p/a.py", "print(7)")
        .write("p/b.py", "print(2 + 5)")
        .write("p/c.py", "print(5)");
    let judged = sandbox.run("judge p --json").exits(1).json();
    assert_eq!([0, 1, 2].map(|place| &judged["solutions"][place]["verdict"]), ["WA", "WA", "AC"]);
    assert_eq!(sandbox.read("log").lines().filter(|line| *line == "7").count(), 1);
}
