//! The callers of a crash, the compiler's warnings, and the debuggers.

use crate::sandbox::*;

const CRASH: &str = "#include <cstdio>\nint *table;\nint look(int i) {\n  return table[i];\n}\nint main() {\n  int n;\n  \
    scanf(\"%d\", &n);\n  printf(\"%d\\n\", n > 2 ? look(n) : n);\n}\n";

/// Types each command once its words have appeared, since these debuggers read on while the program runs.
fn converse(sandbox: &Sandbox, arguments: &str, steps: &[(&str, &str)]) -> String {
    let step = |(words, command): &(&str, &str)| {
        format!("until grep -q '{words}' said; do sleep 0.05; done; echo {command}\n")
    };
    sandbox.write("user.sh", steps.iter().map(step).collect::<String>()).write("said", "");
    sandbox.shell(&format!("timeout 60 sh user.sh | harness run {arguments} >> said")).exits(0);
    sandbox.read("said")
}

#[test]
fn a_crash_in_cpp_names_its_line_and_its_callers_in_every_command() {
    needs!("g++");
    let sandbox = Sandbox::new();
    sandbox.write("a.cpp", CRASH).write("1.in", "3\n").write("1.out", "3\n");
    let frames = "where it crashes\na.cpp:4:3: in look: return table[i];\na.cpp:9:3: from main: printf(";
    let stress = "stress a.cpp --input 'N: 1..9' --brute cat --seed 1";
    sandbox.run(stress).exits(1).prints(frames);
    sandbox.run("test a.cpp").exits(1).prints(frames);
    sandbox.run("run a.cpp 1.in").exits(1).complains(frames);
    let frames = &sandbox.run(&format!("{stress} --json")).json()["failure"]["frames"];
    assert_eq!(frames[1], serde_json::json!({"file": "a.cpp", "line": 9, "function": "main"}));
}

#[test]
fn the_frames_of_the_c_library_are_left_out() {
    needs!("clang++");
    let sandbox = Sandbox::new();
    sandbox.write("clang.toml", "[languages.cpp]\ncompiler = \"clang++\"\n").write("1.in", "");
    let ran = sandbox
        .write("a.cpp", "#include <cstdlib>\nint main() {\n  std::abort();\n}\n")
        .run("run a.cpp 1.in --config clang.toml");
    assert!(!ran.exits(1).err.contains("abort.c"), "{}", ran.err);
}

#[test]
fn an_endless_recursion_is_named_once() {
    needs!("gcc");
    let sandbox = Sandbox::new();
    let source = "int f(int n) {\n  volatile char room[99] = {0};\n  return f(n + 1) + room[n % 99];\n}\nint main(void) { return f(0); }\n";
    let ran = sandbox.write("a.c", source).write("1.in", "").shell("ulimit -s 8192; harness run a.c 1.in");
    ran.exits(1).complains("the recursion is too deep").complains("\na.c:3:3: from f, ");
    assert!(ran.err.lines().count() < 10, "{}", ran.err);
}

#[test]
fn warnings_that_mean_a_bug_are_shown_also_from_the_cache_and_doubtful_ones_only_beside_a_failure() {
    needs!("g++");
    let sandbox = Sandbox::new();
    let source = "#include <cstdio>\nint half(int n) { if (n > 0) return n + 0 >> 1; }\n\
        int main() { long long n; scanf(\"%lld\", &n); printf(\"%d\\n\", half(n) + n); }\n";
    sandbox.write("a.cpp", source).write("1.in", "2\n").write("1.out", "3\n");
    for _ in 0..2 {
        let passed = sandbox.run("test a.cpp");
        passed.exits(0).prints("the compiler warns\na.cpp:3:").prints("expects argument of type");
        assert!(!passed.out.contains("a.cpp:2:"), "{}", passed.out);
    }
    sandbox.run("run a.cpp 1.in").exits(0).complains("a.cpp:3:");
    let failed = sandbox.run("stress a.cpp --input 'N: 2..9' --brute cat --seed 1");
    failed.exits(1).prints("a.cpp:2:").prints("non-void function");
    assert!(!failed.out.contains("parentheses"), "{}", failed.out);
}

