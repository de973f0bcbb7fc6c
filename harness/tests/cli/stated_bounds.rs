//! A statement's bounds, held against the rest of its problem.

use crate::sandbox::*;

fn remarks(stated: [&str; 2], settings: &str, most_valid: u32) -> Vec<String> {
    let [n, a] = stated;
    let statement = format!(
        "Add them up.\n\n## Input\nThe first line contains an integer $N$ (${n}$).\n\
        The second line contains $N$ integers $A_1, \\ldots, A_N$ (${a}$).\n\n## Output\nPrint the sum.\n"
    );
    let validator = format!(
        "n = int(input())\na = list(map(int, input().split()))\nassert 1 <= n <= {most_valid} and len(a) == n\n\
        assert all(0 <= x <= 9 for x in a)"
    );
    let sandbox = Sandbox::new();
    let plan = "[[tests]]\nfile = '1.in'\n[[solutions]]\nfile = 'a.py'";
    sandbox.write("p/problem.toml", format!("version = 1\nstatement = 's.md'\nsolution = 'a.py'\n{settings}\n{plan}"));
    sandbox.write("p/s.md", statement).write("p/v.py", validator).write("p/1.in", "3\n1 2 8\n");
    sandbox.write("p/a.py", "input()\nprint(sum(map(int, input().split())))");
    let judged = sandbox.run("judge p --json").exits(0).json();
    let all = judged["remarks"].as_array().unwrap().iter().map(|remark| remark.as_str().unwrap().to_string());
    all.filter(|remark| remark.contains("s.md")).collect()
}

#[test]
fn a_bound_that_differs_is_a_remark_and_one_that_agrees_is_none() {
    needs!("python3");
    let (usual, validator) = (["1 \\le N \\le 500", "0 \\le A_i \\le 9"], "validator = 'v.py'");
    assert!(remarks(usual, &format!("{validator}\ninput = 'N: 1..500; A[N]: 0..9'"), 500).is_empty());
    assert_eq!(remarks(usual, validator, 501), ["p/s.md says N <= 500, but the validator accepts N = 501"]);
    let narrower = remarks(usual, validator, 499);
    assert!(matches!(&narrower[..], [only] if only.contains("N <= 500, but the validator does not accept that value")));
    assert_eq!(
        remarks(usual, "input = 'N: 1..500; A[N]: -1..9'", 0),
        ["p/s.md says A >= 0, but the description accepts A = -1"]
    );
    assert_eq!(
        remarks(["1 \\le N \\le 500", "0 \\le A_i \\le 7"], &format!("{validator}\nsamples = ['1.in']"), 500),
        ["p/s.md says A <= 7, but 0-01-sample has A = 8"]
    );
}
