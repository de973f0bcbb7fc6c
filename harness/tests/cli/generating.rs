//! Users' generators, brutes, checkers and validators.

use crate::sandbox::*;

#[test]
fn a_generator_that_ignores_its_seed_or_does_not_repeat_gets_a_warning() {
    let sandbox = Sandbox::new();
    sandbox.write("same.sh", "echo 5").write("new.sh", "echo $$");
    sandbox
        .run("stress --gen 'sh same.sh' --brute cat --solution 'cat -' --cases 30")
        .exits(3)
        .complains("1 distinct input for 30 seeds");
    let ran = sandbox.run("stress --gen 'sh new.sh' --brute cat --solution 'echo 0' --budget 0 --json");
    ran.complains("not repeatable");
    assert!(ran.json()["failure"]["message"].as_str().unwrap().contains(&format!("expected {},", sandbox.found(&ran))));
}

#[test]
fn a_generator_gets_the_scrambled_seed_fresh_or_forked() {
    needs!("gcc", "python3");
    let sandbox = Sandbox::new();
    sandbox
        .write("g.c", "#include <stdio.h>\nint main(int n, char **v) { printf(\"%d %s\\n\", n, v[1]); }")
        .write("g.py", "import sys\nprint(len(sys.argv), sys.argv[1])");
    let printed = sandbox.run("gen --gen g.c --seed 9 --case 0").out;
    assert!(printed.strip_prefix("2 ").unwrap().trim().parse::<i32>().unwrap() > 1000);
    for generator in ["g.c", "g.py"] {
        let ran = sandbox.run(&format!("stress --gen {generator} --solution false --seed 9 --budget 0 --json"));
        assert_eq!(sandbox.found(&ran), printed.trim());
    }
}

#[test]
fn a_trusted_program_that_crashes_is_named_and_never_the_solutions_fault() {
    needs!("python3");
    let sandbox = Sandbox::new();
    sandbox.write("crash.py", "raise ValueError('oops')").write("g.sh", "echo $1");
    let rows = [
        ("--gen crash.py --brute cat", "the generator `crash.py` exited with code 1"),
        ("--gen 'sh g.sh' --brute crash.py", "the brute `crash.py` exited with code 1"),
        ("--gen 'sh g.sh' --brute cat --checker crash.py", "the checker `crash.py` exited with code 1"),
        ("--gen 'sh g.sh' --brute cat --checker false", "refuses the trusted answer itself"),
        ("--gen 'sh g.sh' --input 'N: 0..0' --brute cat", "printed an invalid input"),
        ("--gen true --brute cat", "printed nothing"),
        ("--gen 'sh g.sh' --brute missing.py", "there is no file `missing.py`"),
    ];
    for (flags, words) in rows {
        sandbox.run(&format!("stress {flags} --solution 'echo 0' --cases 5")).exits(2).complains(words);
    }
    assert!(!sandbox.path("corpus").exists());
}

#[test]
fn a_run_that_compares_nothing_is_no_pass() {
    for flags in [
        "--cases 0 --brute cat",
        "--cases 2 --brute cat --validator false",
        "--cases 2 --brute 'sleep 100' --brute-time-limit 0.05",
    ] {
        Sandbox::new()
            .run(&format!("stress --input 'N: 1..9' --solution cat {flags}"))
            .exits(2)
            .complains("no case was compared");
    }
}

#[test]
fn past_a_slow_brute_the_solution_runs_alone() {
    let sandbox = Sandbox::new();
    sandbox
        .write("brute.sh", "read n; while [ $n -gt 100 ]; do :; done; echo $n")
        .write("a.sh", "read n; [ $n -lt $1 ] && echo $n");
    let stress = "stress --verbose --input 'N: 1..10^4; A[N]: 1..9' --brute 'sh brute.sh' --brute-time-limit 0.05 --seed 1 --cases 200 --budget 3";
    sandbox
        .run(&format!("{stress} --solution 'sh a.sh 99999'"))
        .exits(0)
        .prints("compared")
        .prints("run on the solution alone");
    sandbox.run(&format!("{stress} --solution 'sh a.sh 10000'")).exits(1).prints("RE").prints("input\n  10000\n");
}

#[test]
fn a_validator_filters_draws_and_candidates() {
    let sandbox = Sandbox::new();
    sandbox.write("v.sh", "read n; [ $((n % 2)) = 0 ]");
    let ran =
        sandbox.run("stress --input 'N: 1..99; A[N]: 1..9' --validator 'sh v.sh' --solution false --seed 2 --json");
    assert_eq!(sandbox.found(ran.complains("accepted")), "2 1 1");
    sandbox.write("odd.in", "1\n1\n").run("validate --validator 'sh v.sh' odd.in").exits(1).prints("refuses it");
}

