//! DMOJ's `init.yml`.

use super::*;
use std::io::Write;

const LIMITS: &str = "--time-limit 2 --memory-limit 256";

/// The task is to echo a number, and test K has K.
fn echo(settings: &str) -> Sandbox {
    let sandbox = Sandbox::new();
    sandbox.write("p/init.yml", settings);
    for (number, ending) in (1..=5).flat_map(|number| [(number, "in"), (number, "out")]) {
        sandbox.write(&format!("p/{number}.{ending}"), format!("{number}\r\n"));
    }
    sandbox
}

/// Gives the score of a solution that adds so much to one number.
fn score(sandbox: &Sandbox, flags: &str, wrong_on: u32, error: &str) -> f64 {
    sandbox.write("a.py", format!("n = int(input())\nprint(n + {error} if n == {wrong_on} else n)"));
    let ran = sandbox.run(&format!("judge p a.py --json {flags}"));
    assert!(ran.code < 2, "{}", ran.err);
    ran.json()["solutions"][0]["score"].as_f64().unwrap()
}

#[test]
fn batches_dependencies_and_cases_without_points_are_scored_as_dmoj_does() {
    needs!("python3");
    let sandbox = echo(
        "points: 7\ntest_cases:\n- {in: 1.in, out: 1.out}\n- {in: 2.in, out: 2.out, points: 0}\n\
        - {points: 20, batched: [{in: 3.in, out: 3.out}]}\n- {points: 100, dependencies: [1], out: 4.out, batched: [{in: 4.in}]}\n\
        - {in: 5.in, out: 5.out, points: 1000}",
    );
    assert_eq!(
        [0, 1, 2, 3, 4, 5].map(|test| score(&sandbox, LIMITS, test, "1")),
        [1127.0, 1120.0, 7.0, 1007.0, 1027.0, 127.0]
    );
    sandbox.run("judge p a.py").exits(2).complains("give --time-limit");
}

#[test]
fn cases_come_from_an_archives_names_or_a_generator() {
    needs!("python3");
    let sandbox =
        echo("archive: t.zip\ntest_cases: {case_points: [1, 10]}\nchecker: {name: floats, args: {precision: 2}}");
    let mut archive = zip::ZipWriter::new(std::fs::File::create(sandbox.path("p/t.zip")).unwrap());
    for ((name, number), ending) in
        [("t.10.1", 3), ("t.2.1", 1), ("t.2.2", 2)].into_iter().flat_map(|it| [(it, "in"), (it, "out")])
    {
        archive.start_file(format!("{name}.{ending}"), zip::write::SimpleFileOptions::default()).unwrap();
        writeln!(archive, "{number}").unwrap();
    }
    archive.finish().unwrap();
    assert_eq!(
        [(2, "1"), (3, "1"), (3, "0.001")].map(|(test, error)| score(&sandbox, LIMITS, test, error)),
        [10.0, 1.0, 11.0]
    );

    let sandbox = echo("generator: g.py\ntest_cases: [{generator_args: [6]}, {generator_args: [7], points: 5}]");
    sandbox.write("p/g.py", "import sys\nprint(sys.argv[1])\nprint(sys.argv[1], file=sys.stderr)");
    assert_eq!([0, 6].map(|test| score(&sandbox, LIMITS, test, "1")), [6.0, 5.0]);
}

#[test]
fn a_checker_module_gives_its_points_and_an_export_is_read_back() {
    needs_linux!();
    needs!("python3");
    let sandbox = echo("checker: {name: c.py, args: {near: 2}}\ntest_cases: [{in: 1.in, out: 1.out, points: 8}]");
    let checker = "from dmoj.result import CheckerResult\ndef check(process_output, judge_output, near, **kwargs):\n\
        \x20   if not process_output.strip().isdigit():\n        return False\n    gap = abs(int(process_output) - int(judge_output))\n\
        \x20   return gap == 0 or CheckerResult(gap <= near, 2 if gap <= near else 0, 'é \"off\"')";
    sandbox.write("p/c.py", checker);
    let scores = |flags| ["0", "1", "3"].map(|error| score(&sandbox, flags, 1, error));
    assert_eq!(scores(LIMITS), [8.0, 2.0, 0.0]);
    sandbox.run(&format!("testset p --out q --format dmoj {LIMITS}")).exits(0);
    sandbox.shell("rm -r p && mv q p").exits(0);
    assert_eq!(scores(""), [8.0, 2.0, 0.0]);
}

#[test]
fn what_harness_cannot_judge_as_dmoj_does_is_refused() {
    let case = "test_cases: [{in: 1.in, out: 1.out}]";
    for (settings, words) in [
        (format!("{case}\nchecker: sorted"), "`sorted`"),
        (format!("{case}\ncustom_judge: j.py"), "j.py"),
        (format!("{case}\npoints+: '1'"), "Python code"),
        ("test_cases: [{in: 1.in, out: 1.out, checker: floats}]".into(), "of its own"),
        ("test_cases: [{in: ../a.py}]".into(), "leads outside"),
        ("test_cases: [{batched: [{in: 1.in}], dependencies: [1]}]".into(), "no earlier batch"),
    ] {
        echo(&settings).write("a.py", "").run(&format!("judge p a.py {LIMITS}")).exits(2).complains(words);
    }
}
