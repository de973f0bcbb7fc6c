//! Verdicts and points, as each package's own judge gives them.

use super::*;

/// The verdict and the score of a solution that is `cat` with an edit.
fn result(sandbox: &Sandbox, edit: &str) -> String {
    let json = sandbox.run(&format!("judge p --solution 'sed {edit}' --time-limit 2 --json")).json();
    format!("{} {}", json["solutions"][0]["verdict"].as_str().unwrap(), json["solutions"][0]["score"].as_f64().unwrap())
}

#[test]
fn full_marks_are_accepted_though_the_answer_gets_a_plain_ok() {
    let sandbox = Sandbox::new();
    sandbox.write("t/1.in", "1").write("t/1.out", "5").write("t/2.in", "1").write("t/2.out", "5");
    let rows = [
        ("t/1.in", "points 100", 0, "100 / 100"),
        ("t/1.in", "partially correct (100) so", 0, "100 / 100"),
        ("t/1.in", "points 99", 1, " 99 / 100"),
        ("t", "points 100", 0, "100 / 100"),
        ("t", "points 80", 1, " 80 / 100"),
    ];
    for (tests, words, exit, score) in rows {
        sandbox.write("c.sh", format!("cmp -s $2 $3 && exit; grep -qx 05 $2 || exit 1; echo '{words}' >&2; exit 7"));
        sandbox
            .run(&format!("judge --tests {tests} --checker 'sh c.sh' --solution 'echo 05'"))
            .exits(exit)
            .prints(score);
    }
}

/// It gives the answer 50 points, and an output such as `7 25` the second number.
const SCORING_VALIDATOR: &str =
    "read n points; [ \"$n\" = $(cat $2) ] || exit 43; echo ${points:-50} > $3score.txt; exit 42";

#[test]
fn an_output_that_kattis_accepts_with_a_score_is_accepted() {
    let sandbox = kattis("type: scoring\nvalidation: custom score");
    sandbox.write("p/output_validators/v.sh", SCORING_VALIDATOR);
    sandbox.write("p/data/secret/testdata.yaml", "range: 0 100");
    sandbox.write("p/data/secret/a/testdata.yaml", "grader_flags: min\nrange: 0 50");
    for (mode, edit, expected) in [
        ("min", "s/^7$/7\\ 25/", "AC 75"),
        ("min", "s/^77$/77\\ 0/", "AC 50"),
        ("avg", "s/^77$/77\\ 10/", "AC 80"),
        ("sum", "s/^77$/77\\ 10/;s/^20$/20\\ 35/", "AC 95"),
        ("avg", "s/^77$/0/", "WA 0"),
    ] {
        sandbox.write("p/data/secret/b/testdata.yaml", format!("grader_flags: {mode}\nrange: 0 50"));
        assert_eq!(result(&sandbox, edit), expected, "{mode}");
    }
    sandbox.write("p/submissions/partially_accepted/half.py", "print(input(), 25)");
    let ran = sandbox.run("judge p --time-limit 2");
    ran.exits(0).prints("half.py gets what it declares").prints("does not earn every point");
}

#[test]
fn a_stated_score_is_not_held_against_the_answers() {
    let sandbox = kattis("problem_format_version: 2025-09\ntype: scoring");
    sandbox.write("p/output_validator/v.sh", SCORING_VALIDATOR);
    sandbox.write("p/data/secret/test_group.yaml", "score_aggregation: min");
    assert_eq!(result(&sandbox, "s/x//"), "AC 50");
    sandbox.run("judge p --solution 'sed s/$/\\ 101/' --time-limit 2").complains("more points than the package says");
}

#[test]
fn secret_may_take_the_least_of_its_groups() {
    let later = kattis("problem_format_version: 2025-09\ntype: scoring");
    later
        .write("p/data/secret/test_group.yaml", "score_aggregation: min")
        .write("p/data/secret/a/test_group.yaml", "max_score: 80")
        .write("p/data/secret/b/test_group.yaml", "max_score: 100\nscore_aggregation: sum");
    let legacy = kattis("type: scoring");
    legacy
        .write("p/data/secret/testdata.yaml", "grader_flags: min")
        .write("p/data/secret/a/testdata.yaml", "accept_score: 80")
        .write("p/data/secret/b/testdata.yaml", "accept_score: 50\ngrader_flags: always_accept\non_reject: continue");
    for sandbox in [later, legacy] {
        assert_eq!(["s/x//", "s/20/0/", "s/^7$/0/"].map(|edit| result(&sandbox, edit)), ["AC 80", "WA 50", "WA 0"]);
    }
}

#[test]
fn the_old_grading_keys_hold_for_every_group() {
    let sandbox = kattis("type: scoring\ngrading: {accept_score: 10, reject_score: 1, on_reject: grade}");
    sandbox.write("p/data/testdata.yaml", "grader_flags: ignore_sample");
    sandbox.write("p/data/secret/testdata.yaml", "grader_flags: always_accept\naccept_score: 3");
    assert_eq!(["s/x//", "s/20/0/"].map(|edit| result(&sandbox, edit)), ["AC 30", "WA 21"]);
}

#[test]
fn a_failed_sample_costs_everything_or_nothing() {
    assert_eq!(result(&kattis(""), "s/^3$/0/"), "WA 0");
    assert_eq!(result(&kattis("problem_format_version: 2025-09\ntype: scoring"), "s/^3$/0/"), "AC 100");
}

#[test]
fn a_polygon_checkers_points_may_be_percent() {
    needs!("python3");
    let sandbox = polygon();
    edit(&sandbox, "p/problem.xml", "<judging ", "<judging treat-points-from-checker-as-percent=\"true\" ");
    edit(&sandbox, "p/problem.xml", "files/check.py", "files/check.sh");
    sandbox.write("p/files/check.sh", "cmp -s $2 $3 && exit; grep -qx 0 $2 || exit 1; echo points 30 >&2; exit 7");
    assert_eq!(result(&sandbox, "s/^20$/0/"), "WA 79");
}

#[test]
fn a_failed_sample_still_costs_everything_after_a_conversion() {
    needs_linux!();
    needs!("python3", "g++");
    let sandbox = kattis("limits: {time_limit: 2}");
    sandbox.write("a.sh", "sed s/3/4/").shell("rm -r p/input_validators p/data/invalid_input").exits(0);
    sandbox.write("p/input_validators/v.py", "exit(42)");
    for format in ["kattis", "cms"] {
        sandbox.run(&format!("testset p --format {format} --out {format}")).exits(0);
        assert_eq!(scores(sandbox.run(&format!("judge {format} --solution 'sh a.sh' --json")).exits(1)), [0.0]);
    }
    sandbox.run("testset p --format dmoj --out dmoj").exits(0);
    let settings = sandbox.read("dmoj/init.yml");
    assert_eq!(settings.matches("0-01").count(), 4, "the sample is in the batch, and alone:\n{settings}");
}
