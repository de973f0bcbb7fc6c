//! What a crash says, and whose it is.

use crate::sandbox::*;

#[test]
fn a_thread_that_dies_is_no_pass_and_its_traceback_is_shown() {
    needs!("python3");
    let sandbox = Sandbox::new();
    sandbox.write(
        "a.py",
        "import threading\ndef f(n): return g(n)\ndef g(n): return f(n)\nthreading.Thread(target=f, args=[0]).start()",
    );
    for brute in ["", "--brute cat"] {
        let ran = sandbox.run(&format!("stress --input 'N: 1..1' --solution a.py --cases 3 --budget 0 {brute}"));
        ran.exits(1).prints("RE runtime error: a thread").prints("RecursionError: maximum recursion");
    }
    sandbox.write("brute.py", "import threading\nthreading.Thread(target=lambda: 1 / 0).start()");
    sandbox.run("stress --input 'N: 1..1' --solution cat --brute brute.py").exits(2).complains("ZeroDivisionError");
}

#[test]
fn bisecting_keeps_the_exception_and_its_line() {
    needs!("python3");
    let sandbox = Sandbox::new();
    sandbox
        .write("a.py", "n = int(input())\nif n < 3: 1 / 0\nif n < 6: [][0]\n[][n]")
        .write("big.in", format!("40\n{}", "5 ".repeat(40)));
    let ran = sandbox.run("bisect --input 'N: 1..40; A[N]: 1..9' --solution a.py --test big.in");
    ran.exits(1).prints("IndexError at a.py:4").prints("where it crashes\na.py:4:").prints("input\n  6\n");
}

#[test]
fn a_sanitizers_report_leads_with_the_users_line() {
    needs!("g++");
    let sandbox = Sandbox::new();
    sandbox.write("t/1.in", "3 1").write("t/1.out", "");
    for list in ["std::vector<int> a(3);", "int a[3];"] {
        let main = "int main() { int n; scanf(\"%d\", &n);\nscanf(\"%d\", &a[n]);\nreturn a[0]; }";
        sandbox.write("a.cpp", format!("#include <cstdio>\n#include <vector>\n{list}\n{main}"));
        let ran = sandbox.run("judge --tests t --solution a.cpp --sanitize");
        let headline = ran.exits(1).out.lines().find(|line| line.starts_with("RE runtime")).unwrap();
        assert!(headline.contains(" at a.cpp:5"), "{}", ran.out);
    }
}

#[test]
fn without_the_sanitizers_libraries_an_overflow_is_still_caught() {
    needs!("gcc");
    let sandbox = Sandbox::new();
    sandbox.write("cc", "#!/bin/sh\ncase \"$*\" in *=address*) exit 1 ;; esac\nexec gcc \"$@\"").shell("chmod +x cc");
    sandbox.write("config/harness/config.toml", "[languages.c]\ncompiler = './cc'");
    sandbox.write("a.c", "#include <stdio.h>\nint main() { int n; scanf(\"%d\", &n); printf(\"%d\", n * n); }");
    assert_eq!(sandbox.verdict("a.c", "--sanitize", "3", "9")["verdict"], "AC");
    assert_eq!(sandbox.verdict("a.c", "--sanitize", "65536", "0")["verdict"], "RE");
    sandbox.run("judge --tests one --solution a.c --sanitize").complains("gets fewer checks");
}

#[test]
fn a_checked_build_names_each_fault_and_its_line() {
    needs!("g++", "rustc", "python3");
    let sandbox = Sandbox::new();
    let cpp = "#include <cstdio>\n#include <vector>\nint a[105]; int main() { int n, sum = 0; scanf(\"%d\", &n);
        if (n < 99) for (int m = 0; m < (1 << n) && m < 9; m++) sum++;
        else if (n < 999) sum = a[n];
        else sum = std::vector<int>(9)[n];
        printf(\"%d\", sum); }";
    let rust = "fn main() { let n: u32 = std::io::read_to_string(std::io::stdin()).unwrap().parse().unwrap();
        print!(\"{}\", (0..1 << n).count()); }";
    sandbox.write("a.cpp", cpp).write("a.rs", rust).write("a.py", "");
    let rows = [
        ("a.cpp", "30", None),
        ("a.cpp", "31", Some("an integer overflow at a.cpp:4")),
        ("a.cpp", "32", Some("a shift out of range at a.cpp:4")),
        ("a.cpp", "105", Some("an index out of bounds at a.cpp:5")),
        ("a.cpp", "999", Some("an index out of bounds at a.cpp:6")),
        ("a.rs", "3", None),
        ("a.rs", "31", Some("an integer overflow at a.rs:2")),
    ];
    for (source, n, fault) in rows {
        let run =
            sandbox.write("n", n).run(&format!("runs {source} n --checked --start resident --memory-limit 1")).json();
        assert_eq!((run["fault"].as_str(), run["ending"] == "Exit(0)"), (fault, fault.is_none()), "{run}");
        assert_eq!(run["start"], "fresh");
    }
    sandbox.run("runs a.py n --checked --start fresh").exits(2).complains("no checked build");
}
