//! The tests and settings that contestants' other tools keep.

use crate::beside::tests_of;
use crate::sandbox::*;

const THIRD: &str = "print('%.4f' % (int(input()) / 3))";

#[test]
fn competitests_single_file_gives_the_tests() {
    needs!("python3");
    let sandbox = Sandbox::new();
    // Test 2 has no answer, and test 0 has a line end of Windows.
    let table = b"\x82\x02\x81\xa5input\xa19\x00\x82\xa6output\xa81.0000\r\n\xa5input\xa13";
    sandbox.write("a.py", THIRD).write("a.testcases", table).write("b.py", THIRD).write("c.py", THIRD);
    assert_eq!(tests_of(&sandbox, "a.py"), "competitest 0 competitest 2");
    sandbox.run("test a.py").exits(0).prints("no answer");
    sandbox.write(".testcases/b.testcases", b"\x92\xc0\x82\xa5input\xa16\xa6output\xa13");
    sandbox.run("test b.py").exits(1).prints("competitest 2").prints("expected 3, got 2.0000");
    sandbox.write("2/c.testcases", table).write("2/c.py", THIRD);
    sandbox.run("test c.py").exits(2).complains("no tests");
    sandbox.run("test c.py --tests a.testcases").exits(0);
    for damaged in [&table[..9], b"3\n1\n", b"\x91\xa13", &[0x91; 100_000]] {
        sandbox.write("a.testcases", damaged).run("test a.py").exits(2).complains("a.testcases: it is no file of");
    }
}

#[test]
fn cargo_competes_suite_gives_the_tests_the_limit_and_the_tolerance() {
    needs!("rustc", "python3");
    let sandbox = Sandbox::new();
    let third = r#"fn main() { let n: f64 = std::io::stdin().lines().next().unwrap().unwrap().parse().unwrap(); println!("{:.4}", n / 3.0); }"#;
    sandbox.write("Cargo.toml", "[package]\nname = 'round'").write("src/bin/a.rs", third);
    sandbox.write("testcases/a/in/x.txt", "3000\n").write("testcases/a/out/x.txt", "1000.01\n");
    let with = |matching: &str, more: &str| {
        let cases =
            "cases:\n  - name: sample1\n    in: |\n      1\n    out: |\n      0.333333\n  - in: 06\n    out: 2.0000";
        let extend = "extend:\n  - type: Text\n    path: ./a\n    in: /in/*.txt\n    out: /out/*.txt";
        let suite = format!("---\ntype: Batch\ntimelimit: 2s 500ms\nmatch: {matching}\n\n{cases}\n{more}\n{extend}\n");
        sandbox.write("testcases/a.yml", format!("\u{feff}{}", suite.replace('\n', "\r\n")))
    };
    let float = |relative| format!("\n  Float:\n    relative_error: {relative}\n    absolute_error: 1e-4");
    assert_eq!(tests_of(with(&float("1e-4"), ""), "src/bin/a.rs"), "sample1 case 2 testcases/a/in/x.txt");
    sandbox.run("test src/bin/a.rs").exits(0);
    sandbox.write("a.py", THIRD).run("test a.py").exits(0).prints("sample1");
    sandbox.run("judge --solution src/bin/a.rs --tests testcases/a.yml").exits(0);
    sandbox.run("run src/bin/a.rs testcases/a/in/x.txt").complains("s of 2.5,");
    sandbox.run("test src/bin/a.rs --checker lines").exits(1).prints("expected 0.333333");
    with(&float("~"), "").run("test src/bin/a.rs").exits(1).prints("expected 1000.01, got 1000.0000");
    with("Lines", "").run("test src/bin/a.rs").exits(1).prints("expected 0.333333");
    with("Lines", "    match: Exact").run("test src/bin/a.rs").exits(2).complains("`match` of its own");
    with("{ Checker: { cmd: touch ran, shell: Bash } }", "")
        .run("test src/bin/a.rs")
        .exits(2)
        .complains("give --checker");
    sandbox.run("test src/bin/a.rs --checker floats:1e-4").exits(0);
    sandbox.write("testcases/a.yml", "type: Interactive").run("test src/bin/a.rs").exits(2).complains("interactive");
}

#[test]
fn atcoder_tools_tolerance_holds_in_every_command() {
    needs!("python3");
    let sandbox = Sandbox::new();
    sandbox.write("main.py", THIRD).write("in_1.txt", "1\n").write("out_1.txt", "0.333333\n");
    let with = |kind: &str, diff: f64| {
        let judge = format!(r#"{{"judge_type": "decimal", "error_type": "{kind}", "diff": {diff}}}"#);
        sandbox.write(
            "metadata.json",
            format!(r#"{{"sample_in_pattern": "in_*.txt", "judge": {judge}, "timeout_ms": 3000}}"#),
        )
    };
    with("relative", 5e-5).run("test main.py").exits(1);
    with("absolute_or_relative", 1e-6).run("test main.py").exits(1);
    with("absolute", -1.0).run("test main.py").exits(2).complains("metadata.json: a tolerance");
    sandbox.write("repair-2a867f.patch", "");
    let passed = with("absolute", 5e-5).run("test main.py");
    assert_eq!(passed.exits(0).err, "metadata.json allows an absolute error of 0.00005, or a relative one of 0\n");
    sandbox.write("brute.py", "print(int(input()) / 3)");
    sandbox.run("stress main.py brute.py --input 'N: 1..999' --cases 120").exits(0).prints("s of 3,");
    sandbox.run("stress --solution main.py --brute brute.py --input 'N: 1..999' --cases 120").exits(0);
    sandbox.write("metadata.json", "[\"of another program\"").run("test main.py").exits(1);
}
