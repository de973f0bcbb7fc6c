//! Exact verdicts, and nothing left behind.

use crate::sandbox::*;
use rustix::process::{Pid, Signal, test_kill_process};

/// Every case is the input `1`.
const ONE: &str = "stress --input 'N: 1..1' --size tiny --cases 4 --seed 1";

#[test]
fn native_programs_get_their_verdicts_fresh_and_forked() {
    needs!("gcc");
    let rows = [
        (
            "AC",
            "",
            "int f(int n) { volatile char pad[64]; pad[0] = 1; return n ? f(n - 1) * pad[0] : 1; } int main() { printf(\"%d\", f(1000000)); }",
        ),
        ("TLE", "--time-limit 0.2", "int main() { for (volatile int i = 0;; i++) {} }"),
        ("TLE", "--time-limit 0.1", "int main() { sleep(1000); }"),
        ("AC", "--time-limit 0.5", "int main() { usleep(600000); puts(\"1\"); }"),
        ("AC", "", "int main() { for (int i = 0; i < 80000; i++) fprintf(stderr, \"%999d\\n\", i); puts(\"1\"); }"),
        ("OLE", "", "int main() { for (;;) printf(\"%999d\\n\", 1); }"),
        (
            "MLE",
            "--memory-limit 64",
            "int main() { volatile char *p = malloc(200 << 20); for (int i = 0; i < 200 << 20; i += 4096) p[i] = 1; puts(\"1\"); }",
        ),
        (
            "AC",
            "--memory-limit 64",
            "volatile char big[1 << 30]; int main() { big[12345678] = 1; printf(\"%d\", big[12345678]); }",
        ),
        ("AC", "--memory-limit 64 --sanitize", "int main() { puts(\"1\"); }"),
        ("RE", "--sanitize", "int main(int n, char **v) { volatile char *p = malloc(4); p[n + 3] = 1; puts(\"1\"); }"),
        ("RE", "", "int main() { puts(\"1\"); return 3; }"),
        ("WA", "", "int main() { fwrite(\"\\377\\0\", 1, 2, stdout); }"),
    ];
    for (expected, flags, code) in rows {
        let sandbox = Sandbox::new();
        sandbox.write("a.c", format!("#include <stdio.h>\n#include <stdlib.h>\n#include <unistd.h>\n{code}"));
        assert_eq!(sandbox.verdict("a.c", flags, "1\n", "1\n")["verdict"], expected, "{code}");
        assert_eq!(
            sandbox.run(&format!("{ONE} --solution a.c --brute cat {flags} --json")).json()["verdict"],
            expected,
            "{code}"
        );
        assert_eq!(sandbox.list("tmp"), [""; 0]);
    }
}

#[test]
fn a_crash_names_its_signal_and_shows_the_end_of_standard_error() {
    let sandbox = Sandbox::new();
    sandbox.write("a.sh", "seq 100000 >&2; echo last words >&2; kill -SEGV $$");
    let ran = sandbox.run(&format!("{ONE} --solution 'sh a.sh'"));
    ran.exits(1).prints("RE runtime error: it was killed by SIGSEGV").prints("  100000\n  last words");
    assert!(ran.out.len() < 2000);
}

#[test]
fn endless_output_is_clipped() {
    let ran = Sandbox::new().run(&format!("{ONE} --solution yes"));
    assert!(ran.exits(1).prints("OLE").out.len() < 1000);
}

#[test]
fn a_large_input_may_be_copied_or_never_read() {
    let (sandbox, large) = (Sandbox::new(), "123456789\n".repeat(500_000));
    assert_eq!(sandbox.verdict("cat", "", &large, &large)["verdict"], "AC");
    assert_eq!(sandbox.verdict("echo 1", "", &large, "1\n")["verdict"], "AC");
}

#[test]
fn a_tiny_program_stays_tiny_while_harness_holds_60_mb() {
    let sandbox = Sandbox::new();
    let mut archive = zip::ZipWriter::new(std::fs::File::create(sandbox.path("big.zip")).unwrap());
    for (name, lines) in [("1.in", 1), ("1.out", 1), ("ballast.txt", 30_000_000)] {
        archive.start_file(name, zip::write::SimpleFileOptions::default().compression_level(Some(1))).unwrap();
        std::io::Write::write_all(&mut archive, &b"1\n".repeat(lines)).unwrap();
    }
    archive.finish().unwrap();
    // Unpacked, the ballast has been part of harness's peak, which a child of its own would inherit.
    let result = sandbox.run("judge --tests big.zip --solution cat --memory-limit 16 --json").exits(0).json();
    assert!(result["solutions"][0]["tests"][0]["memory_mib"].as_f64().unwrap() < 12.0, "{result}");
}

