//! A run that could not have shown a failure is no pass, and a failure that proves nothing blames nobody.

use crate::sandbox::*;

const LIST: &str = "--input 'N: 1..2000; A[N]: 1..99' --seed 1";

/// `a.sh` and `brute.sh` print the input's last line, each in its own way.
fn with_programs() -> Sandbox {
    let sandbox = Sandbox::new();
    sandbox.write("a.sh", "tail -n 1").write("brute.sh", "sed -n '$p'");
    sandbox
}

#[track_caller]
pub fn assert_inconclusive(ran: &Ran, reason: &str) {
    let first_line = ran.exits(3).out.lines().next().unwrap();
    assert!(first_line.starts_with("INCONCLUSIVE: ") && first_line.contains(reason), "{}", ran.out);
    assert!(!ran.out.contains("AC"), "{}", ran.out);
}

#[test]
fn with_no_brute_no_view_says_accepted_and_git_blames_no_commit() {
    let (sandbox, call) = (with_programs(), format!("stress 'sh a.sh' {LIST} --cases 20"));
    assert_inconclusive(&sandbox.run(&format!("{call} --report page.html")), "no brute");
    assert!(sandbox.read("page.html").contains("<h1>INCONCLUSIVE") && !sandbox.read("page.html").contains("AC"));
    let json = sandbox.run(&format!("{call} --json")).exits(3).json();
    assert!(json["verdict"] == "INCONCLUSIVE" && json["doubts"][0].as_str().unwrap().contains("--brute"), "{json}");
    sandbox.run(&format!("{call} --git-bisect")).exits(125);
    assert_inconclusive(
        &sandbox.write("1.in", "1\n1").run("bisect 'sh a.sh' --input 'N: 1..9; A: 1..9' --test 1.in"),
        "no brute",
    );
}

#[test]
fn the_slowest_input_needs_no_brute_and_claims_nothing_about_answers() {
    let (sandbox, call) = (with_programs(), format!("stress 'sh a.sh' {LIST} --cases 20 --slowest"));
    let ran = sandbox.run(&call);
    assert!(ran.exits(0).out.starts_with("within the limits") && !ran.out.contains("AC"), "{}", ran.out);
    assert_eq!(sandbox.run(&format!("{call} --json")).json()["verdict"], "WITHIN_LIMITS");
}

#[test]
fn a_run_that_is_narrowed_on_purpose_passes() {
    for flags in ["--cases 20", "--size tiny --cases 150", "--family equal --cases 40"] {
        with_programs().run(&format!("stress 'sh a.sh' 'sh brute.sh' {LIST} {flags}")).exits(0).prints("AC ");
    }
}

#[test]
fn one_program_as_both_shows_nothing() {
    let sandbox = with_programs();
    sandbox.write("copy.sh", "tail -n 1\n");
    for brute in ["sh a.sh", "sh ./a.sh", "bash copy.sh"] {
        assert_inconclusive(&sandbox.run(&format!("stress 'sh a.sh' '{brute}' {LIST} --cases 20")), "one program");
    }
    sandbox.run(&format!("stress 'sh a.sh' 'sh a.sh slowly' {LIST} --cases 20")).exits(0);
}

#[test]
fn a_problems_own_solution_is_held_against_its_brute_and_not_against_itself() {
    let sandbox = with_programs();
    let settings = "version = 1\ninput = 'N: 1..9'\nsolution = 'echo 0'\nbrute = 'cat'";
    sandbox.write("p/problem.toml", settings).run("stress p --solution 'echo 0' --budget 0").exits(1);
}

#[test]
fn inputs_or_answers_that_hardly_vary_show_nothing() {
    let sandbox = with_programs();
    sandbox.write("one.sh", "echo 5").write("three.sh", "echo $(($1 % 3))").write("many.sh", "echo $(($1 % 500))");
    let stress =
        |generator| sandbox.run(&format!("stress 'sh a.sh' 'sh brute.sh' 'sh {generator}' --cases 60 --seed 1"));
    assert_inconclusive(&stress("one.sh"), "only 1 distinct input ");
    assert_inconclusive(&stress("three.sh"), "only 3 distinct inputs");
    stress("many.sh").exits(0);
    assert_inconclusive(
        &sandbox.run(&format!("stress 'echo NO' 'printf NO' {LIST} --cases 60")),
        "every answer was `NO`",
    );
}

#[test]
fn a_checker_alone_is_enough_unless_it_reads_the_answer() {
    let sandbox = with_programs();
    sandbox
        .write("itself.sh", "tail -n 1 $1 | cmp -s - $2")
        .write("reads.sh", "test -s $3 && tail -n 1 $1 | cmp -s - $2");
    let stress = |checker| sandbox.run(&format!("stress 'sh a.sh' {LIST} --checker 'sh {checker}' --cases 20"));
    stress("itself.sh").exits(0).prints("AC 20 cases");
    assert_inconclusive(&stress("reads.sh"), "reads the right answer");
}

#[test]
fn a_checker_that_accepts_junk_shows_nothing() {
    let ran = with_programs().run(&format!("stress 'echo 0' 'sh brute.sh' {LIST} --checker true --cases 20"));
    assert_inconclusive(&ran, "accepts a junk output");
}

#[test]
fn a_validator_that_refuses_most_inputs_or_all_large_ones_shows_nothing() {
    let sandbox = with_programs();
    let stress = |rule: &str, flags| {
        sandbox.write("valid.sh", format!("read n; read a rest; {rule} || {{ echo no way; exit 1; }}"));
        sandbox.run(&format!("stress 'sh a.sh' 'sh brute.sh' {LIST} --validator 'sh valid.sh' {flags}"))
    };
    assert_inconclusive(&stress("[ $((($n + $a) % 8)) = 2 ]", "--cases 80"), "drawn inputs were refused");
    assert_inconclusive(
        &stress("[ $n -lt 200 ]", "--cases 200"),
        "every large input was refused (the validator `sh valid.sh` refuses it: no way)",
    );
    stress("[ $n -gt 1 ]", "--cases 40").exits(0);
}

#[test]
fn a_brute_that_fails_a_sample_neither_blames_nor_passes_a_solution() {
    let sandbox = Sandbox::new();
    let settings = "version = 1\ninput = 'N: 1..99'\nbrute = 'sed s/7/8/'\nsamples = ['1.in']";
    sandbox.write("p/problem.toml", settings).write("p/1.in", "7").write("p/1.out", "7");
    for call in ["stress p --seed 1", "replay p", "bisect p --test p/1.in"] {
        let ran = sandbox.run(&format!("{call} --solution cat"));
        assert_inconclusive(ran.prints("WA wrong answer"), "fails the sample");
    }
    assert_inconclusive(&sandbox.run("stress p --solution 'tr 7 8' --size min --cases 9"), "fails the sample");
    sandbox.run("stress p --solution false --budget 0").exits(1);
}

#[test]
fn a_checker_that_takes_anything_only_on_a_trivial_input_is_sound() {
    let sandbox = with_programs();
    sandbox.write("check.sh", "[ $(head -n 1 $1) = 1 ] || cmp -s $2 $3");
    sandbox.run(&format!("stress 'sh a.sh' 'sh brute.sh' {LIST} --checker 'sh check.sh' --cases 20 --jobs 1")).exits(0);
}
