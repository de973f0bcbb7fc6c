//! Signals, and the limits of the shell that harness is started from.

use crate::sandbox::*;
use rustix::process::{Pid, Signal};
#[cfg(target_os = "linux")]
use rustix::process::{kill_process, test_kill_process};

const ONE: &str = "stress --input 'N: 1..1' --size tiny --cases 1 --seed 1 --jobs 1";

/// A script's first line, which notes its process.
fn noting(sandbox: &Sandbox) -> String {
    format!("echo $$ > {0}.new; mv {0}.new {0}\n", sandbox.path("pid").display())
}

fn noted(sandbox: &Sandbox) -> Pid {
    eventually("it starts", || sandbox.path("pid").exists());
    Pid::from_raw(sandbox.read("pid").trim().parse().unwrap()).unwrap()
}

/// The letter that `ps` shows, or `None` once it is gone.
#[cfg(target_os = "linux")]
fn state(process: Pid) -> Option<char> {
    std::fs::read_to_string(format!("/proc/{}/stat", process.as_raw_pid())).ok()?.rsplit_once(") ")?.1.chars().next()
}

fn waits_for_go(sandbox: &Sandbox) -> String {
    format!("{}until [ -e {} ]; do sleep 0.01; done; cat", noting(sandbox), sandbox.path("go").display())
}

#[test]
fn under_nohup_a_hangup_changes_nothing() {
    let sandbox = Sandbox::new();
    sandbox.write("a.sh", waits_for_go(&sandbox));
    let script = format!("trap '' HUP; exec harness {ONE} --solution 'sh a.sh' --brute cat --time-limit 100");
    let child = sandbox.program("sh").args(["-c", &script]).spawn().unwrap();
    noted(&sandbox);
    signal(&child, Signal::HUP);
    sandbox.write("go", "");
    Ran::from(child.wait_with_output().unwrap()).exits(0);
}

#[test]
#[cfg(target_os = "linux")]
fn programs_stop_and_resume_with_harness_and_the_pause_is_no_timeout() {
    let sandbox = Sandbox::new();
    sandbox.write("a.sh", waits_for_go(&sandbox));
    let child = sandbox.command(&format!("{ONE} --solution 'sh a.sh' --brute cat --time-limit 1")).spawn().unwrap();
    let program = noted(&sandbox);
    signal(&child, Signal::TSTP);
    // A shell that is starting a child waits for it in the kernel, and cannot stop before that has.
    eventually("both stop", || {
        state(Pid::from_child(&child)) == Some('T') && matches!(state(program), Some('T' | 'D'))
    });
    std::thread::sleep(std::time::Duration::from_secs(3));
    signal(&child, Signal::CONT);
    eventually("it resumes", || state(program) != Some('T'));
    std::thread::sleep(std::time::Duration::from_millis(100));
    sandbox.write("go", "");
    assert_eq!(Ran::from(child.wait_with_output().unwrap()).exits(0).err, "");
}

#[test]
#[cfg(target_os = "linux")]
fn the_kernel_ends_a_busy_program_that_harness_cannot_watch() {
    needs!("gcc", "python3");
    let spins = [
        ("'sh a.sh'", "a.sh", "echo $$ > PID.new; mv PID.new PID; while :; do :; done"),
        (
            "a.py",
            "a.py",
            "import os\nprint(os.getpid(), file=open('PID.new', 'w'), flush=True)\nos.rename('PID.new', 'PID')\nwhile 1: pass",
        ),
        (
            "a.c",
            "a.c",
            "#include <stdlib.h>\nint main() { system(\"echo $PPID > PID.new; mv PID.new PID\"); for (volatile int i = 0;; i++) {} }",
        ),
    ];
    for (solution, file, code) in spins {
        let sandbox = Sandbox::new();
        sandbox.write(
            file,
            code.replace("$PPID", "@").replace("PID", &sandbox.path("pid").display().to_string()).replace('@', "$PPID"),
        );
        let child =
            sandbox.command(&format!("{ONE} --solution {solution} --time-limit 0.5 --budget 0")).spawn().unwrap();
        let program = noted(&sandbox);
        signal(&child, Signal::STOP);
        eventually("the program is gone", || state(program).is_none());
        signal(&child, Signal::CONT);
        Ran::from(child.wait_with_output().unwrap()).exits(1).prints("TLE");
    }
}

