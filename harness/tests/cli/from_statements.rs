//! A statement stands in for the description.

use crate::sandbox::*;
use serde_json::json;

const LIST: &str = "The first line has an integer $n$ ($1 \\le n \\le 50$). The next line has $n$ integers $a_1, \\dots, a_n$ \
    ($1 \\le a_i \\le 10^9$).";
const DESCRIPTION: &str = "n: 1..50\na[n]: 1..10^9\n";
const READ: &str = "input()\na = list(map(int, input().split()))\n";
const QUICKLY: &str = "--seed 1 --cases 200";

fn statement(guarantee: &str, output: &str, answer: &str) -> String {
    format!(
        "Time limit: 3 seconds\n\n## Input\n\n{LIST} {guarantee}\n\n## Output\n\n{output}\n\n\
         ## Sample Input\n\n```\n2\n3 4\n```\n\n## Sample Output\n\n```\n{answer}\n```\n"
    )
}

fn with_a_sum(guarantee: &str) -> Sandbox {
    let sandbox = Sandbox::new();
    sandbox.write("statement.md", statement(guarantee, "Print the sum.", "7"));
    sandbox.write("brute.py", format!("{READ}print(sum(a))")).write("a.py", format!("{READ}print(sum(set(a)))"));
    sandbox
}

#[test]
fn a_source_beside_its_statement_needs_nothing_more() {
    needs!("python3");
    let sandbox = with_a_sum("");
    let ran = sandbox.run(&format!("stress a.py brute.py {QUICKLY}"));
    ran.exits(1).complains("read statement.md: 3 s").complains("  a[n]: 1..10^9");
    let repeat = ran.prints("input\n  2\n  1 1\n").out.lines().find_map(|line| line.strip_prefix("repeat    harness "));
    sandbox.run(repeat.unwrap()).exits(1);
    with_a_sum("")
        .write("b.py", format!("{READ}print(max(a))"))
        .run(&format!("stress b.py {QUICKLY}"))
        .exits(1)
        .prints("expected 7, got 4");
    sandbox.run("test brute.py --statement statement.md").exits(0).prints("sample-1");
}

#[test]
fn a_failure_beside_an_unread_sentence_is_only_possibly_valid_until_the_user_keeps_the_description() {
    needs!("python3");
    let sandbox = with_a_sum("No ant is a twin of another.");
    sandbox
        .run(&format!("stress a.py brute.py {QUICKLY}"))
        .exits(3)
        .prints("\"No ant is a twin of another.\"")
        .prints("WA");
    sandbox
        .run("testset --statement statement.md --solution brute.py --out set")
        .exits(2)
        .complains("No ant is a twin");
    let inferred = sandbox.run("infer");
    assert_eq!(inferred.exits(3).out, format!("# unread: No ant is a twin of another.\n{DESCRIPTION}"));
    sandbox
        .write("input.txt", &inferred.out)
        .run(&format!("stress a.py brute.py --input input.txt {QUICKLY}"))
        .exits(1);
}

#[test]
fn infer_gives_all_that_it_read_as_json_also_from_standard_input() {
    let sandbox = Sandbox::new();
    sandbox.write("a.txt", statement("", "Print the sum modulo $10^9+7$.", "7"));
    let read = sandbox.shell("harness infer --statement - --json < a.txt").exits(0).json();
    let fields = ["description", "unread", "time_limit", "modulus", "several_answers"].map(|field| read[field].clone());
    assert_eq!(json!(fields), json!([DESCRIPTION.trim(), [], 3.0, 1_000_000_007, false]));
    assert_eq!(read["samples"], json!([{"input": "2\n3 4\n", "answer": "7\n"}]));
    sandbox.write("b.txt", "Ants.").run("infer --statement b.txt").exits(2).complains("no section with a heading");
    sandbox.write("c.txt", statement("", "", "7").replace("3 4", "3 4 5"));
    sandbox.run("gen --statement c.txt").exits(2).complains("Sample 1 does not fit");
}

#[test]
fn an_answer_outside_the_modulus_is_wrong_with_no_brute() {
    needs!("python3");
    let sandbox = with_a_sum("");
    sandbox.write("statement.md", statement("", "Print the sum modulo $10^9+7$.", "7"));
    sandbox.run(&format!("stress brute.py {QUICKLY}")).exits(1).prints("it prints 1000000007, and the statement wants");
    sandbox.write("b.py", format!("{READ}print(sum(a) % (10**9 + 7))")).run(&format!("stress b.py {QUICKLY}")).exits(3);
}