#[test]
fn time_and_memory_are_those_of_each_run() {
    needs!("gcc");
    let sandbox = Sandbox::new();
    let code = "int main() { int n; scanf(\"%d\", &n); volatile char *p = malloc(n << 20); for (int i = 0; i < n << 20; i += 4096) p[i] = 1; while (clock() < n * 3000) {} }";
    sandbox.write("a.c", format!("#include <stdio.h>\n#include <stdlib.h>\n#include <time.h>\n{code}"));
    sandbox.write("t/1.in", "100").write("t/1.out", "").write("t/2.in", "1").write("t/2.out", "");
    let result = sandbox.run("judge --tests t --solution a.c --jobs 1 --json").exits(0).json();
    let figure = |test: usize, name: &str| result["solutions"][0]["tests"][test][name].as_f64().unwrap();
    assert!((100.0..110.0).contains(&figure(0, "memory_mib")) && figure(1, "memory_mib") < 12.0, "{result}");
    assert!(figure(0, "seconds") >= 0.29 && figure(1, "seconds") < figure(0, "seconds") / 2.0, "{result}");
}

#[test]
fn each_run_has_an_empty_working_folder_of_its_own() {
    let sandbox = Sandbox::new();
    sandbox.write("a.sh", "cat >> scratch; sleep 0.01; cat scratch");
    sandbox.run("stress --input 'N: 1..10^9' --solution 'sh a.sh' --brute cat --cases 40 --jobs 4").exits(0);
    assert!(!sandbox.path("scratch").exists());
}

fn noted_processes(sandbox: &Sandbox) -> Vec<Pid> {
    let noted = std::fs::read_to_string(sandbox.path("pids")).unwrap_or_default();
    noted.lines().filter_map(|line| Pid::from_raw(line.parse().ok()?)).collect()
}

#[test]
fn a_lingering_child_is_killed_and_not_waited_for() {
    needs_linux!();
    needs!("python3", "setsid");
    let sandbox = Sandbox::new();
    let pids = sandbox.path("pids").display().to_string();
    sandbox.write("a.sh", format!("setsid sleep 1000 & echo $! >> {pids}; cat"));
    sandbox.write("a.py", format!("import subprocess\nprint(subprocess.Popen(['sleep', '1000'], start_new_session=True).pid, file=open('{pids}', 'a'))\nprint(1)"));
    for solution in ["'sh a.sh'", "a.py"] {
        sandbox.run(&format!("{ONE} --solution {solution} --brute cat")).exits(0);
    }
    assert!(noted_processes(&sandbox).len() >= 8);
    assert!(noted_processes(&sandbox).into_iter().all(|pid| test_kill_process(pid).is_err()));
}

#[test]
#[cfg(target_os = "linux")]
fn nothing_outlives_an_interrupted_or_killed_harness() {
    needs!("python3");
    for (signal_sent, code) in [(Signal::INT, 130), (Signal::TERM, 130), (Signal::KILL, -1)] {
        let sandbox = Sandbox::new();
        let note = format!("print(os.getpid(), file=open('{}', 'a'), flush=True)", sandbox.path("pids").display());
        sandbox.write("a.py", format!("import os, time\nif not os.fork(): os.setsid()\n{note}\ntime.sleep(1000)"));
        let child = sandbox.command(&format!("{ONE} --solution a.py --jobs 2 --time-limit 500")).spawn().unwrap();
        eventually("both jobs run", || noted_processes(&sandbox).len() == 4);
        signal(&child, signal_sent);
        Ran::from(child.wait_with_output().unwrap()).exits(code);
        eventually("all are gone", || noted_processes(&sandbox).into_iter().all(|pid| test_kill_process(pid).is_err()));
        eventually("no temporary file is left", || sandbox.list("tmp").is_empty());
    }
}

#[test]
fn an_interrupt_while_minimizing_keeps_the_best_finding() {
    let sandbox = Sandbox::new();
    sandbox.write(
        "a.sh",
        format!("read n; if [ $n -lt 20 ]; then touch {}; sleep 1000; fi; exit 1", sandbox.path("small").display()),
    );
    sandbox.write("big.in", format!("100\n{}\n", "7 ".repeat(100)));
    let child = sandbox
        .command("bisect --input 'N: 1..100; A[N]: 1..9' --solution 'sh a.sh' --test big.in --time-limit 500 --json")
        .spawn()
        .unwrap();
    eventually("a small input runs", || sandbox.path("small").exists());
    signal(&child, Signal::INT);
    let result = Ran::from(child.wait_with_output().unwrap()).exits(130).json();
    assert!(sandbox.read(result["failure"]["input"].as_str().unwrap()).len() < 200, "{result}");
}

