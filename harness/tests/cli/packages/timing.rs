//! The margins around a time limit. The fake machine has the finer cases; these times are far from any edge.

use super::*;

/// It takes so many seconds of CPU time on the last test.
fn burning(seconds: f64) -> String {
    format!("import time\nn = int(input())\nwhile n == 77 and time.process_time() < {seconds}: pass\nprint(n)")
}

#[test]
fn a_package_fails_if_it_misses_the_margins_that_its_format_sets() {
    needs!("python3");
    let multipliers = "time_multipliers: {ac_to_time_limit: 20, time_limit_to_tle: 10}";
    let sandbox = kattis(&format!("problem_format_version: 2025-09\nlimits: {{time_limit: 1, {multipliers}}}"));
    sandbox.write("p/submissions/accepted/right.py", burning(0.2));
    sandbox.write("p/submissions/time_limit_exceeded/slow.py", burning(1.1));
    let ran = sandbox.run("judge p");
    ran.exits(1).prints("the limit of 1 s must be at least 20 times").prints("slow.py must take at least 10 times");
    ran.prints("none keeps both margins");
    let timing = &sandbox.run("judge p --json").json()["timing"];
    assert!(timing["slowest_right"]["test"] == "secret/b/2" && timing["fastest_slow"]["kept"] == false, "{timing}");
}

#[test]
fn a_problem_folder_is_only_advised_unless_it_asks_for_margins() {
    needs!("python3");
    let sandbox = Sandbox::new();
    let settings = "version = 1\nsolution = 'a.py'\ntime_limit = 1\n[[tests]]\nfile = '1.in'\n[[solutions]]\nfile = 'a.py'\nexpect = ['AC']";
    sandbox.write("p/problem.toml", settings).write("p/1.in", "77").write("p/a.py", burning(0.6));
    sandbox.run("judge p").exits(0).prints("should be at least 2 times").prints("suggested      1.5 s");
    sandbox.write("p/problem.toml", format!("time_margins = [2, 1.5]\n{settings}")).run("judge p").exits(1);
    sandbox.write("config/harness/config.toml", "time_factor = 4").run("judge p").exits(0).complains("divided by 4");
    sandbox.run("judge p --time-limit 0.4").exits(0);
    sandbox.write("config/harness/config.toml", "time_factor = 0").run("judge p").exits(2).complains("`time_factor`");
}
