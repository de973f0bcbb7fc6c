//! A judge's package gives the verdicts and scores that `judge` does.

mod cms_tasks;
mod kattis_packages;
mod statements;

use crate::sandbox::*;
use crate::testset::echo_problem;

#[test]
fn cms_gets_points_out_of_100_and_a_checker_in_its_own_convention() {
    needs_linux!();
    needs!("gcc", "cc");
    let sandbox = Sandbox::new();
    echo_problem(
        &sandbox,
        "name = 'a: \"b\"'\nchecker = 'floats:1e-3'\n[[subtasks]]\npoints = 1\n[[subtasks]]\npoints = 2",
    );
    sandbox.run("testset p --out set --format cms").exits(0);
    assert_eq!(sandbox.shell("grep ST: set/gen/GEN").out, "#ST: 33\n#ST: 67\n");
    let (settings, tests) = (sandbox.read("set/task.yaml"), sandbox.list("set/input").len());
    for line in ["title: 'a: \"b\"'", "time_limit: 2.0", "memory_limit: 256", &format!("n_input: {tests}")] {
        assert!(settings.lines().any(|written| written == line), "no {line} in\n{settings}");
    }
    for (output, score) in
        [("0.5001 1000000", "1.0\n"), ("0.51 1000000", "0.0\n"), ("0.5 1000001", "0.0\n"), ("0.5\n1000000", "0.0\n")]
    {
        assert_eq!(
            sandbox
                .write("answer", "0.5 1000000\n")
                .write("output", output)
                .shell("set/check/checker answer answer output")
                .exits(0)
                .out,
            score
        );
    }
}

#[test]
fn the_kattis_validator_is_this_binary_with_kattis_codes() {
    needs_linux!();
    needs!("g++");
    let sandbox = Sandbox::new();
    sandbox.shell("harness new sums && harness testset sums --out set --format kattis").exits(0);
    for (input, flags, code) in [("1\n5000\n", "", 42), ("1\n5000\n", "--subtask 1", 43), ("1\n5 \n", "", 43)] {
        sandbox
            .write("in", input)
            .shell(&format!("cd /; {0}set/input_validators/harness/run {flags} < {0}in", sandbox.path("").display()))
            .exits(code);
    }
}

#[test]
fn cms_forgives_the_blank_lines_that_harness_does_and_shows_every_score() {
    needs_linux!();
    needs!("gcc", "cc");
    let sandbox = Sandbox::new();
    echo_problem(&sandbox, "");
    assert_eq!(sandbox.run("testset p --out set --format cms").exits(0).err, "");
    sandbox
        .write("answer", "5\n\n5\n")
        .write("output", "5\n5\n")
        .shell("set/check/checker answer answer output")
        .prints("1.0");
    assert!(sandbox.read("set/task.yaml").contains("public_testcases: 'all'"));
    sandbox
        .shell("mv p two-sums; harness testset two-sums --out set --format cms")
        .exits(0)
        .complains("no class can be called");
}

#[test]
fn over_1000_cms_tests_get_their_subtasks_by_name() {
    let sandbox = Sandbox::new();
    let line = |subtask, count| {
        format!("[[subtasks]]\npoints = 1\n[[tests]]\nsubtask = {subtask}\ngenerator = 'echo'\ncount = {count}\n")
    };
    sandbox.write("p/problem.toml", format!("version = 1\nsolution = 'cat'\n{}{}", line(1, 999), line(2, 3)));
    sandbox.run("testset p --out set --format cms").exits(0).complains("over 1000 tests");
    let settings = sandbox.read("set/task.yaml");
    assert!(settings.contains("|997|998)$'") && settings.contains("'(999|1000|1001)$'"), "{settings}");
}

#[test]
fn on_dmoj_nothing_worth_0_comes_before_a_batch_that_pays() {
    let sandbox = Sandbox::new();
    echo_problem(&sandbox, "samples = ['s.in']\n[[subtasks]]\npoints = 0\nrequire = 'N < 9'\n[[subtasks]]\npoints = 9");
    sandbox.write("p/s.in", "1").run("testset p --out set --format dmoj").exits(0);
    assert_eq!(sandbox.shell("grep -o 'points: .*' set/init.yml").out, "points: 9\npoints: 0\npoints: 0\n");
}

