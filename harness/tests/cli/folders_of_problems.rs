//! `judge`, `testset` and `harden` on a whole contest.

use crate::sandbox::*;

const WRONG: &str = "print(max(2, int(input())))";

fn contest() -> Sandbox {
    let sandbox = Sandbox::new();
    for name in ["p2", "p10", "extra/p1"] {
        let shared = if name.contains('/') { "../../shared.py" } else { "../shared.py" };
        let settings = format!(
            "version = 1\ninput = 'N: 1..9'\nsolution = '{shared}'\n[[tests]]\nsize = 'min'\nfamily = 'low'\n\
            [[solutions]]\nfile = 'b.py'\nexpect = ['WA']"
        );
        sandbox.write(&format!("c/{name}/problem.toml"), settings).write(&format!("c/{name}/b.py"), WRONG);
    }
    sandbox.write("c/shared.py", "import lib\nlib.solve()").write("c/lib.py", "def solve(): print(input())");
    sandbox
}

/// Gives each problem's name and exit code, and a `=` if it was skipped.
fn judged(sandbox: &Sandbox, flags: &str, code: i32) -> String {
    let contest = sandbox.run(&format!("judge c --json {flags}")).exits(code).json();
    let word = |it: &serde_json::Value| {
        format!(
            "{}:{}{}",
            it["name"].as_str().unwrap(),
            it["exit_code"],
            if it["unchanged"] == true { "=" } else { "" }
        )
    };
    Vec::from_iter(contest["problems"].as_array().unwrap().iter().map(word)).join(" ")
}

#[test]
fn a_problem_is_skipped_only_while_it_has_passed_and_nothing_behind_it_has_changed() {
    needs!("python3");
    let sandbox = contest();
    assert_eq!(judged(&sandbox, "--shard 1/2", 0), "extra/p1:0 p10:0");
    assert_eq!(judged(&sandbox, "", 0), "extra/p1:0= p2:0 p10:0=");
    assert_eq!(judged(&sandbox, "--force --shard 2/2", 0), "p2:0");
    assert_eq!(judged(&sandbox, "--time-limit 3 --shard 2/2", 0), "p2:0");
    sandbox.write("c/p2/b.py", "print(input())");
    for _ in 0..2 {
        assert_eq!(judged(&sandbox, "", 1), "extra/p1:0= p2:1 p10:0=");
    }
    sandbox.write("c/p10/problem.toml", "oops");
    sandbox.run("judge c").exits(2).prints("b.py does not get what it declares").prints("1 of 3 problems fine");
    sandbox.write("c/lib.py", "def solve(): print(2)");
    assert_eq!(judged(&sandbox, "", 2), "extra/p1:1 p2:0 p10:2");
}

#[test]
fn each_problem_gets_its_own_set_and_its_own_new_tests() {
    needs_linux!();
    needs!("python3");
    let sandbox = contest();
    sandbox.run("testset c --out all.zip").exits(2).complains("{problem}.zip");
    sandbox.run("testset c --out c/up/{problem}.zip --format kattis").exits(0);
    assert_eq!(sandbox.list("c/up"), ["p1.zip", "p10.zip", "p2.zip"]);
    sandbox.run("testset c --out sets").exits(0).prints("3 of 3 problems fine\n");
    std::fs::remove_file(sandbox.path("sets/p2/1-01-low-min.in")).unwrap();
    sandbox.run("testset c --out sets --check").exits(1).prints("missing: 1-01-low-min.in");
    sandbox.run("testset c --out sets").exits(0).prints("2 unchanged");

    sandbox.write("c/p2/b.py", "print(min(8, int(input())))");
    sandbox.run("harden c --only declared --cases 300").exits(0).prints("b.py passed every test, and fails now");
    sandbox.run("harden c --only declared --cases 300").exits(0).prints("3 unchanged");
    sandbox.run("judge c").exits(0);
    sandbox.run("judge c c/shared.py").exits(2).complains("is a folder of problems");
    sandbox.run("judge c/p2 --shard 1/2").exits(2).complains("--shard splits a folder of problems");
}

#[test]
fn a_folder_with_a_statement_stays_one_problem_once_its_export_lies_in_it() {
    needs!("python3");
    let sandbox = Sandbox::new();
    let statement = "## Input\nThe only line contains an integer $N$ ($1 \\le N \\le 3$).\n\n## Output\nPrint $N$.\n";
    sandbox.write("p/statement.md", statement).write("b.py", "print(input())");
    for _ in 0..2 {
        sandbox.run("testset p --brute b.py --out p/set --format dmoj").exits(0).prints("tests to p/set (format dmoj");
    }
}
