//! A package that cannot be verified in full does not pass.

use super::*;

#[test]
fn what_was_not_checked_makes_a_package_inconclusive() {
    needs!("python3");
    let rows = [
        ("rm -r input_validators", "no validator was run"),
        ("mv input_validators/v.sh input_validators/v.viva", "v.viva is not run"),
        ("rm data/secret/b/2.in", "add data/secret/b/2.in"),
        ("rm data/secret/b/2.ans", "add data/secret/b/2.ans"),
        ("cp -r data/secret/a data/secrets", "move data/secrets/1.in"),
        ("cp data/secret/a/1.in data/secret/a/2.IN", "move data/secret/a/2.IN"),
        ("cp -r submissions/accepted submissions/wrong-answer", "name it `wrong_answer`"),
        ("rm -r data/secret", "no tests in data/secret"),
        ("echo 'main = interact id' > submissions/accepted/right.hs", "right.hs is not judged"),
        ("mv submissions/accepted submissions/other", "no solution that is declared right"),
        ("mkdir output_validator; echo 'exit 42' > output_validator/v.sh", "accepts a junk output"),
    ];
    for (change, words) in rows {
        let json = kattis(LATER).shell(&format!("(cd p; {change}); harness judge p --json")).exits(3).json();
        assert!(json["inconclusive"] == true && json["doubts"].to_string().contains(words), "{change}: {json}");
    }
}

#[test]
fn the_report_ends_with_what_was_not_checked_and_a_failure_still_counts() {
    needs!("python3");
    let sandbox = kattis(LATER);
    assert_eq!(sandbox.run("judge p --json").exits(0).json()["doubts"], serde_json::json!([]));
    let ran = sandbox.shell("rm p/data/secret/a/1.in && harness judge p");
    ran.exits(3).prints("INCONCLUSIVE").prints("gets what it declares, as far as it was checked");
    assert!(ran.out.ends_with("add data/secret/a/1.in\n"), "{}", ran.out);
    sandbox.run("judge p --solution cat").exits(3);
    let ran = sandbox.write("p/submissions/accepted/capped.py", CAPPED).run("judge p");
    assert!(!ran.exits(1).prints("not all was checked").out.contains("INCONCLUSIVE"));
}

#[test]
fn a_validator_gets_an_input_as_the_package_has_it() {
    let sandbox = kattis(LATER);
    sandbox.write(
        "p/input_validators/v.sh",
        "cat > in; [ $(wc -l < in) = 1 ] && grep -qx '[0-9]*' in && exit 42; exit 43",
    );
    sandbox.run("judge p --solution cat").exits(0);
    for input in ["7\r\n", "7", "\u{feff}7\n"] {
        let ran = sandbox.write("p/data/secret/a/1.in", input).run("judge p --solution cat");
        ran.exits(2).complains("secret/a/1").complains("it would pass with LF");
    }
}

#[test]
fn a_kattis_packages_validators_are_held_to_its_examples() {
    needs!("python3");
    let rows = [
        ("invalid_input", "5", "no validator refuses it"),
        ("invalid_output", "5", "must be refused"),
        ("valid_output", "6", "must be accepted"),
    ];
    for (folder, output, words) in rows {
        let sandbox = kattis(LATER);
        for (ending, text) in [("in", "5"), ("ans", "5"), ("out", output)] {
            sandbox.write(&format!("p/data/{folder}/x.{ending}"), text);
        }
        sandbox.run("judge p").exits(2).complains(&format!("data/{folder}/x")).complains(words);
    }
}

#[test]
fn a_polygon_packages_validator_and_checker_are_held_to_their_tests() {
    needs!("python3");
    let sandbox = polygon();
    let patterns = |folder: &str| {
        let pattern = |(kind, ending)| format!("<{kind}-path-pattern>{folder}/%d{ending}</{kind}-path-pattern>");
        [("input", ""), ("output", ".o"), ("answer", ".a")].map(pattern).concat()
    };
    let of_validator = r#"<tests><test verdict="valid"/><test verdict="invalid" group="small"/></tests>"#;
    let of_checker = r#"<tests><test verdict="wrong-answer"/></tests>"#;
    edit(
        &sandbox,
        "p/problem.xml",
        "</validator>",
        &format!("<testset>{}{of_validator}</testset></validator>", patterns("v")),
    );
    edit(
        &sandbox,
        "p/problem.xml",
        "</checker>",
        &format!("<testset>{}{of_checker}</testset></checker>", patterns("c")),
    );
    sandbox.write("p/v/1", "50\r\n").write("p/v/2", "50\r\n");
    sandbox.run("judge p").exits(3).prints("1 of the checker's own tests lack a file");
    sandbox.write("p/c/1", "5\n").write("p/c/1.a", "5\n").write("p/c/1.o", "5\n");
    sandbox.run("judge p").exits(2).complains("the example c/1: its output must be refused");
    sandbox.write("p/c/1.o", "6\n").write("p/v/2", "5\n").run("judge p").exits(2).complains("v/2: it must be invalid");
}

#[test]
fn answers_are_held_to_the_answer_validators() {
    needs!("python3");
    let sandbox = kattis(LATER);
    sandbox.write("p/answer_validators/a.sh", "cmp -s - $1 && exit 42; exit 43").run("judge p").exits(0);
    sandbox
        .write("p/data/secret/a/1.ans", "7 \n")
        .run("judge p")
        .exits(2)
        .complains("the answer of secret/a/1 is not valid");
}

#[test]
fn a_missing_answer_is_not_made_by_one_of_two_right_solutions_that_differ() {
    needs!("python3");
    let sandbox = kattis(LATER);
    sandbox.write("p/submissions/accepted/capped.py", CAPPED).shell("rm p/data/secret/b/2.ans").exits(0);
    for call in ["judge p", "judge p --solution cat", "testset p --out set"] {
        sandbox.run(call).exits(2).complains("disagrees").complains("capped.py").complains("right.py");
    }
    assert!(sandbox.list("set").is_empty());
}

#[test]
fn a_checktestdata_validator_runs_where_its_converter_is_installed() {
    needs!("python3", "pyctd");
    let sandbox = kattis(LATER);
    sandbox
        .write("p/input_validators/v.ctd", "INT(0, 77) NEWLINE\n")
        .write("p/data/secret/test_group.yaml", "input_validator_args: ['99']");
    sandbox.run("judge p").exits(0);
    let ran = sandbox.write("p/data/secret/a/1.in", "78\n").run("judge p");
    ran.exits(2).complains("secret/a/1").complains("`input_validators/v.ctd` refuses it");
    sandbox.write("p/input_validators/v.ctd", "INT(0,").run("judge p").exits(2).complains("does not compile");
    sandbox.shell(&format!("PATH= {BINARY} list p")).prints("pip install checktestdata");
}