#[test]
fn a_failure_that_does_not_repeat_is_flaky_and_saved() {
    let sandbox = Sandbox::new();
    sandbox.write("a.sh", format!("mkdir {} 2>/dev/null || cat", sandbox.path("once").display()));
    let ran = sandbox.run(&format!("{ONE} --solution 'sh a.sh' --brute cat --json"));
    assert_eq!((sandbox.found(&ran), &ran.json()["flaky"]), ("1".into(), &true.into()));
}

#[test]
fn a_timeout_that_passes_alone_is_not_blamed_on_the_solution() {
    let sandbox = Sandbox::new();
    sandbox.write("a.sh", format!("mkdir {} 2>/dev/null && sleep 1000; cat", sandbox.path("once").display()));
    sandbox
        .run(&format!("{ONE} --solution 'sh a.sh' --brute cat --time-limit 0.2"))
        .exits(0)
        .complains("machine to itself");
}

#[test]
#[cfg(all(target_os = "linux", target_env = "gnu"))]
fn limits_hold_where_the_kernel_lists_no_children() {
    needs!("gcc");
    let sandbox = Sandbox::new();
    let hider = "#include <errno.h>\n#include <fcntl.h>\n#include <string.h>
        int open64(const char *path, int flags, int mode) {
            return strstr(path, \"/children\") ? errno = ENOENT, -1 : openat(AT_FDCWD, path, flags, mode); }";
    sandbox.write("hider.c", hider).shell("gcc -shared -fPIC hider.c -o hider.so").exits(0);
    let code = "#include <stdio.h>\nvolatile char room[99 << 20];
        int main() { int step = getchar() == 'm' ? 4096 : 0; for (int at = 0;; at = (at + step) % sizeof room) room[at] = 1; }";
    sandbox.write("a.c", code).write("time", "t").write("memory", "m");
    for start in ["resident", "fresh"] {
        for (input, limit, ending) in [("time", 0.1, "OutOfTime"), ("memory", 9.0, "OutOfMemory")] {
            let call = format!("runs a.c {input} --start {start} --time-limit {limit} --memory-limit 16");
            let ran = Ran::from(sandbox.command(&call).env("LD_PRELOAD", sandbox.path("hider.so")).output().unwrap());
            assert_eq!(ran.json()["ending"], ending, "{call}");
        }
    }
}

#[test]
#[cfg(target_os = "linux")]
fn a_program_that_queues_for_its_core_is_not_waiting() {
    needs!("gcc", "taskset", "setsid", "timeout");
    let sandbox = Sandbox::new();
    sandbox
        .write("a.c", "#include <time.h>\nint main() { while (clock() < CLOCKS_PER_SEC / 25) {} }")
        .write("1.in", "");
    sandbox.run("run a.c 1.in").exits(0);
    let allowed = rustix::thread::sched_getaffinity(None).unwrap();
    let core = (0..).find(|&core| allowed.is_set(core)).unwrap().to_string();
    // Each has a session of its own, since a kernel may share a core out by sessions.
    let spin = ["taskset", "-c", &core, "timeout", "30", "sh", "-c", "while :; do :; done"];
    let spinners: Vec<_> = (0..30).map(|_| sandbox.program("setsid").args(spin).spawn().unwrap()).collect();
    let ran = sandbox.shell(&format!("taskset -c {core} harness run a.c 1.in --time-limit 0.1"));
    for mut spinner in spinners {
        signal(&spinner, Signal::TERM);
        spinner.wait().unwrap();
    }
    ran.exits(0);
}

#[test]
fn a_small_program_is_charged_neither_for_its_launcher_nor_for_its_code() {
    needs_linux!();
    needs!("g++");
    let sandbox = Sandbox::new();
    let code = "#include <iostream>\n#include <unistd.h>\nvolatile char room[9 << 20];
        int main() { int kib; std::cin >> kib; while (kib--) room[kib << 10] = 1; usleep(30000); }";
    sandbox.write("a.cpp", code);
    for start in ["resident", "forked", "fresh"] {
        for (kib, mib, ending) in
            [(16, 1, "Exit(0)"), (1280, 1, "OutOfMemory"), (3500, 4, "Exit(0)"), (4200, 4, "OutOfMemory")]
        {
            let call = format!("runs a.cpp 1.in --start {start} --memory-limit {mib}");
            assert_eq!(sandbox.write("1.in", kib.to_string()).run(&call).json()["ending"], ending, "{call} on {kib}");
        }
    }
}
