//! What a package demands of its solutions, and how it builds and runs them.

use super::*;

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

#[test]
fn included_python_files_are_a_driver_or_libraries() {
    needs!("python3");
    let with_driver = kattis(LATER);
    with_driver
        .write("p/include/python3/__main__.py", "import lib.io, echo\nprint(echo.f(lib.io.read()))")
        .write("p/include/python3/lib/io.py", "def read(): return int(input())")
        .write("p/submissions/accepted/right.py", "def f(n): return n");
    assert_eq!(scores(with_driver.run("judge p --json").exits(0)), [100.0]);
    let with_library = kattis(LATER);
    with_library
        .write("p/include/default/lib.py", "def read(): return int(input()) + int(open('zero.txt').read())")
        .write("p/include/default/zero.txt", "0")
        .write("p/submissions/accepted/right.py", "import lib\nprint(lib.read())")
        .write("p/submissions/accepted/own/main.py", "import lib\nprint(lib.read())")
        .write("p/submissions/accepted/own/lib.py", "def read(): return 0");
    assert_eq!(scores(with_library.run("judge p --json").exits(0)), [100.0, 100.0]);
}

#[test]
fn a_languages_included_files_take_the_place_of_the_default_ones() {
    needs!("gcc");
    let sandbox = kattis(LATER);
    let driver = "#include <stdio.h>\nint f(int);\nint main() { int n; scanf(\"%d\", &n); printf(\"%d\\n\", f(n)); }";
    sandbox
        .write("p/include/default/other.c", "int main() {}")
        .write("p/include/c/driver.c", driver)
        .write("p/include/c/zero.h", "#define ZERO 0")
        .write("a/f.c", "#include \"zero.h\"\nint f(int n) { return n + ZERO; }")
        .write("a/zero.h", "#define ZERO 1")
        .write("a/driver.c", "int main() {}");
    sandbox.run("judge p --solution ./a").exits(0);
}

#[test]
fn a_program_finds_the_files_of_its_own_folder() {
    needs!("python3");
    let sandbox = kattis(LATER);
    sandbox
        .write("p/submissions/accepted/table/main.py", "print(int(input()) + int(open('zero.txt').read()))")
        .write("p/submissions/accepted/table/zero.txt", "0")
        .write("p/input_validators/w/main.py", "exit(int(open('yes.txt').read()))")
        .write("p/input_validators/w/yes.txt", "42");
    sandbox.run("judge p").exits(0);
}

#[test]
fn standard_error_counts_as_output_in_the_later_version_only() {
    for (version, verdict) in [("2025-09", "OLE"), ("legacy", "AC")] {
        let sandbox = kattis(&format!("problem_format_version: {version}\nlimits: {{time_limit: 5, output: 1}}"));
        let ran =
            sandbox.write("a.sh", "cat; head -c 1100000 /dev/zero >&2").run("judge p --solution 'sh a.sh' --json");
        assert_eq!(ran.json()["solutions"][0]["verdict"], verdict);
    }
}

#[test]
fn java_has_the_stack_that_kattis_gives_it() {
    needs!("javac");
    let sandbox = kattis("limits: {time_limit: 20}");
    let code = "public class A { public static void main(String[] a) { System.out.println(\
        java.lang.management.ManagementFactory.getRuntimeMXBean().getInputArguments().contains(\"-Xss64m\")); } }";
    sandbox.write("A.java", code).write("t/1.in", "1").write("t/1.out", "true");
    sandbox.run("judge p A.java --tests t").exits(0);
}

#[test]
fn a_wrong_solution_that_fails_only_an_ignored_sample_does_not_get_what_it_declares() {
    needs!("python3");
    let sandbox = kattis("type: scoring\nlimits: {time_limit: 2}");
    sandbox.write("p/submissions/wrong_answer/a.sh", "sed s/3/4/").run("judge p").exits(0);
    sandbox.write("p/data/testdata.yaml", "grader_flags: ignore_sample\non_reject: continue");
    sandbox.run("judge p").exits(1).prints("it must get WA on a secret test");
}

#[test]
fn python_runs_under_pypy_as_on_kattis_unless_the_config_file_names_another() {
    needs!("python3", "pypy3");
    let sandbox = kattis(LATER);
    sandbox.write("p/submissions/accepted/right.py", "import sys\nprint(input() if 'PyPy' in sys.version else 0)");
    sandbox.run("judge p").exits(0);
    sandbox.write("config/harness/config.toml", "[languages.python]\ncompiler = 'python3'").run("judge p").exits(1);
}

#[test]
fn an_output_validator_runs_under_pypy_unless_it_imports_what_that_lacks() {
    needs!("python3", "pypy3");
    for (import, is_under_pypy) in [("os", "True"), ("_tracemalloc", "False")] {
        let sandbox = kattis(LATER);
        let validator = format!(
            "import sys, {import}\nassert ('PyPy' in sys.version) == {is_under_pypy}\n\
            sys.exit(42 if sys.stdin.read().split() == open(sys.argv[2]).read().split() else 43)"
        );
        sandbox.write("p/output_validator/c.py", validator).run("judge p").exits(0);
    }
}
