//! Validators and checkers meet damaged tests.

use super::*;

const STRICT: &str =
    "import re, sys\nsys.exit(42 if re.fullmatch(rb'3\\n[1-9] [1-9] [1-9]\\n', sys.stdin.buffer.read()) else 43)";
const WHOLE: &str =
    "import sys\nsys.exit(42 if sys.stdin.buffer.read().split() == open(sys.argv[2], 'rb').read().split() else 43)";

/// Its task is to echo three digits.
fn lists(validator: &str, checker: &str) -> Sandbox {
    let sandbox = Sandbox::new();
    for (name, list) in [("sample/1", "1 2 3"), ("secret/1", "4 5 6")] {
        sandbox
            .write(&format!("p/data/{name}.in"), format!("3\n{list}\n"))
            .write(&format!("p/data/{name}.ans"), format!("{list}\n"));
    }
    sandbox.write("p/problem.yaml", LATER).write("p/submissions/accepted/a.py", "input()\nprint(input())");
    sandbox.write("p/input_validators/v.py", validator).write("p/output_validator/c.py", checker);
    sandbox
}

#[test]
fn sound_validators_and_checkers_get_no_remark() {
    needs!("python3");
    assert_eq!(lists(STRICT, WHOLE).run("judge p --json --strict").exits(0).json()["remarks"], serde_json::json!([]));
}

#[test]
fn a_crash_or_an_accepted_damage_is_a_remark_that_fails_only_a_strict_run() {
    needs!("python3");
    let by_pairs = "import sys\nsys.exit(42 + any(a != b for a, b in zip(sys.stdin.buffer.read().split(), open(sys.argv[2], 'rb').read().split())))";
    let by_numbers = "import sys\nsys.exit(42 + (list(map(int, input().split())) != list(map(int, open(sys.argv[2]).read().split()))))";
    let crashing = format!("import os\nif not os.fstat(0).st_size: os.kill(os.getpid(), 11)\n{STRICT}");
    let rows = [
        (STRICT, by_pairs, "accepts a cut-off output: the answer of sample/1 emptied, or without its last token"),
        (
            STRICT,
            by_numbers,
            "`output_validator/c.py` gives no verdict on a copy of sample/1 emptied: it exited with code 1",
        ),
        (
            &crashing,
            WHOLE,
            "`input_validators/v.py` gives no verdict on a copy of sample/1 emptied: it was killed by SIGSEGV",
        ),
        (
            "int(input()), input(), exit(42)",
            WHOLE,
            "no validator refuses the input of sample/1 without its last token, or",
        ),
    ];
    for (validator, checker, words) in rows {
        let sandbox = lists(validator, checker);
        sandbox.run("judge p").exits(0).prints(words);
        sandbox.run("judge p --strict").exits(1);
    }
}
