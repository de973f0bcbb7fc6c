//! The report reaches the user, and tells the truth.

use crate::sandbox::*;

const WRONG: &str = "stress --input 'N: 1..9' --brute cat --solution 'echo 0' --budget 1";

#[test]
fn a_corpus_that_cannot_be_written_costs_no_report() {
    let sandbox = Sandbox::new();
    let ran = sandbox.write("corpus", "a file").run(&format!("{WRONG} --report r.html"));
    ran.exits(2).prints("input\n  1\n").prints("+   1 │ 0").prints("minimized").complains("cannot write corpus/");
    assert_eq!(sandbox.read(ran.err.split(['(', ')']).nth(1).unwrap().rsplit(' ').next().unwrap()), "1\n");
    assert!(sandbox.read("r.html").contains("WA") && !ran.out.contains("saved"));
    assert_eq!(sandbox.run(&format!("{WRONG} --json")).exits(2).json()["verdict"], "WA");
}

#[test]
#[cfg(target_os = "linux")]
fn an_output_that_cannot_be_written_costs_no_case() {
    let sandbox = Sandbox::new();
    sandbox.shell(&format!("harness {WRONG} > /dev/full")).exits(2).complains("cannot write the output");
    sandbox.shell("cat corpus/*/*.in").prints("1\n");
}

#[test]
fn a_page_is_written_through_links_and_pipes() {
    let sandbox = Sandbox::new();
    sandbox.write("real.html", "old").shell("ln -s real.html link; ln -s new.html dangling; mkfifo pipe").exits(0);
    for path in ["link", "dangling", "/dev/null"] {
        sandbox.run(&format!("{WRONG} --report {path}")).exits(1);
    }
    sandbox
        .shell(&format!(
            "cat pipe > piped.html & harness {WRONG} --report pipe; wait; test -p pipe -a -L link -a -c /dev/null"
        ))
        .exits(0);
    assert!(["real.html", "new.html", "piped.html"].iter().all(|page| sandbox.read(page).starts_with("<!DOCTYPE")));
}

#[test]
fn a_page_replaces_no_file_but_a_page() {
    let sandbox = Sandbox::new();
    sandbox
        .write("a.sh", "echo 0")
        .write("tests/1.in", "1")
        .write("tests/1.out", "1")
        .shell("ln -s a.sh a.html")
        .exits(0);
    let problem = "--input 'N: 1..9' --brute cat --solution 'echo 0'";
    let calls = ["stress", "replay", "bisect --test tests/1.in", "test --tests tests", "harden --out more"];
    for (call, page) in calls.into_iter().flat_map(|call| [(call, "a.sh"), (call, "a.html")]) {
        sandbox.run(&format!("{call} {problem} --report {page}")).exits(2).complains("which is no page");
        assert_eq!(sandbox.read("a.sh"), "echo 0");
    }
    for _ in 0..2 {
        sandbox.run(&format!("{WRONG} --report page")).exits(1);
    }
}

#[test]
fn a_failure_that_is_interrupted_while_it_is_confirmed_is_saved_and_shown() {
    let sandbox = Sandbox::new();
    sandbox.write(
        "a.sh",
        format!("cd {}; mkdir once || {{ mkdir again; sleep 1000; }}; echo 0", sandbox.path("").display()),
    );
    let child = sandbox
        .command("stress --input 'N: 1..1' --brute cat --solution 'sh a.sh' --jobs 1 --time-limit 500")
        .spawn()
        .unwrap();
    eventually("it runs again", || sandbox.path("again").exists());
    signal(&child, rustix::process::Signal::INT);
    Ran::from(child.wait_with_output().unwrap()).exits(130).prints("WA wrong answer").prints("unconfirmed");
    sandbox.shell("cat corpus/*/*.in").prints("1\n");
}

#[test]
fn the_repeat_line_runs_and_hides_nothing_whatever_the_names() {
    needs!("python3", "bash");
    for name in ["-d.py", "a\u{202e}b.py"] {
        let sandbox = Sandbox::new();
        let ran = sandbox
            .write(name, "print(0)")
            .run(&format!("stress --input 'N: 1..9' --brute cat --solution={name} --budget 1"));
        assert!(!ran.exits(1).out.contains('\u{202e}'));
        let repeat = ran.out.lines().find_map(|line| line.strip_prefix("repeat")).unwrap();
        sandbox.write("again.sh", repeat).shell("bash again.sh").exits(1).prints("expected 1, got 0");
    }
}

#[test]
fn the_validators_count_is_true_with_any_number_of_jobs() {
    let ran = Sandbox::new().run(&format!("{WRONG} --validator true --jobs 4"));
    let line = ran.err.lines().find_map(|line| line.strip_prefix("the validator `true` accepted ")).unwrap();
    assert_eq!(line.split(' ').next(), line.split(' ').nth(2), "{line}");
}

#[test]
fn a_pass_says_what_it_rests_on() {
    let sandbox = Sandbox::new();
    let stress =
        "stress --input 'N: 1..50; A[N]: 1..9' --solution cat --brute 'cat -' --cases 200 --time-limit 3 --seed 1";
    let ran = sandbox.run(&format!("{stress} -v"));
    ran.exits(0)
        .prints("AC 200 cases compared, up to N = 50; slowest 0.")
        .prints(" s of 3, peak memory ")
        .prints("N = 50 of 50");
    assert!(!ran.out.contains("shows little"), "{}", ran.out);
    let result = sandbox.run(&format!("{stress} --json")).json();
    assert_eq!((&result["compared"], &result["doubts"]), (&200.into(), &serde_json::json!([])));
    assert!(result["slowest"]["input"].is_null() && result["slowest"]["memory_mib"].as_f64() > Some(0.0));
}