#[test]
fn where_several_answers_are_right_only_yes_against_no_is_wrong() {
    needs!("python3");
    let sandbox = Sandbox::new();
    let odd_one =
        |pick: &str| format!("{READ}odd = [x for x in a if x % 2]\nprint(f'YES\\n{{{pick}(odd)}}' if odd else 'NO')");
    sandbox.write(
        "statement.md",
        statement("", "Print NO, or YES and an odd value. You may print any of them.", "YES\n3"),
    );
    sandbox.write("brute.py", odd_one("min")).write("a.py", odd_one("max"));
    sandbox.run(&format!("stress a.py brute.py {QUICKLY}")).exits(3).prints("may be right too");
    sandbox.run(&format!("stress a.py brute.py {QUICKLY} --input '{DESCRIPTION}'")).exits(3).prints("may be right too");
    sandbox.write("b.py", odd_one("max").replace("in a if", "in a[:3] if"));
    sandbox.run(&format!("stress b.py brute.py {QUICKLY}")).exits(1).prints("expected YES, got NO");
    sandbox.run(&format!("stress a.py brute.py {QUICKLY} --checker tokens --corpus other")).exits(1);
}

#[test]
fn a_folder_keeps_its_own_limits_and_another_problems_statement_is_left_out() {
    needs!("python3");
    let sandbox = with_a_sum("");
    sandbox
        .write("ants/problem.toml", "version = 1\ntime_limit = 5")
        .write("ants/Ants - A Judge.html", sandbox.read("statement.md"));
    sandbox.run(&format!("stress ants a.py brute.py {QUICKLY}")).exits(1).complains("Judge.html: 5 s");
    let other = sandbox.run("stress 'head -n 1' cat --input 'X: 1..9' --cases 20");
    assert!(!other.err.contains("read statement.md"), "{}", other.err);
}

#[test]
fn a_folder_keeps_the_checker_that_it_names() {
    needs!("python3");
    let sandbox = Sandbox::new();
    sandbox.write("ants/statement.md", statement("", "Print the weights.", "3 4"));
    sandbox.write("a.py", format!("{READ}print(*a, sep='\\n')")).write("brute.py", format!("{READ}print(*a)"));
    let stress = format!("stress ants a.py brute.py {QUICKLY} --no-self-checks");
    sandbox.write("ants/problem.toml", "version = 1").run(&stress).exits(0);
    sandbox.write("ants/problem.toml", "version = 1\nchecker = \"lines\"").run(&stress).exits(1);
}

#[test]
fn a_pdf_needs_its_tool() {
    let sandbox = Sandbox::new();
    sandbox.write("a.pdf", "%PDF-1.4");
    sandbox
        .shell("program=$(command -v harness); PATH= $program infer --statement a.pdf")
        .exits(2)
        .complains("`pdftotext`, which is not installed");
}

const WITH_QUERIES: &str = "T: 1..3; repeat T { n: 2..5, s: string(n, \"ab\"); tree(n) as u v, w: 1..9; \
    repeat n { k: 0..2, row[k]: 1..n }; repeat 2 { either { 1, x: 1..n } or { \"ask\" } } }";

#[test]
fn skeletons_read_the_input_into_its_names_and_overwrite_nothing() {
    needs!("python3", "g++");
    let sandbox = Sandbox::new();
    sandbox
        .write("in.txt", WITH_QUERIES)
        .write("1.in", "1\n2 ab\n1 2 7\n0\n2 2 1\n1 2\nask\n")
        .write("2.in", "1\n2 ab\n1 2 10\n0\n0\nask\nask\n");
    let work = "Work the answer out in the plainest way, and print it.";
    for (ending, printing) in
        [("py", "\n    print(s, w[0], row[1][1])"), ("cpp", "\ncout << s << ' ' << w[0] << ' ' << row[1][1];")]
    {
        let call = format!("new --input in.txt --brute b.{ending} --checker c.{ending} --validator v.{ending}");
        sandbox.run(&call).exits(0);
        let brute = sandbox.read(&format!("b.{ending}")).replace(work, printing);
        sandbox.write(&format!("b.{ending}"), &brute).run(&format!("run b.{ending} 1.in")).exits(0).prints("ab 7 1");
        sandbox.run(&format!("validate --validator v.{ending} 1.in")).exits(0);
        sandbox.run(&format!("validate --validator v.{ending} 2.in")).exits(1).prints("w is out of range");
        let checked = format!("stress 'echo 1' 'echo 2' --input in.txt --checker c.{ending} --cases 5 --budget 0");
        sandbox.run(&checked).exits(1).prints("differs from the answer");
        sandbox.run(&call).exits(2).complains("exists already");
        assert_eq!(sandbox.read(&format!("b.{ending}")), brute);
    }
    sandbox.run("new --input in.txt --brute x.py --checker x.rs").exits(2).complains("must end in .py or .cpp");
    assert!(!sandbox.path("x.py").exists());
}

