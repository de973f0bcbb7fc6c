//! A resident starts each run anew. `scripts/prove-sameness.py` has the long table.

use crate::sandbox::*;
use serde_json::Value;

/// How the runs on 1, 2, 3 and 4 start, end and what they print, with no audit.
fn runs(name: &str, code: &str) -> Vec<String> {
    let sandbox = Sandbox::new();
    sandbox.write(name, code).write("1", "1").write("2", "2").write("3", "3").write("4", "4");
    let ran = sandbox.run(&format!("runs {name} 1 2 3 4 --start resident"));
    let summary = |line| {
        let run: Value = serde_json::from_str(line).unwrap();
        ["start", "ending", "output"].map(|key| run[key].as_str().unwrap().trim()).join(" ")
    };
    ran.exits(0).out.lines().map(summary).collect()
}

#[test]
fn native_memory_is_restored_also_after_a_crash_and_a_declined_run() {
    needs_linux!();
    needs!("g++");
    let code = "#include <cstdio>\n#include <cstdlib>\nint calls, n; int main() { scanf(\"%d\", &n);
        int *heap = (int *)calloc(1 << 20, 4); if (n == 2) abort(); if (n == 3) system(\"\");
        printf(\"%d\", calls += *(volatile int *)heap += n); }";
    let expected = ["resident Exit(0) 1", "resident Signal(6) ", "forked Exit(0) 3", "resident Exit(0) 4"];
    assert_eq!(runs("a.cpp", code), expected);
}

#[test]
fn a_script_cannot_change_the_interpreter_for_the_next_run() {
    needs_linux!();
    needs!("python3", "cc");
    let code = "import builtins, math\nprint(len(input()), math.e > 2)\nbuiltins.len = math.e = None\nexit(3)";
    assert_eq!(runs("a.py", code), ["resident Exit(3) 1 True"; 4]);
}

#[test]
fn java_gets_new_statics_and_streams_and_a_jvm_of_its_own_for_what_would_last() {
    needs_linux!();
    needs!("javac");
    let code = "public class Main { static int calls; public static void main(String[] a) throws Exception {
        int n = System.in.read() - 48; System.out.println(++calls); System.in.close();
        if (n == 3) Runtime.getRuntime().addShutdownHook(new Thread(() -> System.out.print(7)));
        try { System.exit(n); } finally { System.out.print(0); } } }";
    let expected = ["resident Exit(1) 1", "resident Exit(2) 1", "fresh Exit(3) 1\n7", "resident Exit(4) 1"];
    assert_eq!(runs("Main.java", code), expected);
}

#[test]
fn time_and_memory_are_each_runs_own() {
    needs_linux!();
    needs!("gcc");
    let sandbox = Sandbox::new();
    let code = "#include <stdio.h>\n#include <string.h>\n#include <time.h>\nchar room[20 << 20];
        int main() { if (getchar() == 'y') for (memset(room, 1, sizeof room); clock() < CLOCKS_PER_SEC / 20;) {} return room[9]; }";
    let ran = sandbox.write("a.c", code).write("y", "y").write("n", "n").run("runs a.c n y n --start resident");
    let is_heavy = |line| {
        let run: Value = serde_json::from_str(line).unwrap();
        assert_eq!(run["start"], "resident");
        [run["seconds"].as_f64() >= Some(0.05), run["bytes"].as_u64() > Some(20 << 20)]
    };
    assert_eq!(ran.exits(0).out.lines().map(is_heavy).collect::<Vec<_>>(), [[false; 2], [true; 2], [false; 2]]);
}

#[test]
fn unseeded_randomness_differs_between_runs() {
    needs_linux!();
    needs!("g++", "rustc", "javac");
    let programs = [
        ("a.cpp", "#include <iostream>\n#include <random>\nint main() { std::cout << std::random_device()(); }"),
        ("a.c", "#include <stdio.h>\n#include <unistd.h>\nint main() { printf(\"%d\", getpid()); }"),
        ("a.rs", "use std::hash::*; fn main() { print!(\"{}\", RandomState::new().hash_one(0)) }"),
        ("Main.java", "class Main { public static void main(String[] a) { System.out.print(Math.random()); } }"),
    ];
    for (name, code) in programs {
        let distinct = std::collections::HashSet::<_>::from_iter(runs(name, code));
        assert!(distinct.len() == 4 && distinct.iter().all(|run| run.starts_with("resident")), "{distinct:?}");
    }
}