#[test]
fn a_pass_that_shows_little_says_so_and_what_to_change() {
    let rows = [
        ("'N: 1..9' --brute 'cat -' --solution cat --cases 8", "only 8 cases compared; raise --cases"),
        ("'N: 1..9' --brute 'echo NO' --solution 'printf NO' --size tiny --cases 200", "every answer was `NO`"),
        (
            "'N: 1..9999; require N*N < 150; A[N]: 1..9' --brute 'cat -' --solution cat --size max --cases 9",
            "N reached only",
        ),
    ];
    for (flags, words) in rows {
        Sandbox::new().run(&format!("stress --input {flags}")).exits(0).prints(&format!("this shows little: {words}"));
    }
}

#[test]
fn every_failure_shows_the_end_of_standard_error() {
    for (ending, verdict) in [("echo 0", "WA"), ("while :; do :; done", "TLE"), ("yes", "OLE")] {
        let sandbox = Sandbox::new();
        sandbox.write("a.sh", format!("echo last words >&2; {ending}"));
        let ran = sandbox.run(
            "stress --input 'N: 1..1' --brute cat --solution 'sh a.sh' --time-limit 0.5 --output-limit 1 --budget 0",
        );
        ran.exits(1).prints(verdict).prints("standard error ends with\n  last words\n");
    }
}

#[test]
fn a_pass_names_the_values_that_the_brute_held_back() {
    let sandbox = Sandbox::new();
    sandbox.write("brute.sh", "read n w; while [ $n -gt 999 ]; do :; done; echo $n $w");
    let ran = sandbox.run("stress --input 'N: 1..10^6, W: -99..9' --brute 'sh brute.sh' --brute-time-limit 0.05 --solution cat --cases 200 --seed 1");
    ran.exits(0).prints("compared only up to N = ").prints(" of 1 000 000; the brute affords no more");
}

#[test]
fn an_output_that_may_be_another_right_answer_gets_a_word_of_a_checker() {
    let sandbox = Sandbox::new();
    sandbox.write("a.sh", "read n; echo 1 $((n - 1))").write("brute.sh", "read n; echo $((n - 1)) 1");
    sandbox
        .run("stress 'sh a.sh' 'sh brute.sh' --input 'N: 2..99'")
        .exits(1)
        .prints("several answers are right, the problem needs a --checker");
    assert!(!sandbox.run(WRONG).exits(1).out.contains("checker"));
}

#[test]
fn a_failure_is_told_before_it_is_minimized() {
    let sandbox = Sandbox::new();
    let short = sandbox.run("stress 'echo 0' 'head -n 1' --input 'N: 5..9' --seed 1 --cases 9");
    short.exits(1).complains("a failure is found: ").complains("\ninput\n  5\n");
    let long =
        sandbox.run("stress 'echo 0' 'head -n 1' --input 'N: 1..5000; A[N]: 1..9' --size max --seed 1 --cases 9");
    long.exits(1).complains("a failure is found on 5001 tokens").prints("\ninput\n  1\n  1\n");
    let saved = long.err.lines().find_map(|line| line.strip_prefix("as found")).unwrap().trim();
    assert!(sandbox.read(saved).starts_with("5000\n"));
    let unminimized = sandbox.run("stress 'echo 0' 'head -n 1' --input 'N: 1..4' --seed 1 --cases 9 --budget 0");
    assert_eq!(unminimized.exits(1).err, "");
    let for_a_script = sandbox.run("stress 'echo 0' 'head -n 1' --input 'N: 1..3' --seed 1 --cases 9 --json");
    assert_eq!(for_a_script.exits(1).err, "");
}

#[test]
fn a_pass_is_three_lines_unless_more_is_asked_for() {
    let sandbox = Sandbox::new();
    let call = "stress 'cat -' 'head -n 1' --input 'N: 1..10^9' --cases 150 --seed 1";
    assert_eq!(sandbox.run(&format!("{call} --report page.html")).exits(0).out.lines().count(), 3);
    assert!(sandbox.read("page.html").contains("the largest that it ran on"));
    sandbox.run("stress -v").exits(0).prints("  tiny ").prints("the largest that it ran on");
    assert_eq!(sandbox.run("stress").out.lines().count(), 3);
}

#[test]
fn the_end_of_a_long_line_of_input_is_shown() {
    let sandbox = Sandbox::new();
    for zeros in [63, 999] {
        sandbox.write("p/1.in", "0 ".repeat(zeros) + "7").write("p/1.out", "1");
        let ran = sandbox.run("bisect 'echo 2' 'echo 1' --test p/1.in --budget 0");
        ran.exits(1).prints("0 0 7\n");
        assert_eq!(ran.out.contains('…'), zeros == 999, "{}", ran.out);
    }
}

#[test]
fn an_input_that_cannot_be_smaller_is_not_said_to_be_minimized_in_no_runs() {
    let ran = Sandbox::new().run("stress 'echo 0' 'head -n 1' --input 'N: 4..4' --seed 1 --cases 9");
    ran.exits(1).prints("there was no smaller valid input to try");
}