#[test]
fn a_checker_ships_byte_for_byte_with_the_headers_that_flags_find() {
    needs_linux!();
    needs!("gcc");
    let sandbox = Sandbox::new();
    echo_problem(&sandbox, "checker = 'c.c'");
    sandbox.write("echo.c", "#include <stdio.h>\nint main() { putchar(getchar()); }");
    let source = b"// caf\xe9\n#include <stdio.h>\n#include <lib.h>\nint main() { return CODE; }";
    sandbox.write("p/c.c", source).write("far/lib.h", "#include \"code.h\"").write("far/code.h", "#define CODE 0");
    sandbox.write("config/harness/config.toml", "[languages.c]\nflags = ['-Ifar']");
    for (format, folder) in [("plain", "checker"), ("dmoj", "checker"), ("kattis", "output_validators/checker")] {
        sandbox.run(&format!("testset p --out {format} --format {format} --solution echo.c")).exits(0);
        sandbox
            .shell(&format!("cd {format}/{folder}; cmp c.c $OLDPWD/p/c.c && ! ls stdio.h && gcc -I. c.c -o /dev/null"))
            .exits(0);
    }
    sandbox.shell("cd tmp; ../kattis/output_validators/checker/run /dev/null /dev/null . < /dev/null").exits(42);
}

#[test]
fn a_built_in_problems_kattis_package_takes_the_users_checker_and_validator() {
    needs_linux!();
    needs!("python3");
    let sandbox = Sandbox::new();
    sandbox
        .write("c.py", "import sys, same\nsys.exit(not same.files(*sys.argv[2:]))")
        .write("v.py", "assert input() != '999'");
    sandbox.write("same.py", "def files(a, b): return open(a).read().split() == open(b).read().split()");
    sandbox.run("testset dogs --out set --format kattis --checker c.py --validator v.py").exits(0);
    // Else the first test would wait for the compiler.
    sandbox
        .write("set/input_validators/harness/v.py", "(")
        .shell("set/input_validators/harness/run < /dev/null")
        .exits(1);
    sandbox.shell("cp v.py set/input_validators/harness").exits(0);
    let sample = "set/data/sample/0-01-sample";
    for (output, code) in [("ans", 42), ("in", 43)] {
        sandbox
            .shell(&format!("set/output_validators/checker/run {sample}.in {sample}.ans tmp < {sample}.{output}"))
            .exits(code);
    }
    sandbox.shell(&format!("set/input_validators/harness/run < {sample}.in")).exits(42);
    sandbox
        .shell("{ echo 999; yes 1 | head -n 1000; echo 1 2; echo 1; } | set/input_validators/harness/run")
        .exits(43)
        .complains("v.py");
}

#[test]
fn a_kattis_package_has_the_time_limit_and_the_declared_solutions_and_scores_parts() {
    needs_linux!();
    needs!("g++");
    let sandbox = Sandbox::new();
    sandbox.run("testset examples/problems/peak --out set --format kattis --time-limit 1.5").exits(0);
    assert_eq!(
        (sandbox.read("set/.timelimit"), sandbox.list("set/submissions/partially_accepted")),
        ("1.5\n".into(), vec!["wrong.cpp".into()])
    );
    assert!(sandbox.read("set/problem_statement/problem.en.tex").contains(r"$a_1, \dots, a_N$"));
    sandbox.write("in", "2\n4 5\n").write("ans", "5 2\n");
    let call = "set/output_validators/checker/run in ans tmp --subtask 2 --worth 80 --out-of 80";
    sandbox.shell(&format!("echo 4 1 | {call}")).exits(43);
    sandbox.shell(&format!("echo 5 1 | {call}")).exits(42);
    assert_eq!(sandbox.read("tmp/score.txt"), "40\n");
    sandbox.run("testset examples/problems/peak --out set --check --time-limit 1.5").exits(0);
}

#[test]
fn a_cms_task_scores_as_the_problem_that_it_came_from() {
    needs_linux!();
    needs!("g++", "cc");
    let sandbox = Sandbox::new();
    for (name, score) in [("guess", 10.0), ("peak", 56.25)] {
        let problem = format!("examples/problems/{name}");
        sandbox.run(&format!("testset {problem} --out {name} --format cms")).exits(0);
        let scored = sandbox.run(&format!("judge {name} {problem}/solution.cpp {problem}/wrong.cpp --json")).json();
        assert_eq!([0, 1].map(|place| scored["solutions"][place]["score"].as_f64()), [Some(100.0), Some(score)]);
    }
}

