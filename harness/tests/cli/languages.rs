//! Each language runs as on a judge.

use crate::sandbox::*;

#[test]
fn every_language_runs_from_an_awkward_folder() {
    needs!("gcc", "g++", "rustc", "python3", "javac");
    let sandbox = Sandbox::new();
    for name in ["right.c", "right.cpp", "right.rs", "right.py", "Right.java"] {
        let copy = format!("my dir/it's é/solution.{}", name.rsplit('.').next().unwrap());
        sandbox.write(&copy, sandbox.read(&format!("examples/dogs/{name}")));
        let ran = sandbox.run(&format!(
            "stress dogs --solution \"{copy}\" --cases 8 --size tiny --memory-limit 64 --corpus \"my dir/c\""
        ));
        ran.exits(0).prints("AC 8 cases");
    }
}

#[test]
fn java_gets_a_deep_stack_and_a_real_memory_limit() {
    needs!("javac");
    let sandbox = Sandbox::new();
    let main = "int n = new java.util.Scanner(System.in).nextInt(); System.out.println(n > 0 ? f(n) : new long[30000000].length);";
    sandbox.write("a.java", format!("class Deep {{ static int f(int n) {{ return n == 0 ? 1 : f(n - 1); }} public static void main(String[] a) {{ {main} }} }}"));
    assert_eq!(sandbox.verdict("a.java", "", "1000000", "1")["verdict"], "AC");
    assert_eq!(sandbox.verdict("a.java", "--memory-limit 64", "0", "30000000")["verdict"], "MLE");
}

#[test]
fn the_config_file_sets_flags_and_adds_languages() {
    needs!("gcc");
    let sandbox = Sandbox::new();
    let languages = "[languages.c]\nflags = ['-DVALUE=7']\n[languages.shell]\nextensions = ['shl']\ncompile = ['cp', '{source}', '{output}']\nrun = ['sh', '{output}']";
    sandbox.write("config/harness/config.toml", format!("version = 1\n{languages}"));
    sandbox
        .write("a.c", "#include <stdio.h>\nint main() { printf(\"%d\", VALUE); }")
        .write("{output} $x.shl", "echo 7");
    for solution in ["a.c", "{output} $x.shl"] {
        assert_eq!(sandbox.verdict(solution, "", "1", "7")["verdict"], "AC");
    }
    sandbox.write("bad.toml", "[languages.c]\nflags = ['--no-such-flag']");
    sandbox.run("stress maze --solution a.c --config bad.toml").exits(2).complains("cannot build an empty program");
}

#[test]
fn one_java_array_may_take_most_of_the_limit_and_a_larger_one_gets_a_true_message() {
    needs!("javac");
    let sandbox = Sandbox::new();
    sandbox.write("a.java", "class A { public static void main(String[] a) { System.out.println(new int[new java.util.Scanner(System.in).nextInt()].length); } }");
    assert_eq!(sandbox.verdict("a.java", "", "46000000", "46000000")["verdict"], "AC");
    assert_eq!(sandbox.verdict("a.java", "", "70000000", "70000000")["verdict"], "MLE");
    sandbox.run("judge --tests one --solution a.java").prints("it asked for more than fits in the limit of 256 MiB");
}

#[test]
fn programs_get_a_judges_locale_and_utf_8() {
    needs!("javac", "python3");
    let sandbox = Sandbox::new();
    sandbox.write("t/1.in", "").write("t/1.out", "0.50 žé").write("a.py", "print('0.50 žé')");
    sandbox.write("a.java", "class A { public static void main(String[] a) { System.out.printf(\"%.2f žé\", 0.5); } }");
    let foreign = "LC_ALL=C PYTHONIOENCODING=ascii JAVA_TOOL_OPTIONS='-Duser.language=de -Duser.country=DE'";
    sandbox.shell(&format!("{foreign} harness judge --tests t --solution a.java a.py")).exits(0);
}

#[test]
fn only_a_generator_gets_the_variables_that_name_no_place() {
    let sandbox = Sandbox::new();
    sandbox.write("a.sh", "echo ${LOCAL-no} ${PYTHONOPTIMIZE-no} $PYTHONPATH").write("1.in", "");
    let printed = |call| sandbox.shell(&format!("LOCAL=1 PYTHONOPTIMIZE=1 PYTHONPATH=lib harness {call}")).out;
    assert_eq!(printed("run 'sh a.sh' 1.in"), "no no lib\n");
    assert_eq!(printed("run 'env LOCAL=2 sh a.sh' 1.in"), "2 no lib\n");
    assert_eq!(printed("gen --gen 'sh a.sh'"), "1 1 lib\n");
}

