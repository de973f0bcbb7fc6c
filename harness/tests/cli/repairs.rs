//! The search for a repair, with real compilers. Each search gets time enough for a busy machine, and ends when it is done.

use crate::sandbox::*;
use rustix::process::Signal;

const SUM: &str = "--input 'N: 1..50; A[N]: 1..9' --brute brute.py --seed 1 --no-self-checks";
const PYTHON: &str = "n = int(input())\na = list(map(int, input().split()))\ntotal = 0\nfor i in range(n - 1):\n    \
    total += a[i]\nprint(total)\n";

fn with_a_brute() -> Sandbox {
    let sandbox = Sandbox::new();
    sandbox.write("brute.py", "input()\nprint(sum(map(int, input().split())))\n");
    sandbox
}

/// The patch must apply, and what it gives must be right.
fn assert_repairs(file: &str, source: &str, line: u64, becomes: &str) {
    needs!("python3", "patch");
    let sandbox = with_a_brute();
    sandbox.write(file, source);
    let repair =
        &sandbox.run(&format!("stress {file} {SUM} --repair 60 --json")).exits(1).json()["failure"]["repairs"][0];
    assert_eq!((&repair["file"], &repair["line"]), (&file.into(), &line.into()), "{repair}");
    assert_eq!(repair["was"].as_str(), source.lines().nth(line as usize - 1));
    assert_eq!(repair["becomes"].as_str().unwrap().trim(), becomes);
    assert_eq!(sandbox.read(file), source);
    sandbox.shell(&format!("patch {file} {}", repair["patch"].as_str().unwrap())).exits(0);
    assert_eq!(sandbox.read(file).matches("\r\n").count(), source.matches("\r\n").count());
    sandbox.run(&format!("stress {file} {SUM} --cases 200")).exits(0);
}

#[test]
fn python_is_repaired_also_as_windows_saves_it() {
    assert_repairs("a.py", &format!("\u{feff}{}", PYTHON.replace('\n', "\r\n")), 4, "for i in range(n):");
}

#[test]
fn cpp_is_repaired() {
    needs!("g++");
    let source = "#include <cstdio>\nint main() {\n  int n, x, total = 0;\n  scanf(\"%d\", &n);\n  \
        for (int i = 0; i < n; i++) {\n    scanf(\"%d\", &x);\n    total += n;\n  }\n  printf(\"%d\\n\", total);\n}\n";
    assert_repairs("a.cpp", source, 7, "total += x;");
}

#[test]
fn c_gets_a_wider_type_which_takes_a_build_of_its_own() {
    needs!("gcc", "python3");
    let sandbox = with_a_brute();
    let source = "#include <stdio.h>\nint main(void) {\n  int n, x;\n  int total = 0;\n  scanf(\"%d\", &n);\n  \
        while (n--) { scanf(\"%d\", &x); total += x; }\n  printf(\"%d\\n\", total);\n  return 0;\n}\n";
    let ran = sandbox.write("a.c", source).run(&format!("stress a.c {} --repair 60", SUM.replace("1..9", "1..10^9")));
    ran.exits(1)
        .prints("\na.c:4:3: - int total = 0;\n         + long long total = 0;\n")
        .prints("+ printf(\"%lld\\n\", total);");
}

#[test]
fn java_is_repaired_past_edits_that_never_end() {
    needs!("javac");
    let source = "import java.util.*;\npublic class Main {\n  public static void main(String[] args) {\n    \
        Scanner in = new Scanner(System.in);\n    int n = in.nextInt(), total = 0;\n    while (n > 0) {\n      \
        total = in.nextInt();\n      n--;\n    }\n    System.out.println(total);\n  }\n}\n";
    assert_repairs("Main.java", source, 7, "total += in.nextInt();");
}

#[test]
fn rust_is_repaired() {
    let source = "fn main() {\n    let text = std::io::read_to_string(std::io::stdin()).unwrap();\n    \
        let a: Vec<i64> = text.split_whitespace().map(|x| x.parse().unwrap()).collect();\n    let mut total = 0;\n    \
        for i in 2..a.len() {\n        total += a[i];\n    }\n    println!(\"{}\", total);\n}\n";
    assert_repairs("a.rs", source, 5, "for i in 1..a.len() {");
}

#[test]
fn a_wrong_idea_gets_no_repair_but_the_lines_that_only_failing_cases_reach() {
    needs!("python3");
    let sandbox = with_a_brute();
    let source = "input()\na = list(map(int, input().split()))\nif len(set(a)) < len(a):\n    total = hash(tuple(a))\n\
        else:\n    total = sum(set(a))\nprint(total)\n";
    let ran = sandbox.write("a.py", source).run(&format!("stress a.py {SUM} --repair 60 --report r.html"));
    ran.exits(1).prints("no small edit mends it").prints("only failing ones reach this line:\na.py:4:5: total = hash(");
    assert!(sandbox.read("r.html").contains("only failing cases reach this line"));
}