#[test]
fn a_validators_skeleton_takes_the_least_of_a_huge_power_and_a_number() {
    needs!("g++");
    let sandbox = Sandbox::new();
    sandbox.run("new --validator valid.cpp --input 'N: 1..100, K: 1..min(2^N, 50)'").exits(0);
    sandbox.write("fits.in", "100 50\n").run("validate --validator valid.cpp fits.in").exits(0);
    sandbox.write("above.in", "100 51\n").run("validate --validator valid.cpp above.in").exits(1);
}

#[test]
fn a_source_with_no_tests_is_tested_on_the_samples_of_its_statement() {
    needs!("python3");
    let sandbox = Sandbox::new();
    // The input's layout is not understood, and need not be.
    let statement = |output: &str| {
        format!(
            "# Thirds\n## Input\nSome numbers.\n## Output\n{output}\n## Sample Input\n```\n1\n```\n## Sample Output\n```\n0.333333\n```\n"
        )
    };
    sandbox.write("p/a.py", "print('%.4f' % (int(input()) / 3))").write("p/b.py", "print(0.4)");
    sandbox
        .write("p/statement.md", statement("Print a third of it. An absolute error of at most $10^{-3}$ is accepted."));
    sandbox.run("test p/a.py").exits(0).prints("sample-1");
    sandbox.run("test p/b.py").exits(1).prints("expected 0.333333, got 0.4");
    sandbox.write(
        "p/statement.md",
        statement("Print a number below it. If there are multiple answers, print any of them."),
    );
    let ran = sandbox.run("test p/b.py");
    ran.exits(3).prints("it differs from the answer, and may be right too").prints("INCONCLUSIVE");
    assert!(!ran.out.contains("WA") && !ran.out.contains("AC"), "{}", ran.out);
    sandbox.write("p/1.in", "6").write("p/1.out", "2.0000");
    assert!(!sandbox.run("test p/a.py").exits(0).out.contains("sample-1"));
}

#[test]
fn the_tests_of_a_source_are_judged_as_its_statement_says() {
    needs!("python3");
    let statement = "# Thirds\n## Input\nThe only line has an integer $n$ ($1 \\le n \\le 9$).\n## Output\nPrint a third of it. An \
        absolute error of at most $10^{-3}$ is accepted.\n## Sample Input\n```\n1\n```\n## Sample Output\n```\n0.333333\n```\n";
    for settings in [None, Some("version = 1\nsamples = ['1.in']")] {
        let sandbox = Sandbox::new();
        settings.map(|text| sandbox.write("p/problem.toml", text));
        sandbox.write("p/a.py", "print('%.4f' % (int(input()) / 3))").write("p/b.py", "print(0.4)");
        sandbox.write("p/statement.md", statement);
        for (input, answer) in [("1", "0.333333"), ("2", "0.666667")] {
            sandbox.write("p/1.in", input).write("p/1.out", answer);
            let ran = sandbox.run("test p/a.py");
            assert!(!ran.exits(0).complains("floats:1e-3").out.contains("sample-1"));
            sandbox.run("test p/b.py").exits(1);
            sandbox.run("test p/a.py --checker lines").exits(1);
        }
        // This is no input of that statement, which may then be another problem's.
        sandbox.write("p/1.in", "100").write("p/1.out", "33.333333").run("test p/a.py").exits(1);
    }
    let sandbox = Sandbox::new();
    sandbox.write("p/problem.toml", "version = 1\nchecker = 'lines'").write("p/statement.md", statement);
    sandbox.write("p/a.py", "print(0.3333)").write("p/1.in", "1").write("p/1.out", "0.333333");
    sandbox.run("test p/a.py").exits(1);
}