#[test]
fn java_starts_main_and_finds_the_classes_beside_it() {
    needs!("javac");
    let sandbox = Sandbox::new();
    let class = |name, value| {
        format!("class {name} {{ public static void main(String[] a) {{ System.out.println({value}); }} }}\n")
    };
    sandbox.write("a.java", class("Util", "0") + &class("Main", "Helper.value()"));
    for (value, verdict) in [(1, "AC"), (2, "WA")] {
        sandbox.write("Helper.java", format!("class Helper {{ static int value() {{ return {value}; }} }}"));
        assert_eq!(sandbox.verdict("a.java", "", "", "1")["verdict"], verdict);
    }
    sandbox.write("a.java", "").run("run a.java").exits(125).complains("no method `main`");
}

#[test]
fn only_the_solution_is_held_to_pythons_limit_on_digits() {
    needs!("python3");
    let sandbox = Sandbox::new();
    sandbox.write("brute.py", "print(10**10000)").write("a.py", "print('1' + '0' * 10000)");
    sandbox.run("stress --input 'N: 1..1' --brute brute.py --solution a.py --cases 3").exits(0);
}

#[test]
fn the_judges_define_stays_unless_it_is_turned_off() {
    needs!("gcc");
    let sandbox = Sandbox::new();
    sandbox.write("a.c", "int main() {\n#ifndef ONLINE_JUDGE\nreturn 1;\n#endif\n}");
    for (flag, verdict) in [("-O1", "AC"), ("-UONLINE_JUDGE", "RE")] {
        sandbox.write("config/harness/config.toml", format!("[languages.c]\nflags = ['{flag}']"));
        assert_eq!(sandbox.verdict("a.c", "", "", "")["verdict"], verdict);
    }
}

#[test]
fn an_empty_variable_and_a_relative_xdg_path_count_as_unset() {
    let sandbox = Sandbox::new();
    sandbox.write("here/harness/config.toml", "broken");
    let settings = "HOME=$PWD/home HARNESS_CACHE_DIR= HARNESS_CONFIG= XDG_CACHE_HOME=here XDG_CONFIG_HOME=here";
    let ran = sandbox.shell(&format!("{settings} harness stress --input 'N: 1..1' --solution cat --brute false"));
    ran.exits(2).complains("/home/.cache/harness/");
}

#[test]
fn defines_and_include_folders_reach_each_language() {
    needs!("gcc", "rustc", "javac");
    let sandbox = Sandbox::new();
    sandbox
        .write("a.c", "#include <stdio.h>\n#include <lib.h>\nint main() { printf(\"%d\", LOCAL * N * ONE); }")
        .write("my lib/lib.h", "#define ONE 1");
    sandbox.write("a.rs", "fn main() { if cfg!(all(LOCAL, N = \"7\")) { print!(\"7\") } }");
    sandbox.write("a.java", "class A { public static void main(String[] a) { if (Boolean.getBoolean(\"LOCAL\")) System.out.print(System.getProperty(\"N\")); } }");
    for solution in ["a.c", "a.rs", "a.java"] {
        for (value, verdict) in [(7, "AC"), (8, "WA")] {
            let result = sandbox.verdict(solution, &format!("-D LOCAL -DN={value} -I 'my lib'"), "", "7");
            assert_eq!(result["verdict"], verdict, "{solution}");
        }
    }
    sandbox.run("stress maze --solution a.c -I nowhere").exits(2).complains("no folder `nowhere`");
}

#[test]
fn cpp_gets_the_newest_standard_and_an_older_source_still_builds() {
    needs!("g++");
    let sandbox = Sandbox::new();
    if sandbox.shell("g++ -std=gnu++2b -E -x c++ /dev/null").code == 0 {
        sandbox.write("new.cpp", "int main() { return 0uz + (__cplusplus <= 202002L); }");
        assert_eq!(sandbox.verdict("new.cpp", "", "", "")["verdict"], "AC");
        sandbox.write("old.cpp", "static_assert(__cplusplus <= 202002L); int main() {}");
        sandbox.run("judge --tests one --solution old.cpp").exits(0).complains("built as C++20");
    }
}