#[test]
fn it_follows_the_report_by_default_also_for_replay_and_bisect_and_can_be_turned_off() {
    needs!("python3");
    let sandbox = with_a_brute();
    sandbox.write("a.py", PYTHON).write("big.in", "3\n1 2 3\n");
    let by_default =
        |arguments: &str| Ran::from(sandbox.command(arguments).env_remove("HARNESS_REPAIR").output().unwrap());
    let has_searched = |ran: Ran| !ran.exits(1).json()["failure"]["repair_search"].is_null();
    assert!(has_searched(by_default(&format!("stress a.py {SUM} --json"))));
    assert!(!has_searched(by_default(&format!("stress a.py {SUM} --json --repair 0"))));
    assert!(!has_searched(by_default(&format!("stress a.py {SUM} --json --budget 0"))));
    let problem = "--input 'N: 1..50; A[N]: 1..9' --brute brute.py --repair 60";
    for command in ["replay a.py", "bisect a.py --test big.in"] {
        let ran = sandbox.run(&format!("{command} {problem} --report r.html"));
        let (report, repair) = ran.exits(1).out.split_once("\nthis change passes all ").expect(command);
        assert!(
            report.contains("\nsaved ") && repair.contains("\na.py:4:17: - for i in range(n - 1):\n"),
            "{}",
            ran.out
        );
        assert!(sandbox.read("r.html").contains("becomes: for i in range(n):"));
    }
}

#[test]
fn stored_answers_give_a_lead_or_say_that_they_are_too_few() {
    needs!("python3");
    let sandbox = Sandbox::new();
    sandbox
        .write("a.py", PYTHON)
        .write("1.in", "3\n1 2 4\n")
        .write("1.out", "7\n")
        .write("2.in", "2\n8 0\n")
        .write("2.out", "8\n");
    let ran = sandbox.run("test a.py --repair 60");
    ran.exits(1).prints("passes all 2 cases that were tried, 1 of which failed before:\na.py:4:").prints("only a lead");
    // The patch lies among the tests now, and is none of them.
    assert!(sandbox.list(".").iter().any(|name| name.starts_with("repair-")));
    let json = sandbox.run("test a.py --repair 60 --json").exits(1).json();
    assert_eq!((&json["failure"]["repairs"][0]["lead"], &json["solutions"][0]["tests"][2]), (&true.into(), &().into()));
    sandbox
        .write("b/b.py", "a = int(input())\nb = a * 1\nc = b + 2\nd = c + 2\nprint(d + 2)\n")
        .write("b/1.in", "1\n")
        .write("b/1.out", "8\n");
    sandbox.run("test b/b.py --repair 60").exits(1).prints("too few to tell small edits on lines 1, 2, 3, 4, 5 apart");
}

#[test]
fn ctrl_c_skips_it_and_keeps_the_exit_code_but_another_signal_does_not() {
    needs!("python3");
    for (sent, code) in [(Signal::INT, 1), (Signal::TERM, 130)] {
        let sandbox = with_a_brute();
        // Only a copy lies elsewhere, and it waits there.
        let (here, sign) = (sandbox.path("a.py"), sandbox.path("copy-runs"));
        let waits = format!("import time\nif __file__ != {here:?}:\n    open({sign:?}, 'w')\n    time.sleep(100)\n");
        sandbox.write("a.py", waits + PYTHON);
        let child = sandbox.command(&format!("stress a.py {SUM} --repair 60 --time-limit 100 --json")).spawn().unwrap();
        eventually("a copy runs", || sign.exists());
        signal(&child, sent);
        let ran = Ran::from(child.wait_with_output().unwrap());
        let failure = &ran.exits(code).json()["failure"];
        assert!(failure["input"].is_string() && failure["repair_search"].is_null(), "{failure}");
        assert_eq!(sandbox.list("tmp"), [""; 0]);
    }
}

#[test]
fn a_failure_that_only_a_sanitizer_shows_is_mended_by_no_edit() {
    needs!("gcc", "python3");
    let sandbox = with_a_brute();
    let source = "#include <stdio.h>\n#include <stdlib.h>\nint main(void) {\n  int n, x, total = 0;\n  \
        volatile int *gone = malloc(4);\n  free((void *)gone);\n  x = *gone;\n  scanf(\"%d\", &n);\n  \
        while (n--) { scanf(\"%d\", &x); total += x; }\n  printf(\"%d\\n\", total);\n  return 0;\n}\n";
    let ran = sandbox.write("a.c", source).run(&format!("stress a.c {SUM} --sanitize --repair 60"));
    ran.exits(1).prints("a.c:7:3: in main").prints("no repair could be tried");
}

#[test]
fn a_generator_of_few_inputs_proves_no_repair() {
    needs!("python3");
    let sandbox = with_a_brute();
    sandbox.write("gen.py", "import sys\nx = int(sys.argv[1]) % 3 + 1\nprint(2)\nprint(x, x)\n");
    sandbox.write("a.py", "input()\nprint(int(input().split()[0]) * 3)\n");
    sandbox.run("stress a.py brute.py gen.py --seed 1 --budget 0 --repair 5").exits(1).prints("too few to show it");
}

#[test]
fn an_edit_that_passes_by_reading_outside_an_array_is_not_shown() {
    needs!("gcc", "python3");
    let sandbox = with_a_brute();
    // The first value lies where `a[-1]` would.
    let source = "#include <stdio.h>\nstruct { volatile int first, a[60], last; } s;\nint main(void) {\n  \
        int n, total = 0;\n  scanf(\"%d%d\", &n, &s.first);\n  for (int i = 1; i < n; i++) scanf(\"%d\", &s.a[i - 1]);\n  \
        for (int i = 0; i < 59; i++) total += s.a[i];\n  printf(\"%d\\n\", total);\n  return 0;\n}\n";
    let ran = sandbox.write("a.c", source).run(&format!("stress a.c {SUM} --repair 60"));
    assert!(!ran.exits(1).out.contains("i = -1"), "{}", ran.out);
}
