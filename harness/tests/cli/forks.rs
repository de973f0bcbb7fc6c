//! Resident or forked, a program behaves as in a fresh process.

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
        ("stream.py", "import io, os, sys\nclass Out(io.IOBase):\n    parts = []\n    write = parts.append\n    def flush(self):\n        os.write(1, ''.join(self.parts).encode())\n        self.parts.clear()\nsys.stdout = Out()\nprint(input())"),
        ("detached.py", "import io, sys\nsys.stdout = io.TextIOWrapper(sys.stdout.detach())\nprint(input())"),
        ("finalizer.py", "n = input()\nclass Late:\n    def __del__(self):\n        print(n)\nlate = Late()"),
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
    let [randoms, hashes] = distinct("--cases 300");
    // Audits are runs too, each with a hash seed of its own.
    assert!(randoms == sandbox.read("log").lines().count() && (2..100).contains(&hashes), "{randoms} {hashes}");
    assert_eq!(distinct("--cases 5 --fresh"), [5, 5]);
}

#[test]
fn a_failure_that_only_a_fork_has_is_not_reported() {
    needs!("python3");
    let sandbox = Sandbox::new();
    sandbox.write("a.py", "import sys\nprint(0 if '_harness_server' in sys.modules else input())");
    sandbox.run(&format!("{ECHO} --cases 14 --solution a.py")).exits(0).complains("going on with fresh processes");
}

#[test]
fn a_pass_that_only_a_fork_has_is_not_reported() {
    needs!("python3");
    let sandbox = Sandbox::new();
    sandbox.write("brute.py", "print(input())");
    sandbox.write("a.py", "import sys\nprint(int(input()) + ('_harness_server' not in sys.modules))");
    sandbox
        .run("stress --input 'N: 1..9' --brute brute.py --solution a.py --budget 1")
        .exits(1)
        .prints("expected 1, got 2");
}

#[test]
fn programs_that_upset_their_server_get_the_results_of_fresh_ones_in_every_command() {
    needs_linux!();
    needs!("gcc", "python3");
    let sum = "int main() { int n = read(), s = 0; while (n--) s += read(); printf(\"%d\", s % 100); }";
    let reader = "int read() { int c, x = 0; while ((c = getchar()) < 48) {} for (; c >= 48; c = getchar()) x = 10 * x + c - 48; return x; }";
    let no_resident = "#include <sys/stat.h>\n__attribute__((constructor)) void start() { umask(0); }";
    let upset = "import sys\nassert '_harness_server' not in sys.modules\n";
    let sandbox = Sandbox::new();
    sandbox.write("own.c", format!("#include <stdio.h>\nint close, fork;\n{reader}\n{sum}"));
    sandbox.write("breaks.c", format!("#include <stdio.h>\nint syscall;\n{no_resident}\n{reader}\n{sum}"));
    sandbox.write("a.py", format!("{upset}input()\nprint(sum(map(int, input().split())) % 100)"));
    sandbox
        .write("brute.sh", "read n; read a; echo $(($(echo $a | tr ' ' +)))")
        .write("big.in", format!("30\n{}", "9 ".repeat(30)));
    for (solution, keeps_its_server) in [("own.c", true), ("breaks.c", false), ("a.py", false)] {
        let ran = sandbox.run(&format!(
            "bisect --input 'N: 1..30; A[N]: 9..9' --brute 'sh brute.sh' --solution {solution} --test big.in --json"
        ));
        assert_eq!(
            (&ran.exits(1).json()["turn"]["at"], ran.err.is_empty()),
            (&12.into(), keeps_its_server),
            "{}",
            ran.err
        );
    }
    sandbox
        .write("gen.py", format!("{upset}print(int(sys.argv[1]) % 7)"))
        .run("infer --gen gen.py")
        .exits(0)
        .prints("0..6");
}

#[test]
fn an_installed_module_is_loaded_once_and_the_users_own_each_time() {
    needs!("python3");
    let sandbox = Sandbox::new();
    for (folder, name) in [("site-packages", "heavy"), ("mine", "own")] {
        sandbox.write(&format!("{folder}/{name}.py"), format!("open({:?}, 'a').write('.')", sandbox.path(name)));
    }
    sandbox.write("a.py", "import heavy, own\nprint(input())");
    let stress = "harness stress --input 'N: 1..9' --brute cat --solution a.py --size tiny --cases 100 --jobs 1";
    sandbox.shell(&format!("PYTHONPATH=$PWD/site-packages:$PWD/mine {stress}")).exits(0);
    assert!(sandbox.read("heavy").len() < 20 && sandbox.read("own").len() >= 100);
}