#[test]
fn a_generator_that_no_description_fits_is_shrunk_all_the_same() {
    needs!("python3");
    let sandbox = Sandbox::new();
    sandbox.write("gen.py", "import random, sys\nrandom.seed(sys.argv[1])\nn = random.randint(2, 9)\nv = random.sample(range(9), n)\nprint(n)\nfor a in v: print(a, 'é' * (a + 1))");
    let ran = sandbox.run("stress --gen gen.py --brute 'echo 1' --solution 'echo 2' --seed 1 --budget 8");
    ran.exits(1).prints("input\n  2\n  0 é\n  1 éé\n");
    sandbox.run("infer --gen gen.py").exits(2).complains("no description fits");
}

#[test]
fn a_trusted_program_that_never_prints_is_at_fault() {
    let sandbox = Sandbox::new();
    sandbox.write("files.sh", "echo 1 > x.out").write("rare.sh", "[ $(cat) != 9 ] || echo 9").write("1.in", "1");
    for command in ["stress --cases 5", "stress --duration 1", "bisect --test 1.in", "testset --out set"] {
        let with = |brute: &str, solution: &str| {
            sandbox.run(&format!("{command} --input 'N: 1..9' --brute '{brute}' --solution '{solution}'"))
        };
        with("sh files.sh", "sh files.sh").exits(2).complains("never prints, and it wrote `x.out`");
        with("true", "true").exits(2).complains("`true` never prints");
        with("sh rare.sh", "sh rare.sh again").exits(0);
    }
    sandbox
        .run("stress --input 'N: 1..9' --brute true --solution cat")
        .exits(2)
        .complains("the brute `true` never prints");
    sandbox
        .run("stress --input 'N: 1..9' --brute cat --solution 'sh files.sh' --budget 0")
        .exits(1)
        .prints("it wrote `x.out`");
    sandbox.run("replay --input 'N: 1..9' --brute 'sh files.sh' --solution true").exits(2).complains("never prints");
}

#[test]
fn the_seed_goes_where_the_generator_looks_for_it() {
    needs!("gcc", "python3");
    let sandbox = Sandbox::new();
    let echo = "#include <stdio.h>\nint main(int n, char **v) { while (*++v) printf(\"%s \", *v); }";
    sandbox.write("g.c", echo).write("t.c", format!("// registerGen\n{echo}"));
    sandbox.write("g.py", "import sys\nprint(*sys.argv[1:])").write("typed.py", "print(input())");
    let seed = sandbox.run("gen --gen g.py --seed 9").out;
    let rows = [
        ("g.c --seed={seed} 5 {seed}:{seed}", "--seed=@ 5 @:@"),
        ("g.py {seed} x{seed}y 5", "@ x@y 5"),
        ("t.c -n 5 -sorted --tree", "-n 5 @ -sorted --tree"),
        ("t.c -n -5", "-n -5 @"),
        ("t.c -seed", "-seed @"),
        ("g.c -s", "-s @"),
        ("typed.py", "@"),
    ];
    for (generator, printed) in rows {
        for start in ["", "--fresh"] {
            let ran =
                sandbox.run(&format!("stress --gen '{generator}' --solution false --seed 9 --budget 0 --json {start}"));
            assert_eq!(sandbox.found(&ran), printed.replace('@', seed.trim()));
            assert!(!ran.err.contains("fork server"), "{}", ran.err);
        }
    }
}

#[test]
fn inferred_rules_that_no_draw_can_meet_do_not_hold_up_minimizing() {
    needs!("python3");
    let sandbox = Sandbox::new();
    sandbox.write(
        "gen.py",
        "import random, string\nrandom.seed(input())\nprint(''.join(random.sample(string.ascii_uppercase, 26)))",
    );
    let ran = sandbox.run("stress --gen gen.py --brute cat --solution 'echo 0' --seed 1 --json");
    assert_eq!((sandbox.found(&ran).len(), &ran.json()["failure"]["out_of_budget"]), (26, &false.into()));
}

#[test]
fn the_largest_size_says_when_it_stays_under_the_bounds() {
    let sandbox = Sandbox::new();
    let few = "N: 1..1000; A[N]: 1..9; require sum(A) <= 100";
    sandbox.run(&format!("gen --input '{few}' --size max")).exits(0).complains("has only N = ").complains(" of 1000;");
    let full = sandbox.run("gen --input 'N: 1..1000, M: 1..3; repeat N { A[M]: 1..9 }' --size max");
    assert_eq!(full.exits(0).prints("1000 3\n").err, "");
}

