use crate::sandbox::*;
use std::io::Write;

fn test_names(ran: &Ran) -> Vec<String> {
    ran.json()["solutions"][0]["tests"]
        .as_array()
        .unwrap()
        .iter()
        .map(|test| test["name"].as_str().unwrap().into())
        .collect()
}

#[test]
fn tests_are_read_as_users_have_them_in_folders_and_archives() {
    let namings: [[(&str, &str); 2]; 6] = [
        [("test/sample-2.in", "test/sample-2.out"), ("test/sample-10.in", "test/sample-10.out")],
        [("2.in", "2.ans"), ("10.in", "10.ans")],
        [("I.2", "O.2"), ("I.10", "O.10")],
        [("t/t.in.2a", "t/t.out.2a"), ("t/t.in.10a", "t/t.out.10a")],
        [("t.in2", "t.ou2"), ("t.in10", "t.ou10")],
        [("tests/02", "tests/02.a"), ("tests/10", "tests/10.a")],
    ];
    for naming in namings {
        let sandbox = Sandbox::new();
        let mut archive = zip::ZipWriter::new(std::fs::File::create(sandbox.path("set.zip")).unwrap());
        let files = naming.iter().flat_map(|&(input, answer)| [(input, "\u{feff}1 2\r\n3"), (answer, "1 2\n3\n")]);
        for (name, content) in files.chain([("__MACOSX/._2.in", ""), ("README.txt", "")]) {
            sandbox.write(&format!("set/{name}"), content);
            archive.start_file(name, zip::write::SimpleFileOptions::default()).unwrap();
            archive.write_all(content.as_bytes()).unwrap();
        }
        archive.finish().unwrap();
        for tests in ["set", "set.zip"] {
            let ran = sandbox.run(&format!("judge --tests {tests} --solution cat --checker exact --json"));
            assert_eq!(test_names(ran.exits(0)), naming.map(|(input, _)| input));
        }
    }
}

#[test]
fn coci_groups_score_together_and_its_samples_score_nothing() {
    let sandbox = Sandbox::new();
    for (name, answer) in [("t.dummy.@.1", "0"), ("t.@.1a", "1"), ("t.@.1b", "0"), ("t.@.2a", "1"), ("t.@.2b", "1")] {
        sandbox
            .write(&format!("t/{}", name.replace('@', "in")), "1")
            .write(&format!("t/{}", name.replace('@', "out")), answer);
    }
    assert_eq!(sandbox.run("judge --tests t --solution cat --json").exits(1).json()["solutions"][0]["score"], 50.0);
}

#[test]
fn unusable_tests_get_a_clear_message() {
    let sandbox = Sandbox::new();
    sandbox.write("not.zip", "text");
    let mut archive = zip::ZipWriter::new(std::io::Cursor::new(Vec::new()));
    archive.start_file("1.in", zip::write::SimpleFileOptions::default()).unwrap();
    archive.write_all(&[b'1'; 5000]).unwrap();
    let bytes = archive.finish().unwrap().into_inner();
    let size_at = bytes.windows(4).position(|mark| mark == b"PK\x01\x02").unwrap() + 24;
    for (name, size) in [("huge.zip", 3_u32 << 30), ("lying.zip", 10)] {
        sandbox.write(name, [&bytes[..size_at], &size.to_le_bytes(), &bytes[size_at + 4..]].concat());
    }
    let rows = [
        ("a.xml", "is no input"),
        ("tmp", "it is empty"),
        ("not.zip", "neither a folder nor a zip"),
        ("huge.zip", "limit of 1 GiB"),
        ("lying.zip", "more than the archive says"),
    ];
    for (tests, words) in rows {
        sandbox.run(&format!("judge dogs --solution cat --tests {tests}")).exits(2).complains(words);
    }
}

#[test]
fn our_own_exports_keep_their_subtasks_and_a_wrong_answer_comes_with_its_bisect_command() {
    needs_linux!();
    needs!("gcc");
    let sandbox = Sandbox::new();
    let subtasks = "[[subtasks]]\npoints = 64\nrequire = 'N < 1000'\n[[subtasks]]\npoints = 96\n";
    sandbox.write("p/problem.toml", format!("version = 1\ninput = 'N: 1..10^6'\nsolution = 'a.c'\n{subtasks}"));
    sandbox.write("p/a.c", "#include <stdio.h>\nint main() { for (int c; (c = getchar()) >= 0;) putchar(c); }");
    sandbox.write("small.sh", "read n; echo $((n % 1000))");
    for format in ["plain", "dmoj", "kattis", "cms"] {
        sandbox.run(&format!("testset p --out set --format {format}")).exits(0);
        let ran = sandbox.run("judge p --tests set --solution 'sh small.sh' cat --json");
        let solutions = ran.exits(1).json()["solutions"].clone();
        assert_eq!([&solutions[0]["score"], &solutions[1]["score"]], [64.0, 160.0], "{format}");
    }
    let ran = sandbox.run("judge p --solution 'sh small.sh'");
    let command = ran
        .prints("64 / 160")
        .prints("diff (")
        .out
        .lines()
        .find_map(|line| line.strip_prefix("to minimize it"))
        .unwrap();
    sandbox.shell(&format!("{command} --budget 0")).exits(1).prints("the whole test");
}

