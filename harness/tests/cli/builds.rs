//! What runs is what the files say now.

use crate::sandbox::*;

const JUDGE: &str = "harness judge --tests t --solution a.c";
const PRINTS_VALUE: &str = "#include <stdio.h>\nint main() { printf(\"%d\", VALUE); }";

/// Its one test wants the output 1.
fn with_source(head: &str) -> Sandbox {
    let sandbox = Sandbox::new();
    sandbox.write("t/1.in", "").write("t/1.out", "1").write("a.c", format!("{head}\n{PRINTS_VALUE}"));
    sandbox
}

#[test]
fn an_edited_header_is_built_again_and_compiler_errors_are_shown() {
    needs!("g++");
    let sandbox = Sandbox::new();
    sandbox.write("a b/a.cpp", "#include <cstdio>\n#include \"my value.h\"\nint main() { printf(\"%d\", VALUE); }");
    for (header, verdict) in [("#define VALUE 1", "AC"), ("#define VALUE 2", "WA"), ("#define VALUE 1", "AC")] {
        assert_eq!(sandbox.write("a b/my value.h", header).verdict("a b/a.cpp", "", "1", "1")["verdict"], verdict);
    }
    sandbox.write("a b/my value.h", "").run("stress maze --solution 'a b/a.cpp'").exits(125).complains("a.cpp:3");
    sandbox
        .run("stress --input 'N: 1..1' --solution cat --brute 'a b/a.cpp'")
        .exits(2)
        .complains("the brute `a b/a.cpp` does not compile");
}

#[test]
fn another_include_path_or_a_header_that_appears_gives_a_new_build() {
    needs!("gcc");
    let sandbox =
        with_source("#include <value.h>\n#if __has_include(\"more.h\")\n#undef VALUE\n#define VALUE 3\n#endif");
    sandbox.write("one/value.h", "#define VALUE 1").write("two/value.h", "#define VALUE 2");
    for (paths, code) in [("CPATH=one", 0), ("CPATH=two", 1), ("C_INCLUDE_PATH=two", 1), ("CPATH=new:one", 0)] {
        sandbox.shell(&format!("{paths} {JUDGE}")).exits(code);
    }
    sandbox.write("new/value.h", "#define VALUE 2").shell(&format!("CPATH=new:one {JUDGE}")).exits(1);
    sandbox.write("more.h", "").shell(&format!("CPATH=one {JUDGE}")).exits(1).prints("got 3");
}

#[test]
fn a_header_saved_during_the_compile_gives_a_new_build() {
    needs!("gcc");
    let sandbox = with_source("#include \"value.h\"");
    let compiler = "#!/bin/sh\ngcc \"$@\" || exit\ncase \"$*\" in *a.c*) echo '#define VALUE 2' > value.h ;; esac";
    sandbox.write("value.h", "#define VALUE 1").write("cc", compiler);
    sandbox.write("config/harness/config.toml", "[languages.c]\ncompiler = './cc'");
    sandbox.shell(&format!("chmod +x cc; {JUDGE}")).exits(1).prints("got 2");
}

#[test]
fn a_build_that_is_cut_short_or_deleted_in_mid_run_is_made_again() {
    needs!("gcc");
    let sandbox = with_source("#define VALUE 1");
    let in_own_cache = |script: &str| sandbox.shell(&format!("export HARNESS_CACHE_DIR=$PWD/cache; {script}"));
    in_own_cache(&format!("{JUDGE} && truncate -s 999 cache/*/*/*/program && {JUDGE}")).exits(0);
    sandbox.write(
        "brute.sh",
        format!("[ $(cat) = 7 ] && mkdir {0}once && rm -r {0}cache; echo 1", sandbox.path("").display()),
    );
    for flags in ["--fresh", ""] {
        let stress = "harness stress --input 'N: 1..9' --solution a.c --brute 'sh brute.sh' --cases 300 --size tiny --jobs 1 --seed 1";
        assert_eq!(in_own_cache(&format!("{stress} {flags} && rmdir once")).exits(0).err, "");
    }
}

#[test]
fn a_rust_source_in_a_cargo_project_gets_its_dependencies_and_leaves_it_alone() {
    needs!("cargo");
    let sandbox = Sandbox::new();
    let package = |name: &str| format!("[package]\nname = '{name}'\nversion = '0.1.0'\nedition = '2021'\n");
    sandbox.write(
        "w/Cargo.toml",
        "[workspace]\nmembers = ['p']\n[workspace.dependencies]\nnumbers = { path = '../numbers' }",
    );
    sandbox
        .write("w/p/Cargo.toml", package("my-lib") + "[dependencies]\nnumbers.workspace = true")
        .write("w/p/src/lib.rs", "pub const TWO: u8 = 2;");
    sandbox.write("numbers/Cargo.toml", package("numbers")).write("w/p/src/bin/broken.rs", "fn main() { oops }");
    sandbox.write("w/p/src/bin/a.rs", "fn main() { println!(\"{}\", numbers::N + my_lib::TWO) }");
    for (value, verdict) in [(1, "AC"), (2, "WA")] {
        sandbox.write("numbers/src/lib.rs", format!("pub const N: u8 = {value};"));
        assert_eq!(sandbox.verdict("w/p/src/bin/a.rs", "", "", "3")["verdict"], verdict);
    }
    let forked =
        sandbox.run("stress --input 'N: 1..9' --brute 'echo 4' --solution w/p/src/bin/a.rs --cases 50 --size tiny");
    assert!(!forked.exits(0).err.contains("fork server"), "{}", forked.err);
    assert_eq!(sandbox.list("w"), ["Cargo.toml", "p"]);
    sandbox.run("judge --tests one --solution w/p/src/bin/broken.rs").exits(125).complains("oops");
    sandbox
        .write("numbers/src/lib.rs", "oops")
        .run("judge --tests one --solution w/p/src/bin/a.rs")
        .exits(2)
        .complains("dependencies");
}

#[test]
fn a_script_that_is_saved_in_mid_run_stays_as_it_was() {
    needs!("python3");
    for (solution, saved) in [("p/a.py", "p/a.py"), ("p/a.py", "p/own.py"), ("'python3 p/a.py'", "p/a.py")] {
        let sandbox = Sandbox::new();
        let above = "import os, own\nprint(open(os.path.dirname(__file__) + '/../one').read() * own.TIMES)";
        sandbox.write("p/a.py", above).write("p/own.py", "TIMES = 1").write("one", "1");
        let save = format!("cd {}; [ -e once ] && echo oops > {saved}; touch once; echo 1", sandbox.path("").display());
        let call =
            format!("stress {solution} 'sh brute.sh' --input 'N: 1..99' --size tiny --cases 6 --jobs 1 --seed 1");
        let ran = sandbox.write("brute.sh", save).run(&format!("{call} --json"));
        assert!(ran.complains("was saved during the run").json()["failure"].is_null(), "{}", ran.out);
        assert!(!ran.err.contains("differently") && sandbox.list("tmp").is_empty(), "{}", ran.err);
    }
}

#[test]
fn java_finds_a_package_of_its_own_below_a_lone_source() {
    needs!("javac");
    let sandbox = Sandbox::new();
    sandbox.write("util/F.java", "package util; public class F { public static int seven() { return 7; } }");
    let main = "public class Main { public static void main(String[] a) { System.out.println(util.F.seven()); } }";
    sandbox.write("Main.java", main).write("1.in", "").run("run Main.java 1.in").exits(0).prints("7");
}