#[test]
fn counts_that_reach_their_bounds_only_apart_are_reported_with_their_product() {
    // No draw has more than 300 cells, though the bounds allow 1600.
    let grid = "--input 'N, M: 1..40; repeat N { A[M]: 1..9 }; require sum(A) <= 300'";
    let sandbox = Sandbox::new();
    let ran = sandbox.run(&format!("stress {grid} --brute cat --solution 'cat -' --size max --cases 8 -v"));
    ran.exits(0).prints(" of 1600\n").prints("N*M reached only");
    sandbox.run(&format!("testset {grid} --solution cat --out set")).exits(0).complains("has only N*M = ");
}

/// As a release wrote it that drew one word of the four.
const MANIFEST_OF_A_SHORT_DRAW: &str = r#"{
  "version": 1,
  "problem": "p",
  "seed": 1,
  "format": "plain",
  "time_limit": 2.0,
  "memory_limit": 256,
  "subtasks": [
    {
      "points": 100,
      "condition": ""
    }
  ],
  "tests": [
    {
      "name": "1-01-uniform-max",
      "subtask": 1,
      "origin": "--subtask 1 --family uniform --size max --case 0",
      "input": "1-01-uniform-max.in",
      "answer": "1-01-uniform-max.out"
    }
  ],
  "files": {
    "1-01-uniform-max.in": "7de57b4b92ee39504d7fe309b0ba84b1e1becfd5538675b1b9fd33823747c0ac",
    "1-01-uniform-max.out": "7de57b4b92ee39504d7fe309b0ba84b1e1becfd5538675b1b9fd33823747c0ac"
  }
}
"#;

#[test]
fn a_set_whose_tests_are_drawn_fuller_today_still_matches() {
    let sandbox = Sandbox::new();
    let problem = |words: &str| {
        let input = format!("input = 'N: 1..4; repeat N {{ S: string(1..3, \"{words}\") }}'");
        format!("version = 1\n{input}\nsolution = 'cat'\n[[tests]]\nfamily = 'uniform'\nsize = 'max'\n")
    };
    sandbox.write("p/problem.toml", problem("ab")).write("set/manifest", MANIFEST_OF_A_SHORT_DRAW);
    sandbox.write("set/1-01-uniform-max.in", "1\nbbb\n").write("set/1-01-uniform-max.out", "1\nbbb\n");
    let check = "testset p --out set --check";
    sandbox.run(check).exits(0).prints("an earlier release wrote the set; writing it again would change 1 test");
    sandbox.run(&format!("{check} --solution 'sed s/b/c/'")).exits(1).prints("differs: 1-01-uniform-max.out");
    sandbox.write("p/problem.toml", problem("xy")).run(check).exits(1).prints("differs: 1-01-uniform-max.in");
    sandbox.write("p/problem.toml", problem("ab")).write("set/1-01-uniform-max.in", "1\nbba\n").run(check).exits(1);
    sandbox.run("testset p --out new").exits(0);
    assert!(sandbox.read("new/1-01-uniform-max.in").starts_with("4\n"));
    assert!(!sandbox.run("testset p --out new --check").exits(0).out.contains("earlier release"));
    // Today's set is held to today's draws, though its test is still valid.
    sandbox.write("p/problem.toml", problem("a-z")).run("testset p --out new --check").exits(1);
}

#[test]
fn a_test_that_an_earlier_release_left_out_as_a_duplicate_is_not_missed() {
    let sandbox = Sandbox::new();
    let input = "input = 'N: 1..4; repeat N { S: string(1..3, \"ab\") }'";
    let plan = |count| format!("[[tests]]\nfamily = 'uniform'\nsize = 'max'\ncount = {count}\n");
    let problem = |count: u32| format!("version = 1\n{input}\nsolution = 'cat'\n{}", plan(count));
    sandbox.write("set/manifest", MANIFEST_OF_A_SHORT_DRAW.replace("--case 0", "--case 1"));
    sandbox.write("set/1-01-uniform-max.in", "1\nbbb\n").write("set/1-01-uniform-max.out", "1\nbbb\n");
    sandbox.write("p/problem.toml", problem(2)).run("testset p --out set --check").exits(0);
    sandbox.write("p/problem.toml", problem(3)).run("testset p --out set --check").exits(1).prints("missing: 1-02");
}

#[test]
fn a_wider_bound_is_noticed_in_a_set_of_an_earlier_release() {
    let sandbox = Sandbox::new();
    let testset = |most: u32| {
        sandbox.write("p/problem.toml", format!("version = 1\nsolution = 'cat'\ninput = 'N: 1..50; A[N]: 1..{most}'"));
        "testset p --out set".to_string()
    };
    sandbox.run(&testset(99)).exits(0);
    sandbox.shell("sed -i '/\"draws\"/d' set/manifest").exits(0);
    sandbox.run(&format!("{} --check", testset(99))).exits(0);
    sandbox.run(&format!("{} --check", testset(999))).exits(1).prints("differs: ");
}
