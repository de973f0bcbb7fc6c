//! `harness test a.cpp` finds the tests of a source.

use crate::sandbox::*;

const ECHO: &str = "print(input())";

pub fn tests_of(sandbox: &Sandbox, source: &str) -> String {
    let result = sandbox.run(&format!("test {source} --json")).json();
    let tests = result["solutions"][0]["tests"].as_array().unwrap().iter();
    tests.map(|test| test["name"].as_str().unwrap()).collect::<Vec<_>>().join(" ")
}

fn with_files(names: &str) -> Sandbox {
    let sandbox = Sandbox::new();
    std::fs::remove_file(sandbox.path("examples")).unwrap();
    for name in names.split(' ') {
        sandbox.write(name, if name.ends_with(".py") { ECHO } else { "1" });
    }
    sandbox
}

#[test]
fn a_source_gets_the_tests_that_are_its_own() {
    needs!("python3");
    let rows = [
        ("a.py in1 out1 notes.txt corpus/x/1.in other/1.in other/1.out", "in1"),
        (
            "a.py test/sample-1.in test/sample-1.out in/x.txt out/x.txt 01/TASK.INP 01/TASK.OUT",
            "01/TASK.INP in/x.txt test/sample-1.in",
        ),
        ("a.py b.py A_input0.txt A_output0.txt B_input0.txt B_output0.txt 1.in 1.out", "A_input0.txt"),
        ("b.py tests/a/1.in tests/a/1.out tests/b/1.in tests/b/1.out", "tests/b/1.in"),
        ("src/a.py tests/1.in tests/1.out", "tests/1.in"),
        ("c/main.py c/1.in c/1.ans 2.in 2.ans", "c/1.in"),
    ];
    for (files, tests) in rows {
        assert_eq!(tests_of(&with_files(files), files.split(' ').next().unwrap()), tests);
    }
    with_files("a.py b.py a1.in a1.out").run("test b.py").exits(2).complains("no tests for b.py").complains("a1.in");
    with_files("a.py a1.in a1.out big.in big.out")
        .run("test a.py")
        .exits(0)
        .complains("not run (--tests runs a whole folder): big.in");
    with_files("a.py big.py 1.in 1.out big1.in big1.out").run("test a.py").exits(0).complains("): big1.in");
    with_files("a.py b.py a1.in a1.out b1.in b1.out")
        .run("test a.py")
        .exits(0)
        .complains("other sources, and not run: 1");
    with_files("1.in").run("test a.py").exits(2).complains("no file `a.py`");
}

#[test]
fn what_only_looks_like_a_test_earns_no_pass() {
    needs!("python3");
    let sandbox = with_files("input.txt output.txt");
    sandbox.write("a.py", format!("if False: open(\"output.txt\", 'w')\n{ECHO}"));
    sandbox.run("test a.py").exits(2).complains("output.txt is named in the source");
    let sandbox = with_files("a.py a.in 1.in 1.out");
    sandbox.write("input.txt", "N: 1..9").shell("cp /bin/sh a.out").exits(0);
    assert_eq!(tests_of(&sandbox, "a.py"), "1.in a.in");
    sandbox.run("test a.py").exits(0).prints("no answer, not compared");
}

#[test]
fn cphs_file_gives_the_tests_and_the_limits() {
    needs!("python3");
    let sandbox = with_files("a.py input.txt output.txt");
    let prob = |more: &str| {
        format!(
            r#"{{"name": "A", "timeLimit": 1500, "memoryLimit": 1, {more} "tests": [{{"input": "7", "output": "7\r\n", "id": 1}}, {{"input": "", "output": ""}}, {{"input": "8", "output": ""}}]}}"#
        )
    };
    let path = ".cph/.a.py_0123456789abcdef0123456789abcdef.prob";
    sandbox.write(path, prob("")).write(".cph/.a.py_b.py_0123.prob", "not its own");
    sandbox.write(".cph/.a.py_ff.prob", r#"{"name": "blank", "tests": []}"#);
    assert_eq!(tests_of(&sandbox, "a.py"), "cph 1 cph 3");
    sandbox.run("test a.py").exits(1).prints("the limit is 1 MiB");
    sandbox.run("test a.py --memory-limit 99").exits(0).prints("no answer");
    sandbox.run(&format!("judge --solution cat --tests {path} --memory-limit 99")).exits(0);
    sandbox.write(path, prob(r#""interactive": true,"#)).run("test a.py").exits(2).complains("interactive");
}

#[test]
fn a_source_goes_with_the_problem_folder_that_it_is_in_or_named_for() {
    needs!("python3");
    let sandbox =
        with_files("sol.py a-sum/samples/1.in a-sum/samples/1.ans a-sum/mine.in a-sum/mine.out a-sum/main.py");
    sandbox.write("a-sum/problem.toml", "version = 1\nsamples = ['samples/1.in']");
    for source in ["sol.py", "a-sum/main.py"] {
        assert_eq!(tests_of(&sandbox, source), "a-sum/mine.in a-sum/samples/1.in");
    }
    sandbox.write("C_Train.py", ECHO).run("test C_Train.py").exits(2).complains("whether it is for a-sum;");
    sandbox
        .write("b-max/problem.toml", "version = 1\nmemory_limit = 1")
        .write("b-max/1.in", "1")
        .write("b-max/1.out", "1");
    sandbox.write("a.py", ECHO).write("B.py", ECHO).run("test a.py").exits(0);
    sandbox.run("test B.py").exits(1).prints("MLE");
    sandbox.run("test sol.py").exits(2).complains("a-sum or b-max").complains("`harness test a-sum sol.py`");
    sandbox.write("a-other/problem.toml", "version = 1").run("test a.py").exits(2).complains("a-other or a-sum");
    sandbox.run("test a-sum a.py").exits(0);
    sandbox.write("A_Sum.py", ECHO).run("test A_Sum.py").exits(0);
    sandbox
        .write("b-max/problem.toml", "version = 1\ninput_file = 'cows.in'")
        .write("cows.py", "print(open('cows.in').read())");
    sandbox.run("test cows.py").exits(0).prints("b-max/1.in");
}

#[test]
fn a_bare_test_takes_the_only_source_and_never_picks_among_several() {
    needs!("python3");
    let sandbox = Sandbox::new();
    sandbox.write("1.in", "2").write("1.out", "2").write("a.py", "print(3)").write(".#a.py", "");
    sandbox.run("test").exits(1).prints("expected 2, got 3").complains("a.py");
    sandbox.write("brute.py", "print(input())").run("test").exits(2).complains("name one");
}