#[test]
fn a_cms_task_takes_named_files_graders_and_a_kattis_checker() {
    needs_linux!();
    needs!("gcc", "cc");
    let sandbox = Sandbox::new();
    echo_problem(&sandbox, "input_file = 'x.in'\ngrader = ['g.py', 'lib.h']\nchecker = 'c.c'\nprotocol = 'kattis'");
    let checker =
        "#include <stdio.h>\nint main(int c, char **v) { return getchar() == getc(fopen(v[2], \"r\")) ? 42 : 43; }";
    sandbox.write("p/g.py", "").write("p/lib.h", "").write("p/c.c", checker).write("5", "5").write("6", "6");
    sandbox.run("testset p --out set --format cms").exits(0);
    assert!(
        sandbox.read("set/task.yaml").contains("infile: 'x.in'") && sandbox.list("set/sol") == ["grader.py", "lib.h"]
    );
    assert_eq!(sandbox.shell("set/check/checker 6 5 5; set/check/checker 6 5 6").out, "1.0\n0.0\n");
}

#[test]
fn what_a_format_cannot_carry_is_refused_by_name() {
    needs!("gcc");
    let rows = [
        ("defines = ['X']", "dmoj", "`defines`"),
        ("grader = 'g.py'", "kattis", "the grader g.py"),
        ("grader = 'g.py'", "dmoj", "these graders"),
        (
            "checker = 'g.py'\n[[subtasks]]\npoints = 1\n[[subtasks]]\npoints = 1\ndepends_on = [1]",
            "dmoj",
            "partial scores",
        ),
    ];
    for (settings, format, words) in rows {
        let sandbox = Sandbox::new();
        echo_problem(&sandbox, settings);
        sandbox.write("p/g.py", "# quitp").write("echo.c", "#include <stdio.h>\nint main() { putchar(getchar()); }");
        sandbox
            .run(&format!("testset p --out set --format {format} --solution echo.c"))
            .exits(2)
            .complains("cannot carry")
            .complains(words);
    }
}

#[test]
fn only_a_solution_that_passes_the_whole_package_is_accepted_in_it() {
    needs_linux!();
    needs!("python3");
    let sandbox = Sandbox::new();
    let right = |file: &str| format!("[[solutions]]\nfile = '{file}'\nexpect = ['AC']\n");
    echo_problem(&sandbox, &format!("[[tests]]\nsize = 'min'\n{}{}", right("good.py"), right("bad.py")));
    sandbox.write("p/good.py", "print(input())").write("p/bad.py", "print(int(input()) % 1000)");
    sandbox.write("main.py", "print(input())").write("corpus/p/a.in", "4711");
    let export = "testset p --out set --format kattis --with-corpus --solution main.py";
    sandbox
        .run(export)
        .exits(0)
        .complains("`bad.py` is left out of the package: it must pass, and gets WA on 1-02-corpus");
    assert_eq!(sandbox.list("set/submissions/accepted"), ["good.py", "main.py"]);
    sandbox.write("main.py", "print(input(), (b'.' * 2**27)[:0].decode())");
    sandbox.run(&format!("{export} --memory-limit 100")).exits(0).complains("gets MLE");
    assert_eq!(sandbox.list("set/submissions/accepted"), ["good.py"]);
}

/// As CMS adds up a task's score: each subtask's, rounded to the task's precision.
fn score_on_cms(settings: &str, share: f64) -> f64 {
    let value = |line: &str, key| line.trim_start().strip_prefix(key)?.parse::<f64>().ok();
    let unit = 10_f64.powf(settings.lines().find_map(|line| value(line, "score_precision: ")).unwrap_or(0.0));
    let points = settings.lines().filter_map(|line| value(line, "- - ").or(value(line, "#ST: ")));
    points.map(|points| (points * share * unit).round_ties_even()).sum::<f64>() / unit
}

