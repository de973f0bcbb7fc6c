//! `--watch`.

use crate::sandbox::*;
use rustix::process::Signal;

const WAITING: &str = "waiting for a save";

/// Gives what the round of that number has printed, once it is over.
fn round(running: &Running, number: usize) -> String {
    eventually("the round ends", || running.log().matches(WAITING).count() >= number);
    running.log().split(WAITING).nth(number - 1).unwrap().into()
}

fn stop(running: Running) -> Ran {
    signal(&running.child, Signal::INT);
    running.end()
}

#[test]
fn the_tests_run_again_at_each_way_of_saving_and_at_nothing_else() {
    needs!("gcc");
    let sandbox = Sandbox::new();
    let printing = |number| {
        format!("#include <stdio.h>\n#include \"lib/one.h\"\nint main(void) {{ printf(\"%d\", {number} + ONE); }}")
    };
    sandbox.write("a.c", "int main(").write("lib/one.h", "#define ONE 1").write("1.in", "").write("1.out", "0");
    let running = Running::start(&mut sandbox.command("test a.c --watch --report page.html"));
    assert!(round(&running, 1).contains("does not compile"));
    sandbox.write("a.c", printing(10));
    assert!(round(&running, 2).contains("got 11"));
    sandbox.write("a.c.tmp", printing(20)).shell("mv a.c.tmp a.c");
    assert!(round(&running, 3).contains("got 21"));
    sandbox.write("new", printing(30)).shell("mv a.c a.c~; cat new > a.c; rm a.c~");
    assert!(round(&running, 4).contains("got 31"));
    sandbox.write("lib/one.h", "#define ONE 2");
    assert!(round(&running, 5).contains("got 32"));

    sandbox.write("b.c", "").write(".a.c.swp", "").write("log.txt", "");
    std::thread::sleep(std::time::Duration::from_millis(500));
    sandbox.write("2.in", "");
    let last = round(&running, 6);
    assert!(last.contains("2.in has changed") && last.contains("no answer"), "{last}");
    assert_eq!(stop(running).exits(130).out.matches("has changed").count(), 5);
}

#[test]
fn a_save_cuts_a_search_short_and_the_saved_failure_comes_first() {
    needs!("python3");
    let sandbox = Sandbox::new();
    sandbox.write("a.py", "print(min(int(input()), 6))").write("input.txt", "N: 1..999");
    sandbox.run("stress a.py cat --input input.txt --duration 1000 --corpus tests").exits(1);
    let running = Running::start(&mut sandbox.command("stress --watch"));
    assert!(round(&running, 1).contains("saved case"), "{}", running.log());
    sandbox.write("a.py", "print(input())");
    eventually("the search begins", || {
        running.log().split(WAITING).nth(1).is_some_and(|round| round.contains("seed "))
    });
    sandbox.write("input.txt", "N: 1..");
    assert!(round(&running, 2).contains("input.txt:1:7: "), "{}", running.log());
    assert!(!running.log().contains("AC ") && !running.log().contains("interrupted"), "{}", running.log());
    assert_eq!(stop(running).exits(130).out.matches("has changed").count(), 2);
    assert_eq!(sandbox.list("tmp"), [""; 0]);

    sandbox.write("input.txt", "N: 1..999").run("replay").exits(0);
    let running = Running::start(&mut sandbox.command("replay --watch"));
    assert!(round(&running, 1).contains("AC 1 saved case"));
    sandbox.write("a.py", "print(0)");
    assert!(round(&running, 2).contains("expected 7, got 0"));
    sandbox.run("stress a.py --statement - --watch").exits(2).complains("--watch needs a file");
}
