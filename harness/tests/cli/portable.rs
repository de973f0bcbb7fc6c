//! The path of systems other than Linux, taken here by its switch. With that set, every other test takes it too.

use crate::sandbox::*;
use rustix::process::{Pid, test_kill_process};

fn portable(sandbox: &Sandbox, call: &str) -> Ran {
    sandbox.command(call).env(PORTABLE_SWITCH, "1").output().unwrap().into()
}

/// Puts a `ps` that does not work before the real one.
fn blind(sandbox: &Sandbox, call: &str) -> Ran {
    sandbox.write("blind/ps", "#!/bin/sh\nexit 1").shell("chmod +x blind/ps");
    sandbox.shell(&format!("PATH=$PWD/blind:$PATH {PORTABLE_SWITCH}=1 harness {call}"))
}

const MOODS: &str = r#"#include <stdio.h>
    #include <stdlib.h>
    #include <unistd.h>
    volatile char room[99 << 20];
    int send, runs;
    int main(void) {
        int mood = getchar();
        for (int at = 0; (mood == 'm' || mood == 'M') && at < sizeof room; at += 4096) room[at] = 1;
        while (mood == 't' || mood == 'M') room[0]++;
        while (mood == 'o') puts("more");
        if (mood == 's') sleep(1000);
        if (mood == 'c') abort();
        printf("%d", ++runs);
    }"#;

#[test]
fn every_ending_is_the_same_fresh_and_forked() {
    needs!("gcc", "ps");
    let sandbox = Sandbox::new();
    sandbox.write("a.c", MOODS);
    let rows = [
        ("a", "Exit(0)"),
        ("t", "OutOfTime"),
        ("m", "OutOfMemory"),
        ("M", "OutOfMemory"),
        ("s", "Stalled"),
        ("o", "OutOfOutput"),
        ("c", "Signal(6)"),
    ];
    for (mood, ending) in rows {
        sandbox.write("mood", mood);
        for start in ["fresh", "forked"] {
            let call = format!("runs a.c mood --start {start} --time-limit 0.3 --memory-limit 32 --output-limit 1");
            assert_eq!(portable(&sandbox, &call).json()["ending"], ending, "{mood} {start}");
        }
    }
    sandbox.write("1.in", "a").write("1.out", "1").write("2.in", "t").write("2.out", "1");
    let tests = &blind(&sandbox, "test a.c --time-limit 0.3 --json").json()["solutions"][0]["tests"];
    assert_eq!([&tests[0]["verdict"], &tests[1]["verdict"]], ["AC", "TLE"]);
}

#[test]
fn each_language_has_its_fork_server_which_comes_before_any_initializer() {
    needs!("g++", "gcc", "rustc", "python3");
    let sandbox = Sandbox::new();
    sandbox.write("a.c", "#include <stdio.h>\nint runs;\nint main(void) { putchar(getchar() + runs++); }");
    sandbox.write(
        "a.cpp",
        "#include <iostream>\nint read_early = std::cin.get();\nint main() { std::cout.put(read_early); }",
    );
    sandbox.write("a.rs", "fn main() { print!(\"{}\", std::io::read_to_string(std::io::stdin()).unwrap()); }");
    sandbox.write("a.py", "print(input(), end='')").write("1", "x").write("2", "y");
    for source in ["a.c", "a.cpp", "a.rs", "a.py"] {
        let ran = portable(&sandbox, &format!("runs {source} 1 2 --start resident"));
        let runs = ran.out.lines().map(|line| serde_json::from_str::<serde_json::Value>(line).unwrap());
        let runs = Vec::from_iter(runs.map(|run| format!("{} {}", run["start"], run["output"])));
        assert_eq!(runs, [r#""forked" "x""#, r#""forked" "y""#], "{source}: {}", ran.err);
    }
}

#[test]
fn a_generator_is_shrunk_and_a_solution_traced_without_the_linkers_help() {
    needs!("g++");
    let sandbox = Sandbox::new();
    let generator = r#"#include <cstdio>
        #include <cstdlib>
        int unused = rand();
        int main(int, char **argv) { srand(atoi(argv[1])); printf("%d\n", rand() % 1000000); }"#;
    sandbox.write("gen.cpp", generator);
    sandbox.write(
        "a.c",
        "#include <stdio.h>\nint main(void) { int n; scanf(\"%d\", &n); printf(\"%d\", n < 777000 ? n : 0); }",
    );
    let ran = portable(&sandbox, "stress a.c cat gen.cpp --seed 1 --cases 200 --no-self-checks --json");
    assert_eq!(sandbox.found(&ran), "777000");
    assert_eq!(ran.json()["failure"]["inference"]["basis"], "choices");
    portable(&sandbox, "stress a.c cat --input 'N: 1..700000' --seed 1 --cases 2000 --no-self-checks -v")
        .exits(0)
        .prints("guided by what the solution does");
}

#[test]
fn a_dialogue_blames_the_side_that_is_at_fault() {
    needs!("ps");
    let sandbox = Sandbox::new();
    sandbox
        .write("1.in", "")
        .write("judge.sh", "echo 4; read reply; [ \"$reply\" = 4 ]")
        .write("deaf.sh", "echo 4; sleep 1000")
        .write("hung.sh", "echo 4; read reply; sleep 1000")
        .write("dogged.sh", "echo 4; until read reply; do :; done");
    let rows = [
        ("judge.sh", "read n; echo $n", 0, "accepts"),
        ("judge.sh", "read n; echo 5; sleep 1000", 1, "WA"),
        ("judge.sh", "read n; exit 3", 1, "RE"),
        ("judge.sh", "read n; read more", 1, "which waits for it"),
        ("judge.sh", "while :; do :; done", 1, "TLE"),
        ("deaf.sh", "read n; echo $n; read more", 2, "interactor"),
        ("hung.sh", "read n; echo $n; read more", 2, "the interactor `sh hung.sh`"),
        ("dogged.sh", "read n; read more", 1, "which waits for it"),
    ];
    for (judge, solution, code, words) in rows {
        sandbox.write("a.sh", solution);
        portable(&sandbox, &format!("run 'sh a.sh' 1.in --interactor 'sh {judge}' --time-limit 0.2"))
            .exits(code)
            .complains(words);
    }
}

#[test]
fn nothing_is_left_running_and_no_binary_goes_to_a_judge() {
    needs!("ps");
    let sandbox = Sandbox::new();
    sandbox.write("a.sh", format!("sleep 1000 & echo $! > {}", sandbox.path("pid").display()));
    for run in [portable, blind] {
        run(&sandbox, "run 'sh a.sh'").exits(0);
        let orphan = Pid::from_raw(sandbox.read("pid").trim().parse().unwrap()).unwrap();
        eventually("the orphan is gone", || test_kill_process(orphan).is_err());
    }
    portable(&sandbox, "testset dogs --format kattis --out set").exits(2).complains("on a Linux machine");
    assert_eq!(sandbox.list("set"), [""; 0]);
}

#[test]
fn mutants_are_told_apart_in_the_forks() {
    needs!("gcc");
    let sandbox = Sandbox::new();
    sandbox.write(
        "a.c",
        "#include <stdio.h>\nint main(void) {\nint n;\nscanf(\"%d\", &n);\nprintf(\"%d\", n < 9 ? n : 0);\n}",
    );
    let ran = portable(&sandbox, "stress a.c cat --input 'N: 1..9' --seed 1 --repair 60 --no-self-checks");
    ran.exits(1).prints("a.c:5:").prints("to apply it");
}
