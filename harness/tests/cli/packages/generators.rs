//! BAPCtools's `generators.yaml`.

use super::*;

fn with_generators(rules: &str) -> Sandbox {
    let sandbox = kattis(LATER);
    sandbox.shell("rm -r p/data p/submissions/accepted/*").exits(0);
    sandbox.write("p/submissions/accepted/right.sh", "cat").write("p/generators/echo.sh", "echo $1");
    sandbox.write("p/generators/generators.yaml", rules);
    sandbox
}

/// Each test's name and verdict, for the accepted solution.
fn results(sandbox: &Sandbox) -> Vec<String> {
    let json = sandbox.run("judge p --json").json();
    let result = |test: &serde_json::Value| format!("{} {}", test["name"], test["verdict"]).replace('"', "");
    json["solutions"][0]["tests"].as_array().unwrap().iter().map(result).collect()
}

#[test]
fn cases_are_numbered_through_the_whole_package() {
    let rules = "data:
  invalid_input: {data: [{big: {in: '100', count: 5}}]}
  valid_output: {include: [big]}
  sample: {data: [{~: {in: '1'}}]}
  secret:
    data:
      - small: {data: [{a: echo.sh 2}, {'': {generate: 'echo.sh {count}', count: 9..=10}}]}
      - large: {data: [{b: {in: '3', count: 1}}]}";
    let names =
        ["sample/01", "secret/1-small/02-a", "secret/1-small/03-09", "secret/1-small/04-10", "secret/2-large/05-b-1"];
    assert_eq!(results(&with_generators(rules)), names.map(|name| format!("{name} AC")));
}

#[test]
fn a_case_has_its_own_solution_answer_settings_and_arguments() {
    let rules = "data:
  secret:
    data:
      copied: {copy: x}
      hash: 'count.sh # . #'
      solved: {in: '4', solution: /generators/zero.sh}
      written: 'both.sh {name}'";
    let sandbox = with_generators(rules);
    sandbox
        .write("p/generators/x.in", "5\n")
        .write("p/generators/x.ans", "5.2\n")
        .write("p/generators/x.yaml", "output_validator_args: [float_tolerance, '0.5']")
        .write("p/generators/count.sh", "[ $# = 3 ] && echo 3")
        .write("p/generators/zero.sh", "echo 0")
        .write("p/generators/both.sh", "echo 6 > $1.in; echo 7 > $1.ans");
    assert_eq!(results(&sandbox), ["secret/copied AC", "secret/hash AC", "secret/solved WA", "secret/written WA"]);
}

#[test]
fn a_generator_that_fails_is_retried_with_the_next_seed() {
    let sandbox = with_generators("retries: 4\ndata: {secret: {data: {a: {generate: 'picky.sh {seed}', count: 3}}}}");
    sandbox.write("p/generators/picky.sh", "[ $(($1 % 4)) = 0 ] && echo $(($1 % 100))");
    sandbox.run("judge p --solution cat").exits(0);
    edit(&sandbox, "p/generators/generators.yaml", "retries: 4", "");
    sandbox.run("judge p").exits(2).complains("with the seed");
}

#[test]
fn the_tests_that_data_lacks_are_generated() {
    let sandbox = with_generators("data: {secret: {data: [{a: echo.sh 1}, {b: echo.sh 2}, {c: {in: '3', ans: '0'}}]}}");
    for name in ["1-a", "07-b"] {
        sandbox.write(&format!("p/data/secret/{name}.in"), "9\n").write(&format!("p/data/secret/{name}.ans"), "9\n");
    }
    assert_eq!(results(&sandbox), ["secret/07-b AC", "secret/1-a AC", "secret/3-c WA"]);
}

#[test]
fn constants_are_filled_into_commands_and_not_into_tests() {
    let sandbox = with_generators(
        "data: {secret: {data: {a: {generate: 'echo.sh {{n}}', ans: '5'}, b: {in: '5', ans: '{{n}}'}}}}",
    );
    sandbox.write("p/problem.yaml", format!("{LATER}\nconstants: {{n: 5}}"));
    assert_eq!(results(&sandbox), ["secret/a AC", "secret/b WA"]);
}

#[test]
fn a_solution_does_not_pass_on_its_own_answers_alone() {
    let sandbox = with_generators("data: {secret: {data: {a: echo.sh 1}}}");
    sandbox.run("judge p").exits(3).prints("on 1 test, submissions/accepted/right.sh is held only to its own output");
    sandbox.run("judge p --solution cat").exits(0);
    sandbox.write("p/submissions/accepted/second.sh", "head -n 1").run("judge p").exits(0);
}