#[test]
fn a_solution_must_get_what_it_declares() {
    needs!("python3");
    let sandbox = Sandbox::new();
    sandbox.write("p/problem.toml", "version = 1\ninput = 'N: 1..999'\nsolution = 'cat'\n[[subtasks]]\npoints = 30\nrequire = 'N < 100'\n[[subtasks]]\npoints = 70");
    sandbox.run("testset p --out set").exits(0);
    for (declared, code) in [
        ("AC WA", 0),
        ("AC TLE|FAIL", 0),
        ("WA", 0),
        ("AC", 1),
        ("WA WA", 1),
        ("AC RE", 1),
        ("AC WRONG", 2),
        ("AC WA WA", 2),
    ] {
        sandbox.write("a.py", format!("# harness-expect: {declared}\nprint(int(input()) % 100)"));
        sandbox.run("judge p --tests set --solution a.py").exits(code);
    }
}

#[test]
fn no_file_is_passed_over_in_silence() {
    let sandbox = Sandbox::new();
    for (name, content) in [
        ("1.in", "1"),
        ("1.ans", "1"),
        ("1.out", "stale"),
        ("2.out", "2"),
        ("3.IN", "3"),
        ("3.OUT", "4"),
        ("a.cpp", ""),
    ] {
        sandbox.write(&format!("t/{name}"), content);
    }
    let ran = sandbox.run("judge --tests t --solution cat");
    ran.exits(1)
        .prints("50 / 100")
        .prints("on 3.IN")
        .complains("1.ans is taken as the answer")
        .complains("not run: 2.out\n");

    let mut archive = zip::ZipWriter::new(std::fs::File::create(sandbox.path("t.zip")).unwrap());
    let options = zip::write::SimpleFileOptions::default();
    archive.start_file("a/1.in", options).unwrap();
    archive.write_all(b"1").unwrap();
    for (link, target) in
        [("a/1.out", "1.in"), ("b/2.in", "../a/1.in"), ("b/2.out", "../a/1.out"), ("3.in", "/etc/passwd")]
    {
        archive.add_symlink(link, target, options).unwrap();
    }
    archive.finish().unwrap();
    let ran = sandbox.run("judge --tests t.zip --solution cat --json");
    assert_eq!(test_names(ran.exits(0).complains("not run: 3.in")), ["a/1.in", "b/2.in"]);
}

#[test]
fn a_manifest_is_neither_ignored_nor_taken_on_trust() {
    let sandbox = Sandbox::new();
    sandbox.run("testset --input 'N: 1..99' --brute cat --time-limit 1 --out set").exits(0);
    let (manifest, judge) = (sandbox.read("set/manifest"), "judge --tests set --solution cat");
    sandbox.run(judge).exits(0).complains("the limits are 1 s");
    sandbox.write("set/manifest", format!("\u{feff}{manifest}")).run(judge).exits(0).complains("the limits are 1 s");
    let damaged = [
        (manifest[..manifest.len() / 2].to_string(), "is damaged"),
        (String::new(), "is damaged"),
        (format!("// a note\n{manifest}"), "is damaged"),
        (manifest.replace("\"version\": 1", "\"version\": 2"), "has version 2"),
        (manifest.replace("\"subtask\": 1", "\"subtask\": 0"), "no tests for subtask 1"),
    ];
    for (content, words) in damaged {
        sandbox.write("set/manifest", content).run(judge).exits(2).complains(words);
    }
    sandbox.write("set/manifest", "a list of files").run(judge).exits(0).complains("not a manifest that harness wrote");
    sandbox
        .write("set/manifest", manifest)
        .shell(&format!("truncate -s 0 set/1-01-*; harness {judge}"))
        .complains("changed since");
}

#[test]
fn an_input_with_no_answer_is_run_and_shown_and_is_no_pass() {
    let sandbox = Sandbox::new();
    sandbox.write("t/in/1.txt", "1").write("t/out/1.txt", "1").write("t/in/2.txt", "22").write("big", "333");
    sandbox.write("c.sh", "cmp -s $2 $3");
    sandbox
        .run("judge --tests t --solution cat")
        .exits(0)
        .prints("no answer, not compared")
        .prints("it printed\n  22\n");
    let tests = sandbox.run("judge --tests t --solution cat --json").json()["solutions"][0]["tests"].clone();
    assert!(tests[0]["verdict"] == "AC" && tests[1]["verdict"].is_null() && tests[1]["unanswered"] == true);
    sandbox.run("judge --tests t --solution cat --checker 'sh c.sh'").exits(0).prints("no answer, not compared");
    sandbox.run("judge --tests t --solution 'grep 1'").exits(1).prints("RE");
    sandbox.run("judge --tests t --solution 'tr 2 3' --brute cat").exits(1).prints("expected 22, got 33");

    sandbox.run("judge --tests t/in/1.txt --solution 'echo 5'").exits(1).prints("expected 1, got 5");
    sandbox.shell("cp /bin/sh big.out").exits(0);
    let alone = sandbox.run("judge --tests big --solution cat");
    assert!(!alone.exits(2).prints("  333\n").complains("big has no answer").out.contains("AC"));
}

