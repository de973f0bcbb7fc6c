//! `harness run` on a terminal.

use crate::sandbox::*;
use rustix::pty::{self, OpenptFlags};
use std::fs::File;
use std::io::Write;

/// Gives the keyboard of a new terminal, and that terminal as a program's input.
fn terminal() -> (File, File) {
    let keyboard = pty::openpt(OpenptFlags::RDWR | OpenptFlags::NOCTTY).unwrap();
    pty::grantpt(&keyboard).and_then(|()| pty::unlockpt(&keyboard)).unwrap();
    let path = pty::ptsname(&keyboard, Vec::new()).unwrap();
    let flags = rustix::fs::OFlags::RDWR | rustix::fs::OFlags::NOCTTY;
    (keyboard.into(), rustix::fs::open(path, flags, rustix::fs::Mode::empty()).unwrap().into())
}

fn start(sandbox: &Sandbox, call: &str) -> (File, Running) {
    let (keyboard, input) = terminal();
    (keyboard, Running::start(sandbox.command(call).stdin(input)))
}

#[test]
fn the_user_can_play_the_judge_and_take_longer_than_the_limit() {
    needs!("python3");
    let sandbox = Sandbox::new();
    sandbox.write("problem.toml", "version = 1\ninteractive = true\ntime_limit = 0.3");
    sandbox.write(
        "a.py",
        "import sys\nprint('? 5', flush=True)\nprint('heard', input(), file=sys.stderr)\nprint('!', sys.stdin.read())",
    );
    let (mut keyboard, running) = start(&sandbox, "run a.py");
    running.shows("? 5");
    // A run on a file would be stopped by now.
    std::thread::sleep(std::time::Duration::from_millis(1500));
    sandbox.write("a.py", "print('saved meanwhile')");
    keyboard.write_all(b"less\n").unwrap();
    running.shows("heard less");
    keyboard.write_all(b"rest\n\x04").unwrap();
    let ran = running.end();
    ran.exits(0).prints("! rest").prints("the output is not checked");
    assert!(!ran.out.contains("saved meanwhile"));
}

#[test]
fn a_live_run_keeps_its_limits_and_flushes_nothing_for_the_program() {
    needs!("gcc");
    let sandbox = Sandbox::new();
    let source = r#"#include <stdio.h>
        int main(void) { printf("unflushed\n"); fputs("ready\n", stderr); volatile int n; scanf("%d", (int *)&n); while (n == 1); while (n == 2) puts("more");
        return *(volatile int *)(long)n; }"#;
    sandbox.write("a.c", source);
    for (typed, words) in [("1", "TLE"), ("2", "OLE"), ("8", "a.c:3")] {
        let (mut keyboard, running) = start(&sandbox, "run a.c --time-limit 0.2 --output-limit 1");
        running.shows("ready");
        writeln!(keyboard, "{typed}").unwrap();
        let ran = running.end();
        ran.exits(1).prints(words);
        assert_eq!(ran.out.contains("unflushed\n"), typed == "2", "{}", ran.out);
    }
}