#[test]
#[cfg(target_os = "linux")]
fn a_compiler_and_its_files_do_not_outlive_harness() {
    for (sent, code) in [(Signal::TERM, 130), (Signal::KILL, -1)] {
        let sandbox = Sandbox::new();
        let compiler = format!("touch $TMPDIR/left; sh -c '{}exec sleep 1000' & wait", noting(&sandbox));
        sandbox.write("cc.sh", compiler).write("a.x", "");
        let language =
            format!("extensions = ['x']\ncompile = ['sh', '{}']\nrun = ['cat']", sandbox.path("cc.sh").display());
        sandbox.write("config/harness/config.toml", format!("[languages.x]\n{language}"));
        let child = sandbox.command(&format!("{ONE} --solution a.x")).spawn().unwrap();
        let compiler = noted(&sandbox);
        kill_process(Pid::from_child(&child), sent).unwrap();
        Ran::from(child.wait_with_output().unwrap()).exits(code);
        eventually("nothing is left", || test_kill_process(compiler).is_err() && sandbox.list("tmp").is_empty());
    }
}

#[test]
fn a_limit_on_file_size_is_named_and_blames_no_program() {
    needs_linux!();
    needs!("gcc");
    let sandbox = Sandbox::new();
    sandbox.write("a.c", format!("int main() {{}} // {}", sandbox.path("").display()));
    let calls = [
        format!("{ONE} --solution a.c"),
        format!("{ONE} --solution 'seq 100000'"),
        "stress procesor --size max --cases 1 --solution cat".into(),
        "testset procesor --out set".into(),
    ];
    for call in calls {
        sandbox.shell(&format!("ulimit -f 100; harness {call}")).exits(2).complains("ulimit -f");
    }
}

#[test]
fn a_capped_stack_is_named() {
    needs!("gcc");
    let sandbox = Sandbox::new();
    sandbox.write("a.c", "int f(int n) { volatile char pad[999]; pad[0] = 1; return n ? f(n - 1) * pad[0] : 0; } int main() { return f(150000); }");
    let ran = sandbox.shell(&format!("ulimit -s 65536; harness {ONE} --solution a.c"));
    ran.exits(1).prints("RE").prints("the stack is capped at 64 MiB");
}

#[test]
fn hundreds_of_generators_need_few_open_files() {
    let sandbox = Sandbox::new();
    let lines: String = (0..250).map(|line| format!("[[tests]]\ngenerator = 'echo {line}'\n")).collect();
    sandbox.write("p/problem.toml", format!("version = 1\nsolution = 'cat'\n{lines}"));
    sandbox.shell("ulimit -n 1024; harness testset p --out set --jobs 2").exits(0).prints("wrote 250 tests");
}

#[test]
#[cfg(target_os = "linux")]
fn a_fork_may_use_every_core() {
    needs!("gcc", "python3");
    let (sandbox, cores) = (Sandbox::new(), rustix::thread::sched_getaffinity(None).unwrap().count());
    sandbox.write("a.c", "#define _GNU_SOURCE\n#include <sched.h>\n#include <stdio.h>\nint main() { cpu_set_t s; sched_getaffinity(0, sizeof s, &s); printf(\"%d\", CPU_COUNT(&s)); }");
    sandbox.write("a.py", "import os, threading\nprint(len(os.sched_getaffinity(0)))");
    for solution in ["a.c", "a.py"] {
        let ran = sandbox.run(&format!(
            "stress --input 'N: 1..9' --solution {solution} --brute 'echo {cores}' --cases 50 --size tiny --seed 1"
        ));
        assert_eq!(ran.exits(0).err, "", "{solution}");
    }
}
