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
fn a_checker_of_another_protocol_is_refused() {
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
    judged("sh c.sh", "cmp -s $2 $3 || echo WA", "echo 999").exits(0).complains("accepts a junk output");
    assert_eq!(judged("sh c.sh", "cmp -s $2 $3", "echo 5").exits(0).err, "");
    let stress = "stress --input 'N: 1..9' --brute cat --solution 'echo 0' --checker 'sh c.sh' --cases 9";
    Sandbox::new()
        .write("c.sh", "[ $(wc -w < $2) = 1 ]")
        .run(stress)
        .exits(0)
        .prints("shows little: the checker `sh c.sh` accepts");
}

#[test]
fn partial_credit_is_no_pass_whatever_the_exit_code() {
    for points in [0, 3, 50] {
        let code = format!("cmp -s $2 $3 && exit; echo 'partially correct ({points}) half' >&2; exit {points}");
        judged("sh c.sh", &code, "echo 999").exits(1).prints("0 / 100").prints("partially correct");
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
    sandbox.run(&format!("{stress} cat")).exits(0);
    sandbox.run(&format!("{stress} 'echo 0'")).exits(1).prints("WA wrong answer: the checker says: FAIL not the input");
}

#[test]
fn a_checker_still_sees_what_the_brute_cannot_afford() {
    let sandbox = Sandbox::new();
    sandbox
        .write("brute.sh", "read n; while [ $n -gt 99 ]; do :; done; echo $n")
        .write("c.sh", "[ $(cat $2) = $(head -n 1 $1) ] || exit 1");
    sandbox.write("a.sh", "read n; echo $((n % $1))");
    let stress = "stress --input 'N: 1..9999; A[N]: 1..9' --brute 'sh brute.sh' --checker 'sh c.sh' --brute-time-limit 0.05 --cases 100 --budget 0";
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