#[test]
fn pages_that_a_fork_would_wipe_begin_each_run_as_zeros() {
    needs_linux!();
    needs!("gcc");
    // They are made before the resident starts, as the C library's are under an interpreter. Type 8 is MAP_DROPPABLE.
    let code = "#include <stdio.h>\n#include <sys/mman.h>\nchar *kept, *wiped, *dropped;
        char *page(int type) { return mmap(0, 4096, PROT_READ | PROT_WRITE, type | MAP_ANONYMOUS, -1, 0); }
        void early(void) { kept = page(MAP_PRIVATE), wiped = page(MAP_PRIVATE), dropped = page(8);
            madvise(wiped, 4096, MADV_WIPEONFORK); if (dropped == MAP_FAILED) dropped = wiped + 1;
            *kept = *wiped = *dropped = 7; }
        __attribute__((section(\".preinit_array\"), used)) void (*first)(void) = early;
        int main() { printf(\"%d %d %d\", (*kept)++, (*wiped)++, (*dropped)++); }";
    assert_eq!(runs("a.c", code), ["resident Exit(0) 7 0 0"; 4]);
}

/// It prints a number that it took before building its table, and then one from the table that it spoils.
const TABLE_IN_C: &str = "#include <stdio.h>\n#include <time.h>\nchar table[30 << 20];
    int main() { struct timespec began; clock_gettime(CLOCK_MONOTONIC, &began);
        for (int i = 0; i < sizeof table || clock() < CLOCKS_PER_SEC / 10; i++) ((volatile char *)table)[i % sizeof table] = 7;
        int n = getchar(); printf(\"%ld %d\", began.tv_nsec, table[n]); table[n + 1] = 0; }";

#[test]
fn tables_are_built_once_and_every_run_finds_them_whole() {
    needs_linux!();
    needs!("gcc", "python3", "cc");
    let script = "import time\nbegan = time.perf_counter_ns()\ntable = [7] * 99\nwhile time.process_time() < 0.15: pass\n\
        n = int(input())\nprint(began, table[n])\ntable[n + 1] = 0";
    for (name, code) in [("a.c", TABLE_IN_C), ("a.py", script)] {
        let runs = runs(name, code);
        assert!(
            runs[0].starts_with("resident") && runs[0].ends_with(" 7") && runs.iter().all(|run| *run == runs[0]),
            "{runs:?}"
        );
    }
}

#[test]
fn a_table_counts_towards_time_and_memory() {
    needs_linux!();
    needs!("gcc");
    let sandbox = Sandbox::new();
    sandbox
        .write("a.c", TABLE_IN_C.replace("\"%ld %d\", began.tv_nsec,", "\"%d\","))
        .write("brute.c", "#include <stdio.h>\nint main() { puts(\"7\"); }");
    let call = "stress a.c brute.c --input 'N: 1..9' --size tiny --cases 200 --seed 1 --json";
    let slowest = sandbox.run(call).exits(0).json()["slowest"].clone();
    assert!(slowest["cpu_seconds"].as_f64() >= Some(0.1) && slowest["memory_mib"].as_f64() >= Some(30.0), "{slowest}");
}

#[test]
fn a_program_that_seeks_in_its_output_is_read_whole() {
    needs_linux!();
    needs!("gcc");
    let code = "#include <stdio.h>\n#include <unistd.h>\nint main() { int n = getchar(); printf(\"? and more\");
        if (n == '3') rewind(stdout), putchar(n);
        if (n == '4') fflush(stdout), ftruncate(1, 5); }";
    let outputs: Vec<String> = runs("a.c", code).iter().map(|run| run.split_once(") ").unwrap().1.into()).collect();
    assert_eq!(outputs, ["? and more", "? and more", "3 and more", "? and"]);
}