#[test]
fn an_old_source_gets_the_newest_standard_that_takes_it() {
    needs!("g++");
    let sandbox = Sandbox::new();
    sandbox.write("1.in", "ab").write("1.out", "ab");
    let source = |name: &str, more: &str| {
        let main = format!("int main() {{ cin >> ({name} + 1); cout << {name} + 1; {more} }}");
        format!("#include <iostream>\nusing namespace std;\nchar {name}[9];\n{main}")
    };
    for (name, standard) in [("s", "C++17"), ("size", "C++14"), ("next", "C++98")] {
        sandbox.write("a.cpp", source(name, "")).run("test a.cpp").exits(0).complains(&format!("built as {standard}"));
    }
    sandbox.run("test a.cpp").exits(0).complains("built as C++98");
    sandbox.write("b.cpp", "#include <stdio.h>\nchar s[9];\nint main() { gets(s); puts(s); }");
    sandbox.run("test b.cpp").exits(0).complains("built as C++11");
    let slip = sandbox.write("a.cpp", source("size", "oops;")).run("test a.cpp");
    assert!(!slip.exits(125).complains("oops").err.contains("ambiguous"), "{}", slip.err);
    sandbox.write("config/harness/config.toml", "[languages.cpp]\nflags = ['-std=c++98']");
    assert_eq!(sandbox.write("a.cpp", source("next", "")).run("test a.cpp").exits(0).err, "");
    sandbox.write("config/harness/config.toml", "[languages.cpp]\nflags = ['-std=c++11']").run("test a.cpp").exits(125);
}

#[test]
fn kotlin_gets_javas_stack_and_memory() {
    needs!("kotlinc", "java");
    let sandbox = Sandbox::new();
    let main = "val n = readLine()!!.toInt(); println(if (n > 0) depth(n) else IntArray(-n).size)";
    sandbox.write(
        "my a.kt",
        format!("fun depth(n: Int): Int = if (n == 0) 0 else 1 + depth(n - 1)\nfun main() {{ {main} }}"),
    );
    for (number, verdict) in [(1_000_000_i32, "AC"), (-46_000_000, "AC"), (-70_000_000, "MLE")] {
        let result = sandbox.verdict("my a.kt", "--time-limit 9", &number.to_string(), &number.abs().to_string());
        assert_eq!(result["verdict"], verdict, "{number}");
    }
}

#[test]
fn go_is_built_again_when_a_package_of_its_module_changes() {
    needs!("go");
    let sandbox = Sandbox::new();
    sandbox.write("m/go.mod", "module mine\n\ngo 1.16\n");
    sandbox.write(
        "m/a.go",
        "package main\nimport (\"fmt\"; \"mine/lib\")\nfunc main() { fmt.Println([]int{5, 6}[lib.At]) }",
    );
    for (index, verdict) in [(0, "AC"), (1, "WA"), (2, "RE")] {
        sandbox.write("m/lib/lib.go", format!("package lib\nvar At = {index}"));
        assert_eq!(sandbox.verdict("m/a.go", "", "", "5")["verdict"], verdict);
    }
    sandbox.run("judge --tests one --solution m/a.go").prints("an index out of bounds at a.go:3");
    sandbox.write("m/a.go", "package main\nfunc main() { oops }").run("judge --tests one --solution m/a.go").exits(125);
}

#[test]
fn a_go_source_may_have_any_name() {
    needs!("go");
    let sandbox = Sandbox::new();
    sandbox.write("1.in", "").write("1.out", "").write("go.mod", "module mine\n\ngo 1.16\n");
    sandbox.write("lib/lib.go", "package lib\nvar At = 2");
    for name in ["A_Unit_test.go", "_.go", "B_Broken_windows.go"] {
        sandbox.write(name, "package main\nimport \"mine/lib\"\nfunc main() { _ = []int{5}[lib.At] }");
        sandbox.run(&format!("judge --tests 1.in --solution {name}")).exits(1).prints(&format!("bounds at {name}:3"));
    }
}

#[test]
fn a_pypy_shebang_is_honoured_or_its_absence_is_told() {
    needs!("pypy3", "python3");
    let sandbox = Sandbox::new();
    let script = |first: &str| format!("#!{first}\r\nimport sys\r\nprint(sys.implementation.name)");
    for first in ["/usr/bin/env pypy3", " /nowhere/pypy3"] {
        assert_eq!(sandbox.write("a.py", script(first)).verdict("a.py", "", "", "pypy")["verdict"], "AC");
    }
    sandbox
        .write("a.py", script("/usr/bin/env pypy9"))
        .run("judge --tests one --solution a.py")
        .complains("`pypy9`, which is not installed");
}

#[test]
fn a_python2_shebang_is_honoured_or_its_absence_is_told() {
    needs!("python3");
    let sandbox = Sandbox::new();
    let says_its_interpreter = "import os, sys\nprint(os.path.basename(sys.executable))";
    sandbox.write("gen.py", format!("#!/usr/bin/env python2.7\n{says_its_interpreter}"));
    sandbox.write("old.py", "#!/nowhere/python2\nprint 1");
    // Few machines have Python 2, so Python 3 under its name stands in.
    let links =
        "mkdir bin; for v in 2 3; do ln -s $(python3 -c 'import sys; print(sys.executable)') bin/python$v; done";
    sandbox.shell(links).exits(0);
    let generate = |script: &str| sandbox.shell(&format!("PATH=$PWD/bin {BINARY} gen --gen {script}"));
    let ran = generate("gen.py");
    assert_eq!((ran.out.as_str(), ran.err.as_str()), ("python2\n", ""));

    let warning = "asks for Python 2, but `python2` is not installed, so it runs as Python 3";
    // First it is a version manager's stand-in that does not work, and then it is gone.
    for change in ["rm bin/python2; ln -s /bin/false bin/python2", "rm bin/python2"] {
        sandbox.shell(change).exits(0);
        generate("gen.py").exits(0).prints("python3").complains(warning);
    }
    generate("old.py").exits(2).complains("SyntaxError").complains(warning);
}