#[test]
fn many_tests_or_solutions_fit_a_screen_unless_all_is_asked_for() {
    let sandbox = Sandbox::new();
    for number in 1..=60 {
        sandbox
            .write(&format!("t/{number}.in"), number.to_string())
            .write(&format!("t/{number}.out"), number.to_string());
    }
    sandbox.run("testset --input 'N: 1..999; A[N]: 1..99' --brute cat --out set").exits(0);
    let rows = [
        ("t --solution 'sed s/59/0/'", "59 of 60"),
        ("set --solution cat 'echo 0'", "subtask 1"),
        ("t --solution cat 'sed s/1/0/' 'sed s/2/0/' 'sed s/3/0/' false", "false on 1.in: RE"),
    ];
    for (call, words) in rows {
        let ran = sandbox.run(&format!("judge --tests {call}"));
        assert!(ran.exits(1).prints(words).prints("--full").out.lines().count() <= 24, "{}", ran.out);
        assert!(ran.out.lines().take_while(|line| !line.is_empty()).all(|line| line.len() <= 100), "{}", ran.out);
    }
    sandbox.run("judge --tests t --solution cat --full").exits(0).prints("\n37.in ");
}

#[test]
fn a_solution_that_does_not_compile_stops_no_other() {
    needs!("python3");
    let sandbox = Sandbox::new();
    sandbox.write("1.in", "1").write("1.out", "1").write("bad.py", "print(").write("good.py", "print(1)");
    sandbox
        .run("test bad.py good.py")
        .exits(125)
        .prints("100 / 100")
        .prints("bad.py does not compile")
        .complains("SyntaxError");
    let solutions = sandbox.run("test bad.py good.py --json").exits(125).json()["solutions"].clone();
    assert_eq!([&solutions[0]["verdict"], &solutions[1]["verdict"]], ["CE", "AC"]);
    assert_eq!(sandbox.run("test bad.py --json").exits(125).out, "");
}

#[test]
fn an_interrupted_judging_shows_what_it_has_found() {
    let sandbox = Sandbox::new();
    sandbox.write("t/1.in", "1").write("t/1.out", "1").write("t/2.in", "2").write("t/2.out", "2");
    sandbox.write("a.sh", format!("[ $(cat) = 1 ] || {{ mkdir {}; sleep 1000; }}", sandbox.path("second").display()));
    let child = sandbox.command("judge --tests t --solution cat 'sh a.sh' --jobs 1 --time-limit 500").spawn().unwrap();
    eventually("the second test runs", || sandbox.path("second").exists());
    signal(&child, rustix::process::Signal::INT);
    Ran::from(child.wait_with_output().unwrap()).exits(130).prints("100 / 100").complains("`sh a.sh` got WA on 1.in");
}

#[test]
fn a_set_is_judged_under_its_manifests_limits_unless_a_flag_says_otherwise() {
    let sandbox = Sandbox::new();
    sandbox.run("testset --input 'N: 1..2' --brute cat --time-limit 0.2 --memory-limit 64 --out set").exits(0);
    let limits_with = |flags: &str| {
        sandbox.run(&format!("judge --tests set --solution cat --report a.html {flags}")).exits(0);
        sandbox.read("a.html").split_once("time against ").unwrap().1.split_once(" MiB").unwrap().0.to_string()
    };
    assert_eq!(limits_with(""), "0.2 s, and memory against 64");
    assert_eq!(limits_with("--time-limit 3"), "3 s, and memory against 64");
    sandbox.run("judge --tests set --brute cat --solution 'echo 0'").exits(1).prints("--time-limit 0.2");
}

#[test]
fn tests_that_need_no_answer_file_have_points() {
    let sandbox = Sandbox::new();
    sandbox.write("t/1.in", "1").write("t/2.in", "2").write("i.sh", "cat $1; read n; [ \"$n\" = $(cat $1) ]");
    for judge in ["--interactor 'sh i.sh'", "--brute cat"] {
        sandbox.run(&format!("judge --tests t {judge} --solution 'head -n 1'")).exits(0).prints("100 / 100");
        sandbox
            .run(&format!("judge --tests t {judge} --solution 'sh -c \"read n; echo 1\"'"))
            .exits(1)
            .prints(" 50 / 100");
    }
}

#[test]
fn a_failure_that_is_declared_takes_one_line() {
    needs!("python3");
    let sandbox = Sandbox::new();
    let settings = "version = 1\ninput = 'N: 1..9'\nsolution = 'a.py'\n[[solutions]]\nfile = 'b.py'\nexpect = ['WA']";
    sandbox.write("p/problem.toml", settings).write("p/a.py", "print(input())").write("p/b.py", "print(1)");
    let brief = sandbox.run("judge p");
    brief.exits(0).prints("b.py gets what it declares: WA on 1-");
    assert!(!brief.out.contains("to minimize it"), "{}", brief.out);
    sandbox.run("judge p --full").exits(0).prints("to minimize it");
}