#[test]
fn the_warnings_change_no_build_under_the_users_werror_and_bury_no_error() {
    needs!("g++");
    let sandbox = Sandbox::new();
    sandbox.write("strict.toml", "[languages.cpp]\nflags = [\"-O2\", \"-Werror\"]\n").write("1.in", "");
    sandbox
        .write("a.cpp", "int main(int n, char **) { return n + 0 >> 1; }\n")
        .run("run a.cpp 1.in --config strict.toml")
        .exits(0);
    sandbox.write("strict.toml", "[languages.cpp]\nflags = [\"-Werror=return-type\"]\n");
    sandbox.write("c.cpp", "int f() {}\nint main() {}\n").run("run c.cpp 1.in --config strict.toml").exits(125);
    let refused =
        sandbox.write("b.cpp", "int f(int n) { return n + 0 >> 1; }\nint main() { nothing; }\n").run("run b.cpp 1.in");
    assert!(!refused.exits(125).complains("nothing").err.contains("parentheses"), "{}", refused.err);
}

#[test]
fn the_reports_command_starts_gdb_on_its_case() {
    needs!("g++", "gdb");
    let sandbox = Sandbox::new();
    sandbox.write("my file.cpp", CRASH.replace("n > 2", "n > LEAST"));
    let found = sandbox.run("stress 'my file.cpp' --input 'N: 1..9' --brute cat --seed 1 -D LEAST=6 --json").json();
    let command = found["failure"]["debug"].as_str().unwrap();
    let session = sandbox.shell(&format!("printf 'continue\\nprint i\\nrun\\nprint i + 100\\n' | {command}"));
    session.exits(0).prints("SIGSEGV").prints("$1 = 7").prints("$2 = 107");
    assert_eq!(sandbox.list("tmp"), [""; 0]);
}

#[test]
fn lldb_stops_in_main_with_the_input() {
    needs!("g++", "lldb");
    let sandbox = Sandbox::new();
    sandbox.write("a.cpp", CRASH).write("1.in", "7\r\n");
    let steps = [("launched", "continue"), ("SIGSEGV", "frame variable i"), ("i = 7", "quit")];
    assert!(converse(&sandbox, "a.cpp 1.in --debug=lldb", &steps).contains("(int) i = 7"));
}

#[test]
fn pdb_keeps_the_terminal_however_the_script_reads_and_stops_at_an_exception() {
    needs!("python3");
    let sandbox = Sandbox::new();
    sandbox.write("a.py", "n = int(open(0).read())\nprint([1][n])\n").write("1.in", "7\n");
    let session = sandbox.shell("printf 'continue\\np n + 100\\n' | harness run a.py 1.in --debug");
    session.exits(0).complains("IndexError").prints("a.py(2)").prints("107");
}

#[test]
fn jdb_attaches_to_a_program_that_reads_the_input() {
    needs!("javac", "jdb");
    let sandbox = Sandbox::new();
    let source = "public class Main {\n  public static void main(String[] args) {\n    \
        System.out.println(100 + new java.util.Scanner(System.in).nextInt());\n  }\n}\n";
    sandbox.write("a.java", source).write("1.in", "7\n");
    let said =
        converse(&sandbox, "a.java 1.in --debug", &[("No frames", "cont"), ("line=3", "cont"), ("^107\\|> 107", "")]);
    assert!(said.contains("line=3") && said.contains("107\n"), "{said}");
}

#[test]
fn debug_says_what_it_cannot_do() {
    let sandbox = Sandbox::new();
    sandbox.write("1.in", "7\n").write("a.go", "package main\nfunc main() {}\n");
    sandbox.run("run cat 1.in --debug").exits(2).complains("needs a source file");
    sandbox.run("run a.go 1.in --debug").exits(2).complains("no debugger for the language go");
    sandbox.run("run a.go - --debug").exits(2).complains("needs the input in a file");
}
