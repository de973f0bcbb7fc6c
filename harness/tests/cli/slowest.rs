//! `stress --slowest`.

use crate::sandbox::*;

/// Each 7 that comes right after a 3 looks back over all the elements before it, so many times.
fn looking_back(times: u32) -> Sandbox {
    let source = format!(
        r#"#include <stdio.h>
int a[100001], n; volatile int seen;
int main() {{
    if (scanf("%d", &n) != 1) return 1;
    for (int i = 1; i <= n && scanf("%d", a + i) == 1; i++)
        if (a[i - 1] == 3 && a[i] == 7)
            for (int j = 0; j < i * {times}; j++) seen += j < 5 && "</pre>"[j];
    printf("%d\n", n);
}}"#
    );
    let sandbox = Sandbox::new();
    sandbox.write("a.c", source);
    sandbox
}

const STRESS: &str = "stress a.c --slowest --seed 1 --cases 24 --budget 0";

#[test]
fn the_slowest_input_is_saved_though_it_passes() {
    needs_linux!();
    needs!("gcc", "addr2line");
    let (sandbox, input) = (looking_back(1), "--input 'N: 1..20000; A[N]: 0..99'");
    let result = sandbox.run(&format!("{STRESS} {input} --time-limit 20 --json --report page.html")).exits(0).json();
    let (slowest, saved) = (&result["slowest"], result["slowest"]["input"].as_str().unwrap());
    sandbox.run(&format!("validate {input} {saved}")).exits(0);
    assert!(sandbox.read(saved).matches(" 3 7").count() > 5000);
    let sizes: Vec<_> = slowest["growth"].as_array().unwrap().iter().map(|point| point["size"].clone()).collect();
    assert_eq!(sizes, [1250, 2500, 5000, 10000, 20000]);
    assert_eq!(slowest["lines"][0]["line"], 7);
    let page = sandbox.read("page.html");
    assert!(page.contains("N = 20 000") && page.contains("&lt;/pre&gt;"), "{page}");
    // It has not failed, so it is no saved case.
    assert!(!sandbox.run(&format!("replay a.c {input}")).out.contains("1 saved case"));
}

#[test]
fn a_timeout_is_saved_as_found_and_profiled() {
    needs_linux!();
    needs!("gcc", "addr2line");
    let (sandbox, input) = (looking_back(2), "--input 'N: 1..50000; A[N]: 0..99'");
    let ran = sandbox.run(&format!("{STRESS} {input} --time-limit 0.4 --without killers"));
    ran.exits(1).prints("TLE").prints("the slowest input: over 0.4 s").prints("time by size").prints("\na.c:7:13: ");
    let saved = ran.out.lines().rev().find_map(|line| line.strip_prefix("saved")).unwrap().trim();
    assert!(sandbox.read(saved).starts_with("50000\n"));
}

#[test]
fn python_has_hot_lines_too() {
    needs!("python3");
    let sandbox = Sandbox::new();
    sandbox.write("a.py", "x = int(input())\nd = 2\nwhile d * d <= x and x % d:\n    d += 1\nprint(d)\n");
    let ran = sandbox.run("stress a.py --input 'X: 2..10^11' --slowest --seed 1 --cases 24");
    ran.exits(0).prints("the slowest input").prints("\na.py:4:5: ");
}

#[test]
fn a_built_in_solver_has_no_time_of_its_own() {
    Sandbox::new().run("stress maze --slowest").exits(2).complains("give --solution");
}

#[test]
fn a_failure_at_a_smaller_size_is_no_pass() {
    let sandbox = Sandbox::new();
    sandbox.write("a.sh", "read n; [ $n = 1000 ] && head -c 30000000 /dev/zero | cksum; [ $n != 250 ]");
    let ran = sandbox
        .run("stress --solution 'sh a.sh' --input 'N: 1..1000; A[N]: 1..9' --slowest --seed 1 --cases 8 --budget 0");
    ran.exits(1).prints("the slowest input at a smaller size").prints("failed │");
}

#[test]
fn a_slow_build_of_the_traced_copy_takes_nothing_from_the_duration() {
    needs!("gcc");
    let sandbox = looking_back(1);
    let slow_once = r#"case "$*" in *sanitize-coverage*) mkdir "$0.slept" 2>/dev/null && sleep 4 ;; esac"#;
    sandbox.write("bin/gcc", format!("#!/bin/sh\n{slow_once}\nPATH=${{PATH#*:}} exec gcc \"$@\"\n"));
    let stress = "harness stress a.c --slowest --seed 1 --duration 3 --input 'N: 1..200; A[N]: 0..99' --json";
    let result = sandbox.shell(&format!("chmod +x bin/gcc; PATH=$PWD/bin:$PATH; {stress}")).exits(0).json();
    assert!(sandbox.path("bin/gcc.slept").exists());
    assert!(result["layers"]["slowest"].as_u64() > Some(0), "{result}");
}
