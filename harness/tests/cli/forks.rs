//! Under a fork server a program behaves as in a fresh process.

use crate::sandbox::*;

const ECHO: &str = "stress --input 'N: 1..10^9' --size tiny --seed 1 --brute cat";

#[test]
fn globals_initializers_threads_and_exit_handlers_are_as_usual() {
    needs!("g++", "rustc", "python3");
    let programs = [
        ("a.cpp", "#include <cstdlib>\n#include <iostream>\n#include <thread>\nint calls; int n = [] { std::ios::sync_with_stdio(false); int n; std::cin >> n; return n; }();
            int main() { std::thread([] { calls++; }).join(); atexit([] { std::cout << n * calls; }); }"),
        ("a.rs", "fn main() { let line = std::thread::spawn(|| std::io::read_to_string(std::io::stdin()).unwrap()).join().unwrap(); print!(\"{line}\"); }"),
        ("atexit_.py", "import atexit, sys, collections\ncollections.calls = getattr(collections, 'calls', 0) + 1\nn = int(open(0).read())\natexit.register(print, n * collections.calls)\nsys.exit()"),
        ("threads.py", "import threading, time\ndef main():\n    time.sleep(0.01)\n    print(input())\nif __name__ == '__main__':\n    threading.Thread(target=main).start()"),
        ("unflushed.py", "import sys\nclass Io:\n    out = open(1, 'w', closefd=False)\n    def __del__(self):\n        self.out.flush()\nio = Io()\nIo.out.write(sys.stdin.readline())"),
        ("local.py", "import heapq\nprint(heapq.mine(input()))"),
    ];
    let sandbox = Sandbox::new();
    sandbox.write("heapq.py", "def mine(text): return text");
    for (name, code) in programs {
        let ran = sandbox.write(name, code).run(&format!("{ECHO} --cases 12 --solution {name}"));
        assert_eq!(ran.exits(0).err, "", "{name}");
    }
}

#[test]
fn exit_codes_exceptions_and_syntax_errors_come_through() {
    needs!("python3");
    let sandbox = Sandbox::new();
    let run = |code: &str| sandbox.write("a.py", code).run(&format!("{ECHO} --cases 2 --solution a.py"));
    run("print(input())\nexit(7)").exits(1).prints("exited with code 7");
    run("1 / 0").exits(1).prints("ZeroDivisionError");
    run("print(").exits(125).complains("SyntaxError");
}

#[test]
fn randomness_differs_between_runs_and_hash_seeds_between_servers() {
    needs!("python3");
    let sandbox = Sandbox::new();
    let log = sandbox.path("log").display().to_string();
    sandbox.write(
        "a.py",
        format!("import os, random\nprint(random.random(), hash('a'), os.getppid(), file=open('{log}', 'a'))"),
    );
    let distinct = |flags: &str| {
        sandbox
            .write("log", "")
            .command(&format!("stress --input 'N: 1..9' --size tiny --jobs 1 --solution a.py {flags}"))
            .env_remove("PYTHONHASHSEED")
            .output()
            .unwrap();
        let log = sandbox.read("log");
        [0, 1].map(|column| {
            log.lines().map(|line| line.split(' ').nth(column)).collect::<std::collections::HashSet<_>>().len()
        })
    };
    assert_eq!(distinct("--cases 300"), [300, 2]);
    assert_eq!(distinct("--cases 5 --fresh"), [5, 5]);
}

#[test]
fn a_failure_that_only_a_fork_has_is_not_reported() {
    needs!("python3");
    let sandbox = Sandbox::new();
    sandbox.write("a.py", "import sys\nprint(0 if '_harness_fork_server' in sys.modules else input())");
    sandbox.run(&format!("{ECHO} --cases 6 --solution a.py")).exits(0).complains("going on with fresh processes");
}