#[test]
fn the_rounding_of_cms_leaves_a_perfect_solution_100_points() {
    let sandbox = Sandbox::new();
    let each =
        |count| format!("[[subtasks]]\npoints = 9\nscoring = 'each'\n[[tests]]\nsize = 'large'\ncount = {count}");
    for plan in [each(40), each(60), each(250), "[[subtasks]]\npoints = 1\n[[subtasks]]\npoints = 998".into()] {
        sandbox.write("p/problem.toml", format!("version = 1\ninput = 'A[3]: 1..10^9'\nsolution = 'cat'\n{plan}"));
        sandbox.run("testset p --out set --format cms").exits(0);
        let settings = sandbox.read("set/task.yaml");
        assert!(score_on_cms(&settings, 1.0) == 100.0 && !settings.contains("- - 0\n"), "{settings}");
    }
}

#[test]
fn the_rounding_of_cms_keeps_a_partial_score() {
    needs_linux!();
    needs!("gcc", "cc");
    let sandbox = Sandbox::new();
    echo_problem(&sandbox, "checker = 'c.c'\nprotocol = 'cms'\n[[subtasks]]\npoints = 33\n[[subtasks]]\npoints = 67");
    sandbox.write("p/c.c", "#include <stdio.h>\nint main() { puts(\"1\"); }");
    sandbox.run("testset p --out set --format cms").exits(0);
    assert_eq!(score_on_cms(&(sandbox.read("set/task.yaml") + &sandbox.read("set/gen/GEN")), 0.125), 12.5);
}

const C_HEAD: &str = "#include <assert.h>\n#include <stdio.h>\n#include <stdlib.h>\n";

fn with_c_compiler(compiler: &str) -> Sandbox {
    let sandbox = Sandbox::new();
    sandbox.write("config/harness/config.toml", format!("[languages.c]\ncompiler = '{compiler}'"));
    sandbox
}

fn a_cms_checker_scores_by_exit_codes_and_assertions(compiler: &str) {
    let sandbox = with_c_compiler(compiler);
    echo_problem(&sandbox, "checker = 'c.c'\n[[tests]]\nsize = 'min'");
    let main = "int main(int c, char **v) { int got = getc(fopen(v[2], \"r\")); assert(got != 'x');\n";
    let source = format!("{C_HEAD}{main}return got != getc(fopen(v[3], \"r\")); }}");
    sandbox.write("p/c.c", &source).run("testset p --out set --format cms").exits(0);
    sandbox.write("5", "5").write("6", "6").write("x", "x");
    for (answer, output, code, score) in
        [("5", "5", 0, "1.0\n"), ("5", "6", 0, "0.0\n"), ("5", "x", 0, "0.0\n"), ("x", "x", 1, "")]
    {
        assert_eq!(sandbox.shell(&format!("set/check/checker 6 {answer} {output}")).exits(code).out, score);
    }
    sandbox.run("testset p --out set --check").exits(0);
    sandbox.write("p/c.c", source.replace("'x'", "'y'"));
    sandbox.run("testset p --out set --check").exits(1).prints("differs: check/checker");
}

fn a_cms_manager_scores_by_exit_codes_and_assertions(compiler: &str) {
    let sandbox = with_c_compiler(compiler);
    sandbox.write("p/problem.toml", "version = 1\ninput = 'N: 1..9'\ninteractor = 'i.c'\n[[tests]]\nsize = 'min'");
    let main = "int main(int c, char **v) { int got = getchar(); assert(got != 'x'); if (got == 'e') exit(2);\n";
    sandbox.write("p/i.c", format!("{C_HEAD}{main}return got != getc(fopen(v[1], \"r\")); }}"));
    sandbox.run("testset p --out set --format cms").exits(0);
    for (said, score) in [("5", "1.0\n"), ("6", "0.0\n"), ("e", "0.0\n"), ("x", "0.0\n")] {
        sandbox.write("input.txt", "5").write("said", said).write("heard", "");
        assert_eq!(sandbox.shell("set/check/manager said heard").exits(0).out, score, "{said}");
    }
}

#[test]
fn a_failed_assertion_is_no_points_on_cms() {
    needs_linux!();
    needs!("gcc", "cc");
    a_cms_checker_scores_by_exit_codes_and_assertions("gcc");
    a_cms_manager_scores_by_exit_codes_and_assertions("gcc");
}

#[test]
fn a_checker_and_a_manager_for_cms_may_be_built_with_musl() {
    needs_linux!();
    needs!("musl-gcc", "cc");
    a_cms_checker_scores_by_exit_codes_and_assertions("musl-gcc");
    a_cms_manager_scores_by_exit_codes_and_assertions("musl-gcc");
}