#[test]
fn a_script_that_needs_pypy_gets_it_or_no_verdict() {
    needs!("pypy3", "python3");
    let sandbox = Sandbox::new();
    let rows = [
        ("try:\n  import pypyjit\nexcept ImportError: pass", "cpython"),
        ("\"\"\"\nimport pypyjit\n\"\"\"", "cpython"),
        ("from __pypy__.builders import StringBuilder", "pypy"),
        ("if __name__ == '__main__':\n  import os, pypyjit", "pypy"),
    ];
    for (head, name) in rows {
        sandbox.write("a.py", format!("{head}\nimport sys\nprint(sys.implementation.name)"));
        assert_eq!(sandbox.verdict("a.py", "", "", name)["verdict"], "AC", "{head}");
    }
    let only_cpython = "mkdir bin; ln -s $(python3 -c 'import sys; print(sys.executable)') bin/python3";
    let ran = sandbox.shell(&format!("{only_cpython}; PATH=$PWD/bin {BINARY} run a.py one/1.in"));
    ran.exits(2).complains("imports `pypyjit`, which only PyPy has");
}

#[test]
fn a_chosen_standard_binds_the_solution_and_only_guides_its_brute() {
    needs!("g++");
    let sandbox = Sandbox::new();
    sandbox.write("config/harness/config.toml", "[languages.cpp]\nflags = ['-std=c++17']");
    sandbox.write("year.cpp", "#include <cstdio>\nint main() { std::printf(\"%ld\", __cplusplus / 100); }");
    sandbox.run("run year.cpp --std C++14").exits(0).prints("2014");
    sandbox.write(
        "newer.cpp",
        "#include <cstdio>\n#include <optional>\nint main() { std::printf(\"%d\", *std::optional(7)); }",
    );
    sandbox.run("run newer.cpp --std c++14").exits(125);
    let stress = sandbox.run("stress year.cpp newer.cpp --input 'N: 1..9' --std c++14 --cases 9 --no-self-checks");
    stress
        .exits(1)
        .prints("expected 7, got 2014")
        .prints("--std c++14 --solution year.cpp")
        .prints("--std c++14 --debug");
    sandbox.run("run year.cpp --std c++77").exits(2).complains("c++77");
    sandbox.run("run year.cpp --std 17").exits(0).prints("2017");
    sandbox.run("run year.cpp --std cpp").exits(2).complains("such as c++17");
}

#[test]
fn a_chosen_python_overrules_the_solutions_first_line() {
    needs!("python3", "pypy3");
    let sandbox = Sandbox::new();
    let script = "import sys\nprint(sys.implementation.name)";
    sandbox.write("a.py", script).write("b.py", format!("#!/usr/bin/env pypy3\n{script}"));
    sandbox.run("run a.py --python pypy3").exits(0).prints("pypy");
    sandbox.run("run b.py --python python3").exits(0).prints("cpython");
    sandbox.run("run a.py --python no-such-python").exits(2).complains("no-such-python");
    sandbox.run("run a.py --python python2.7").exits(2).complains("#!/usr/bin/env python2");
}

#[test]
fn a_compiler_that_lacks_the_header_of_everything_gets_one() {
    needs!("clang++");
    let sandbox = Sandbox::new();
    let lacks_it = "echo '#include <vector>' | clang++ -stdlib=libc++ -E -xc++ - && ! echo '#include <bits/stdc++.h>' | clang++ -stdlib=libc++ -E -xc++ -";
    needs!(if sandbox.shell(lacks_it).code == 0 { "clang++" } else { "libc++" });
    sandbox.write("c.toml", "[languages.cpp]\ncompiler = 'clang++'\nflags = ['-stdlib=libc++']");
    sandbox.write("a.cpp", "#include <bits/stdc++.h>\nint main() { std::unordered_set<int> s{7}; std::cout << *s.begin() << std::endl; return std::vector<int>().at(1); }");
    for standard in ["c++11", "c++20"] {
        sandbox
            .run(&format!("run a.cpp --config c.toml --std {standard}"))
            .exits(1)
            .prints("7")
            .complains("std::out_of_range");
    }
}
