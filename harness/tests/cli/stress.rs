use crate::sandbox::*;

#[test]
fn the_solvers_agree_with_the_brutes_at_every_size() {
    for problem in ["maze", "dogs", "procesor"] {
        let result = Sandbox::new().run(&format!("stress {problem} --seed 42 --cases 400 --json")).exits(0).json();
        assert_eq!((&result["verdict"], &result["cases"], &result["seed"]), (&"AC".into(), &400.into(), &42.into()));
        assert!(result["failure"].is_null() && result["sizes"].as_array().unwrap().len() == 5);
    }
}

#[test]
fn a_wrong_solution_ends_in_the_same_minimal_case_for_any_jobs() {
    needs!("g++");
    let results = ["--jobs 1", "--jobs 3 --fresh"].map(|flags| {
        let sandbox = Sandbox::new();
        let ran = sandbox.run(&format!(
            "stress dogs --solution examples/dogs/wrong-restarts-wait.cpp --seed 5 --cases 9999 --json {flags}"
        ));
        (sandbox.found(&ran), ran.json()["cases"].clone(), ran.json()["failure"]["runs"].clone())
    });
    assert_eq!(results[0], results[1]);
    assert_eq!(results[0].0.split(' ').count(), 12);
}

#[test]
fn the_report_names_the_mistake_and_its_command_repeats_it() {
    needs!("g++");
    let sandbox = Sandbox::new();
    let ran = sandbox.run(
        "stress procesor --solution examples/procesor/wrong-signed-output.cpp --seed 1 --budget 1 --corpus 'my corpus'",
    );
    ran.exits(1).prints("register 2: expected 2147483648, got -2147483648").prints("→ 6 tokens");
    let repeat = ran.out.lines().find_map(|line| line.strip_prefix("repeat")).unwrap();
    sandbox.shell(repeat).exits(1).prints("register 2: expected 2147483648");
}

#[test]
fn a_failure_that_needs_a_large_input_says_that_the_budget_ran_out() {
    needs!("g++");
    let ran =
        Sandbox::new().run("stress dogs --solution examples/dogs/wrong-last-dog.cpp --seed 1 --size max --budget 0.5");
    ran.exits(1).prints("the budget ran out").prints("input\n  1000\n");
}

#[test]
fn inconsistent_families_are_so_and_the_others_are_not() {
    let sandbox = Sandbox::new();
    let listed = sandbox.run("list procesor").out;
    let families: Vec<&str> = listed.lines().skip_while(|line| !line.starts_with("families")).skip(1).collect();
    // The known killers come last, and may be either.
    assert_eq!(families.len(), 13 + 2);
    for line in &families[..13] {
        let family = line.split_whitespace().next().unwrap();
        let test = if line.contains("inconsistent") { "=" } else { "!=" };
        sandbox
            .write("a.sh", format!("answer=$(harness solve procesor); [ \"$answer\" {test} -1 ] && echo \"$answer\""));
        sandbox.run(&format!("stress procesor --family {family} --cases 60 --solution 'sh a.sh' --seed 1")).exits(0);
    }
}

#[test]
fn shards_together_try_what_one_run_would_and_their_corpora_merge() {
    needs!("parallel");
    let sandbox = Sandbox::new();
    sandbox.write(
        "log.sh",
        format!("cat > in; cksum < in >> {}$1.log; harness solve dogs < in", sandbox.path("").display()),
    );
    let stress = "harness stress dogs --seed 3 --cases 200";
    sandbox.shell(&format!("{stress} --solution 'sh log.sh whole'")).exits(0);
    sandbox
        .shell(&format!("HOME=$PWD parallel -q {stress} --solution 'sh log.sh parts' --shard {{}}/3 ::: 1 2 3"))
        .exits(0);
    assert_eq!(sandbox.read("whole.log").lines().count(), 200);
    assert_eq!(sandbox.shell("sort whole.log").out, sandbox.shell("sort parts.log").out);

    let failing = "harness stress dogs --seed 3 --cases 9 --budget 0 --solution false";
    sandbox
        .shell(&format!(
            "HOME=$PWD parallel {failing} --shard {{}}/2 --corpus c{{}} ::: 1 2; mkdir corpus; cp -R c1/. c2/. corpus"
        ))
        .exits(0);
    sandbox.run("replay dogs").exits(0).prints("2 saved cases compared");
}

#[test]
fn gen_prints_the_case_that_a_report_names() {
    let (sandbox, input) = (Sandbox::new(), "--input 'N: 1..99; A[N]: 0..10^18'");
    sandbox.write("a.sh", "read n; read a b; [ $n -lt 3 -o ${#a} != 3 ]");
    let ran = sandbox.run(&format!("stress {input} --solution 'sh a.sh' --seed 1 --size tiny --budget 0 --json"));
    let failure = &ran.exits(1).json()["failure"];
    let flags: String = failure["origin"].as_str().unwrap().split(", ").map(|flag| format!(" --{flag}")).collect();
    assert!(flags.contains("--max-value"), "{flags}");
    assert_eq!(sandbox.run(&format!("gen {input}{flags}")).out, sandbox.read(failure["input"].as_str().unwrap()));
}

#[test]
fn a_timeout_under_cpython_yields_to_a_wrong_answer_and_else_names_pypy() {
    needs!("python3");
    let sandbox = Sandbox::new();
    let program = |wrong_at| format!("x = int(input())\nwhile x > 10**5: pass\nprint(x + (x == {wrong_at}))");
    sandbox.write("wrong.py", program(4321)).write("slow.py", program(-1)).write("brute.py", program(-2));
    let flags = "--input 'X: 1..10^9' --time-limit 0.2 --seed 1 --budget 0";
    for _ in 0..2 {
        let ran = sandbox.run(&format!("stress slow.py brute.py {flags} --cases 40 --brute-time-limit 0.1"));
        ran.exits(1).prints("TLE").prints("the brute `brute.py` is no faster").prints("PyPy");
    }
    sandbox.run(&format!("stress wrong.py cat {flags} --cases 1000")).exits(1).prints("expected 4321, got 4322");
}
