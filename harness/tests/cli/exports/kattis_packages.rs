//! Both versions of Kattis's format, read back as packages.

use super::*;

const FORMATS: [&str; 2] = ["kattis", "kattis-2025-09"];

fn echo(more: &str) -> Sandbox {
    let sandbox = Sandbox::new();
    let settings = "version = 1\ninput = 'N: 1..99'\nsolution = 'a.py'\nsamples = ['1.in']\ntime_limit = 2.5";
    let wrong = "[[solutions]]\nfile = 'b.py'\nexpect = ['WA']";
    sandbox.write("p/problem.toml", format!("{settings}\n{more}\n{wrong}")).write("p/1.in", "5");
    sandbox.write("p/a.py", "print(input())").write("p/b.py", "print(max(2, int(input())))");
    sandbox
}

fn score_of(sandbox: &Sandbox, name: &str) -> f64 {
    let judged = sandbox.run("judge set --json").exits(0).json();
    let solutions = judged["solutions"].as_array().unwrap();
    solutions.iter().find(|solution| solution["name"].as_str().unwrap().ends_with(name)).unwrap()["score"]
        .as_f64()
        .unwrap()
}

#[test]
fn with_no_subtasks_a_package_is_pass_fail_and_has_its_credits() {
    needs_linux!();
    needs!("python3");
    let credits = "author = ['A: a', 'B']\nsource = 'Cup'\nlicence = 'CC BY'\n[[tests]]\nsize = 'min'\nfamily = 'low'";
    for format in FORMATS {
        let sandbox = echo(credits);
        sandbox.run(&format!("testset p --out set --format {format}")).exits(0);
        let settings = sandbox.read("set/problem.yaml");
        for words in ["type: 'pass-fail'", "A: a", "'Cup'", "license: 'cc by'", "uuid: '"] {
            assert!(settings.contains(words), "no {words} in\n{settings}");
        }
        assert!(
            sandbox.path("set/data/secret/1-01-low-min.in").exists()
                && sandbox.list("set/submissions") == ["accepted", "wrong_answer"]
        );
        assert_eq!(score_of(&sandbox, "b.py"), 0.0);
        sandbox.run("testset set --out again --format kattis-2025-09").exits(0);
        let uuid = settings.lines().find(|line| line.starts_with("uuid")).unwrap();
        assert!(sandbox.read("again/problem.yaml").contains(uuid));
    }
    for (wrong, words) in
        [("license = 'mit'", "`mit`"), ("license = 'cc0'", "needs an `author`"), ("uuid = '7'", "`uuid`")]
    {
        echo(wrong).run("list p").exits(2).complains(words);
    }
}

#[test]
fn an_included_test_and_the_binary_are_there_once() {
    needs_linux!();
    needs!("python3");
    let subtasks = "checker = 'c.py'\n[[subtasks]]\npoints = 30\n[[subtasks]]\npoints = 70\nincludes = [1]\n\
        [[tests]]\nsubtask = 1\nsize = 'min'\nfamily = 'low'\n[[tests]]\nsize = 'max'\nfamily = 'high'";
    for (format, links) in FORMATS.into_iter().zip([3, 1]) {
        let sandbox = echo(subtasks);
        sandbox
            .write("p/c.py", "import sys\nsys.exit(open(sys.argv[2], 'rb').read() != open(sys.argv[3], 'rb').read())");
        for call in ["", "--check", ""] {
            assert!(
                !sandbox.run(&format!("testset p --out set --format {format} {call}")).exits(0).err.contains("edited")
            );
        }
        let count = |tests: &str| sandbox.shell(&format!("find set {tests}")).out.lines().count();
        assert_eq!([count("-type f -name harness"), count("-type f -name '*.in'"), count("-type l")], [1, 3, links]);
        assert_eq!(
            [
                score_of(&sandbox, "a.py"),
                sandbox.run("judge set p/b.py --json").json()["solutions"][0]["score"].as_f64().unwrap()
            ],
            [100.0, 0.0]
        );
        sandbox.run("testset p --out set").exits(0);
        assert_eq!(count("-type l"), 0);
    }
}

#[test]
fn an_interactive_sample_is_a_dialogue_without_the_secret() {
    needs_linux!();
    needs!("python3");
    let sandbox = Sandbox::new();
    let settings = "version = 1\ninput = 'N: 1..999'\ninteractor = 'i.py'\nsamples = ['1.in']\n[[tests]]\nsize = 'min'";
    sandbox.write("p/problem.toml", settings).write("p/1.in", "731").write("a.py", "print(int(input()) + 1)");
    sandbox.write(
        "p/i.py",
        "import sys\nn = int(open(sys.argv[1]).read()) % 10\nprint(n, flush=True)\nsys.exit(input() != str(n + 1))",
    );
    sandbox.run("testset p --out set --format kattis").exits(2).complains("give a --solution to play it");
    for format in FORMATS {
        sandbox.run(&format!("testset p --out set --format {format} --solution a.py")).exits(0);
        assert_eq!(sandbox.read("set/data/sample/0-01-sample.interaction"), "<1\n>2\n");
    }
    assert_eq!(sandbox.read("set/data/sample/0-01-sample.in.download"), "1\n");
}

#[test]
fn an_archive_is_written_checked_and_judged_but_never_replaces_a_users() {
    needs_linux!();
    needs!("python3");
    let sandbox = echo("[[tests]]\nsize = 'min'\nfamily = 'low'");
    let write = "testset p --out up/echo.zip --format kattis";
    sandbox.run(write).exits(0).prints("wrote 2 tests to up/echo.zip");
    let first = std::fs::read(sandbox.path("up/echo.zip")).unwrap();
    sandbox.run(write).exits(0);
    assert!(first == std::fs::read(sandbox.path("up/echo.zip")).unwrap() && sandbox.list("up") == ["echo.zip"]);
    sandbox.run("testset p --out up/echo.zip --check").exits(0).prints("up/echo.zip matches");
    sandbox.run("testset p --out up/echo.zip --check --seed 2").exits(1);
    sandbox.run("judge up/echo.zip").exits(0);

    let file = std::fs::File::options().read(true).write(true).open(sandbox.path("up/echo.zip")).unwrap();
    let mut archive = zip::ZipArchive::new(&file).unwrap();
    assert_eq!(archive.by_name("input_validators/harness/run").unwrap().unix_mode().unwrap() & 0o777, 0o755);
    let mut writer = zip::ZipWriter::new_append(&file).unwrap();
    writer.start_file("notes.txt", zip::write::SimpleFileOptions::default()).unwrap();
    writer.finish().unwrap();
    sandbox.run(write).exits(2).complains("its notes.txt was added or edited");
    sandbox.write("mine.zip", "mine").run("testset p --out mine.zip").exits(2).complains("harness did not write it");
    assert_eq!(sandbox.read("mine.zip"), "mine");
}
