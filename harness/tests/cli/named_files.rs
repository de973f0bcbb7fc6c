//! Programs that use files in place of the standard streams.

use crate::sandbox::*;

const STRESS: &str = "stress --input 'N: 1..9' --input-file x.in --output-file x.out --cases 40 --seed 2 --budget 1";

#[test]
fn a_solution_must_use_the_files_and_a_brute_may() {
    needs!("python3");
    let sandbox = Sandbox::new();
    sandbox.write("files.py", "print('debug')\nopen('x.out', 'w').write(open('x.in').read())");
    sandbox.write("wrong.py", "print(min(int(open('x.in').read()), 4), file=open('x.out', 'w'))");
    sandbox.write("brute.py", "print(input(), file=open('x.out', 'w'))");
    for brute in ["cat", "brute.py"] {
        sandbox.run(&format!("{STRESS} --brute {brute} --solution files.py")).exits(0);
    }
    sandbox.write("1.in", "1").write("1.out", "1");
    for command in ["run files.py 1.in", "test files.py"] {
        sandbox.run(command).exits(1).complains("names `x.in`; if the problem uses files");
    }
    let ran = sandbox.run(&format!("{STRESS} --brute files.py --solution wrong.py"));
    ran.exits(1).prints("expected 5, got 4").prints("--input-file x.in --output-file x.out");
    sandbox.run(&format!("{STRESS} --brute cat --solution 'cat x.in'")).exits(1).prints("did not write `x.out`");
    sandbox.run(&format!("{STRESS} --brute cat --solution 'tee x.out'")).exits(1).prints("the output is empty");
    sandbox.run(&format!("{STRESS} --brute cat --solution 'mkfifo x.out'")).exits(1);
}

#[test]
fn what_cannot_work_is_refused() {
    let sandbox = Sandbox::new();
    sandbox.run("stress --input 'N: 1..9' --solution cat --input-file ../x").exits(2).complains("without a folder");
    sandbox
        .run("testset --input 'N: 1..9' --brute cat --input-file x --out t --format kattis")
        .exits(2)
        .complains("named files");
}

#[test]
fn a_generators_only_file_is_its_input() {
    let sandbox = Sandbox::new();
    assert_eq!(sandbox.write("one.sh", "echo 5 > test.txt").run("gen --gen 'sh one.sh'").exits(0).out, "5\n");
    assert_eq!(sandbox.write("log.sh", "echo 5 > log; echo 6").run("gen --gen 'sh log.sh'").exits(0).out, "6\n");
    sandbox.write("two.sh", "echo 5 > a; echo 6 > b").run("gen --gen 'sh two.sh'").exits(2).complains("no single file");
}

#[test]
fn an_empty_answer_still_needs_its_file() {
    let sandbox = Sandbox::new();
    let verdict = |solution| sandbox.verdict(solution, "--output-file x.out", "1", "")["verdict"].clone();
    assert_eq!([verdict("true"), verdict("touch x.out")], ["WA", "AC"]);
}

#[test]
#[cfg(target_os = "linux")]
fn a_full_temporary_folder_is_no_verdict() {
    needs!("unshare");
    let sandbox = Sandbox::new();
    // Not every system lets a user mount a disk, even one that no other process sees.
    if sandbox.shell("unshare -rm mount -t tmpfs small tmp").code != 0 {
        return;
    }
    sandbox.write("t/1.in", "").write("a.sh", "seq 99999 > x.out; true").shell("seq 99999 > t/1.out");
    let judge = |size: &str| {
        let call = "harness judge --tests t --solution 'sh a.sh' --output-file x.out";
        sandbox.shell(&format!("unshare -rm sh -c \"mount -t tmpfs -o size={size} small tmp && {call}\""))
    };
    judge("64k").exits(2).complains("set TMPDIR").complains("No space left");
    judge("1m").exits(0);
}
