//! What a package demands of its solutions, and how it builds and runs them.

use super::*;

const LATER: &str = "problem_format_version: 2025-09\nlimits: {time_limit: 2}";

#[test]
fn expected_results_are_the_permitted_verdicts_outside_the_usual_folders() {
    needs!("python3");
    let (wrong, crashes_too) = ("sed s/77/0/", "sed s/20/0/ | grep -v 77");
    let rows = [
        ("accepted/a.sh", "@EXPECTED_RESULTS@: WRONG-ANSWER", wrong, 1),
        ("mixed/a.sh", "@expected_results@: correct, wrong-answer", wrong, 0),
        ("mixed/a.sh", "@expected_results@: correct, timelimit", wrong, 1),
        ("mixed/a.sh", "@EXPECTED_RESULTS@: WRONG-ANSWER", crashes_too, 1),
        ("mixed/a.sh", "@EXPECTED_RESULTS@: WRONG-ANSWER", "cat", 1),
        ("mixed/a.py", "@EXPECTED_RESULTS@: COMPILER-ERROR", "(", 0),
        ("mixed/a.py", "@EXPECTED_RESULTS@: COMPILER-ERROR", ECHO, 1),
    ];
    for (name, tag, code, exit) in rows {
        let ran = kattis(LATER).write(&format!("p/submissions/{name}"), format!("# {tag}\n{code}")).run("judge p");
        assert_eq!(ran.code, exit, "{name}, {tag}, {code}:\n{}{}", ran.out, ran.err);
    }
}

#[test]
fn every_solution_that_may_not_be_too_slow_sets_the_time_limit() {
    let sandbox = kattis("problem_format_version: 2025-09\nlimits: {time_resolution: 5}");
    sandbox.write("p/submissions/wrong_answer/a.sh", "echo 0").write("p/submissions/rejected/b.sh", "echo 0");
    let unused = "accepted: {use_for_time_limit: false}\n";
    let rows = [
        ("", "wrong_answer/a.sh takes"),
        ("wrong_answer: {use_for_time_limit: false}", "give --time-limit"),
        (
            "wrong_answer: {use_for_time_limit: false}\nrejected/b.sh: {sample: {use_for_time_limit: lower}}",
            "b.sh takes",
        ),
    ];
    for (rules, words) in rows {
        sandbox.write("p/submissions/submissions.yaml", format!("{unused}{rules}"));
        sandbox.run("judge p --solution cat").complains(words);
    }
}
