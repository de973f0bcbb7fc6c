use crate::sandbox::*;
use serde_json::Value;
use sha2::{Digest, Sha256};

fn manifest(sandbox: &Sandbox, folder: &str) -> Value {
    serde_json::from_str(&sandbox.read(&format!("{folder}/manifest"))).unwrap()
}

/// A folder problem that needs no compiler, with more lines for its `problem.toml`.
pub fn echo_problem(sandbox: &Sandbox, more: &str) {
    sandbox.write("p/problem.toml", format!("version = 1\ninput = 'N: 1..10^6'\nsolution = 'cat'\n{more}"));
}

/// The manifest holds the hash of every file, so its own hash stands for the whole set.
#[test]
fn the_default_sets_have_their_committed_hashes() {
    let line = |(problem, jobs): (&str, u32)| {
        let sandbox = Sandbox::new();
        sandbox.run(&format!("testset {problem} --out set --jobs {jobs}")).exits(0);
        format!("{:x}  {problem}/manifest\n", Sha256::digest(sandbox.read("set/manifest")))
    };
    assert_eq!([("maze", 2), ("dogs", 1), ("procesor", 3)].map(line).concat(), include_str!("../default-sets.sha256"));
}

#[test]
fn each_procesor_subtask_is_valid_and_has_both_kinds_of_system() {
    let sandbox = Sandbox::new();
    sandbox.run("testset procesor --out set --seed 5").exits(0);
    for subtask in 1..=2 {
        sandbox.shell(&format!("harness validate procesor set/{subtask}-*.in --subtask {subtask} --strict")).exits(0);
        sandbox.shell(&format!("grep -qx -- -1 set/{subtask}-*.out && grep -q ' ' set/{subtask}-*.out")).exits(0);
    }
    let test = manifest(&sandbox, "set")["tests"][20].clone();
    let again = sandbox.run(&format!("gen procesor --seed 5 {}", test["origin"].as_str().unwrap()));
    assert_eq!(again.out, sandbox.read(&format!("set/{}", test["input"].as_str().unwrap())));
}

#[test]
fn check_names_what_differs_and_nothing_of_the_users_is_lost() {
    let sandbox = Sandbox::new();
    sandbox.write("set/notes.txt", "mine").run("testset dogs --out set --seed 3").exits(0);
    sandbox.run("testset dogs --out set --check").exits(0);
    std::fs::remove_file(sandbox.path("set/0-02-sample.in")).unwrap();
    sandbox.write("set/0-01-sample.out", "edited").write("set/mine.in", "1");
    let ran = sandbox.run("testset dogs --out set --check");
    ran.exits(1).prints("differs: 0-01-sample.out").prints("missing: 0-02-sample.in").prints("extra: mine.in");
    sandbox.run("testset dogs --out set").exits(0).complains("had been edited");
    assert_eq!(sandbox.read("set/0-01-sample.out.edited-1~"), "edited");
    sandbox.run("testset dogs --out set --format cms").exits(0);
    let left = ["0-01-sample.out.edited-1~", "gen", "input", "manifest", "mine.in", "notes.txt", "output", "task.yaml"];
    assert_eq!(sandbox.list("set").into_iter().filter(|name| name != "check").collect::<Vec<_>>(), left);
    sandbox
        .write("other/0-01-sample.in", "mine")
        .run("testset dogs --out other")
        .exits(2)
        .complains("did not write it");
    assert_eq!((sandbox.list("other").len(), sandbox.read("other/0-01-sample.in")), (1, "mine".into()));
}

#[test]
fn an_interrupt_or_a_full_disk_leaves_the_earlier_set_whole() {
    let sandbox = Sandbox::new();
    sandbox.run("testset dogs --out set").exits(0);
    let before = sandbox.list("set");
    // A limit on file size makes writes fail as a full disk does.
    sandbox.shell("ulimit -f 8; harness testset dogs --out set --seed 2").exits(2).complains("cannot write");
    let child = sandbox.command("testset maze --out set").spawn().unwrap();
    eventually("tests are staged", || !sandbox.list("set/.harness-staging").is_empty());
    signal(&child, rustix::process::Signal::INT);
    Ran::from(child.wait_with_output().unwrap()).exits(130);
    assert_eq!(sandbox.list("set"), before);
    sandbox.run("testset dogs --out set --check").exits(0);
}

#[test]
fn adding_a_test_leaves_the_others_bytes_alone() {
    let sandbox = Sandbox::new();
    let line = |family: &str| format!("[[tests]]\nfamily = '{family}'\nsize = 'large'\ncount = 3\n");
    let hashes = |plan: String| {
        echo_problem(&sandbox, &plan);
        sandbox.run("testset p --out set").exits(0);
        manifest(&sandbox, "set")["files"].as_object().unwrap().values().cloned().collect::<Vec<_>>()
    };
    let (before, after) = (hashes(line("uniform")), hashes(line("powers") + &line("uniform")));
    assert!(after.len() > before.len() && before.iter().all(|hash| after.contains(hash)));
}

#[test]
fn duplicates_are_dropped_and_alike_answers_get_a_warning() {
    let sandbox = Sandbox::new();
    sandbox
        .run("testset --input 'N: 1..2' --brute 'echo 1' --out set")
        .exits(0)
        .prints("wrote 2 tests")
        .complains("all alike");
}

#[test]
fn a_trusted_solution_that_the_brute_contradicts_stops_the_set() {
    let sandbox = Sandbox::new();
    echo_problem(&sandbox, "brute = 'echo 1'");
    sandbox.run("testset p --out set").exits(2).complains("disagrees with the brute");
    assert!(!sandbox.path("set").exists());
}

#[test]
fn saved_failures_join_the_subtasks_that_they_fit() {
    let sandbox = Sandbox::new();
    echo_problem(&sandbox, "[[subtasks]]\npoints = 1\nrequire = 'N <= 50000'\n[[subtasks]]\npoints = 2");
    sandbox
        .write("corpus/p/a.in", "4711")
        .write("corpus/p/b.in", "777777")
        .run("testset p --out set --with-corpus")
        .exits(0);
    assert_eq!(sandbox.shell("cat set/1-*-corpus.in; echo; cat set/2-*-corpus.in").out, "4711\n\n4711\n777777\n");
}

#[test]
fn a_test_that_two_subtasks_list_counts_in_both() {
    let sandbox = Sandbox::new();
    let listed = |subtask, source: &str| format!("[[tests]]\nsubtask = {subtask}\n{source}\n");
    sandbox.write("p/7.in", "7").write("p/8.in", "8").write("p/seven.sh", "echo 7");
    for source in ["file = '7.in'", "generator = 'sh seven.sh'"] {
        let plan = listed(1, source) + &listed(2, source) + &listed(2, "file = '8.in'");
        echo_problem(&sandbox, &format!("[[subtasks]]\npoints = 30\n[[subtasks]]\npoints = 70\n{plan}"));
        let ran = sandbox.run("judge p --solution 'echo 8' --json");
        assert_eq!((&ran.json()["solutions"][0]["score"], &ran.err[..]), (&0.0.into(), ""), "{source}");
    }
}

#[test]
fn a_wrong_answer_file_is_named_with_both_answers() {
    let sandbox = Sandbox::new();
    echo_problem(&sandbox, "[[tests]]\nfile = 'edge.in'");
    sandbox.write("p/edge.in", "7").write("p/edge.ans", "8").write("p/edge.out", "7");
    let ran = sandbox.run("testset p --out set");
    ran.exits(2)
        .complains("the test edge.in of")
        .complains("-   1 │ 8\n+   1 │ 7")
        .complains("edge.ans is taken as the answer");
}

#[test]
fn a_set_whose_last_renames_were_cut_off_is_finished_by_the_next_call() {
    let sandbox = Sandbox::new();
    echo_problem(&sandbox, "");
    sandbox.run("testset p --out new --seed 2").exits(0);
    let new = manifest(&sandbox, "new");
    let names = || new["files"].as_object().unwrap().keys().enumerate();
    let journal: serde_json::Map<_, _> =
        names().map(|(index, name)| (name.clone(), index.to_string().into())).collect();
    for next_call in
        ["testset p --out set --check", "judge p --tests set --solution cat", "testset p --out set --seed 2"]
    {
        sandbox.shell("rm -rf set; harness testset p --out set").exits(0);
        for (index, name) in names() {
            let place = if index < 9 { name.clone() } else { format!(".harness-staging/{index}") };
            sandbox.write(&format!("set/{place}"), sandbox.read(&format!("new/{name}")));
        }
        sandbox.write("set/.harness-staging/manifest", sandbox.read("new/manifest"));
        sandbox.write("set/.harness-staging/journal", Value::from(journal.clone()).to_string()).run(next_call).exits(0);
        sandbox.shell("diff -r set new").exits(0);
    }
}

/// The user's own plan stands in for an earlier release's default: it draws the same cases, and writes the same manifest.
#[test]
fn a_set_of_another_default_plan_is_held_to_the_tests_that_it_lists() {
    let sandbox = Sandbox::new();
    let line = |(family, size, count)| format!("[[tests]]\nfamily = '{family}'\nsize = '{size}'\ncount = {count}\n");
    let smallest = ["low", "high", "mixed"].map(|family| line((family, "min", 1))).concat();
    let earlier = smallest + &line(("uniform", "large", 2));
    sandbox.write("p/s.in", "4711");
    for format in ["plain", "dmoj"] {
        let check = format!("testset p --out {format} --check");
        echo_problem(&sandbox, &earlier);
        sandbox.run(&format!("testset p --out {format} --format {format}")).exits(0);
        echo_problem(&sandbox, "");
        sandbox.run(&check).exits(0).prints("would add").prints("and drop");
        sandbox.run(&format!("{check} --seed 2")).exits(1);
        sandbox.run(&format!("{check} --solution 'sed s/$/0/'")).exits(1);
        for changed in ["samples = ['s.in']", "time_limit = 3", &(earlier.clone() + &line(("uniform", "large", 1)))] {
            echo_problem(&sandbox, changed);
            sandbox.run(&check).exits(1);
        }
        echo_problem(&sandbox, "");
        let edited = manifest(&sandbox, format)["tests"][2]["input"].as_str().unwrap().to_string();
        let ran = sandbox.write(&format!("{format}/{edited}"), "5\n").run(&check);
        assert!(ran.exits(1).out.ends_with(&format!(":\n  differs: {edited}\n")), "{}", ran.out);
    }
}

#[test]
fn a_plan_that_the_user_has_given_up_or_extended_is_a_difference() {
    let sandbox = Sandbox::new();
    let rows =
        [("[[tests]]\nsize = 'max'", ""), ("generators = ['echo']", "generators = ['echo', 'sh -c \"echo 5\"']")];
    for (before, after) in rows {
        let problem = |more| format!("version = 1\ninput = 'N: 1..10^10'\nsolution = 'cat'\n{more}");
        sandbox.write("p/problem.toml", problem(before)).run("testset p --out set").exits(0);
        sandbox.write("p/problem.toml", problem(after)).run("testset p --out set --check").exits(1);
    }
}

#[test]
fn a_package_of_an_older_layout_still_shows_that_its_problem_has_changed() {
    needs!("awk");
    let rows = [
        ("sed -i 's/^name = .*/name = \"Other\"/' sums/problem.toml", "cms", "differs: task.yaml"),
        ("echo '# more' >> sums/right.awk", "kattis", "differs: submissions/accepted/right.awk"),
    ];
    for (change, format, words) in rows {
        let sandbox = Sandbox::new();
        sandbox.program("cp").arg("-R").arg(format!("{CRATE}/tests/released/1/work/.")).arg(".").output().unwrap();
        let check = format!("testset sums --out sets/{format} --check");
        sandbox.run(&check).exits(0).prints("would renew");
        sandbox.shell(change).exits(0);
        sandbox.run(&check).exits(1).prints(words);
    }
}

#[test]
fn a_brute_past_its_reach_gives_no_answer_to_keep_or_to_judge_by() {
    needs!("gcc");
    let sandbox = Sandbox::new();
    let program = |sum: &str| {
        format!(
            "#include <stdio.h>\nint main() {{\n  int n;\n  scanf(\"%d\", &n);\n  printf(\"%lld\\n\", {sum});\n}}\n"
        )
    };
    sandbox.write("p/brute.c", program("(long long)(1 << n)")).write("p/right.c", program("1LL << n"));
    sandbox.write("p/3.in", "3").write("p/40.in", "40");
    let problem = "version = 1\ninput = 'N: 1..60'\nbrute = 'brute.c'\n[[tests]]\nfile = '*.in'\n\
        [[solutions]]\nfile = 'right.c'\nexpect = ['AC']";
    sandbox.write("p/problem.toml", problem);
    sandbox.run("testset p --out set").exits(0).prints("wrote 1 test").complains("unsound on some inputs");
    assert_eq!(sandbox.shell("cat set/*.out").out, "8\n");
    sandbox.run("testset p --out set --solution p/right.c").exits(0).prints("2 tests, 1 checked by the brute");
    let tests = &sandbox.run("judge p --tests p --solution p/right.c --json").json()["solutions"][0]["tests"];
    assert_eq!((&tests[0]["verdict"], &tests[1]["unanswered"]), (&"AC".into(), &true.into()), "{tests}");
    let ran = sandbox.run("harden p --cases 100");
    assert!(ran.code != 2 && !sandbox.shell("cat p/hardened/*.ans").out.contains('-'), "{}{}", ran.out, ran.err);
}

#[test]
fn the_default_plan_draws_against_an_answer_that_most_tests_have() {
    needs!("python3");
    let sandbox = Sandbox::new();
    let settings = "version = 1\ninput = 'N: 1..30; A[N]: 1..1000'\nsolution = 'a.py'\n[[solutions]]\nfile = 'a.py'";
    let solution = "input()\ns = sum(map(int, input().split()))\nprint(s if s % 13 == 5 else -1)";
    sandbox.write("p/problem.toml", settings).write("p/a.py", solution);
    let answers = sandbox.run("judge p --json").exits(0).json()["answers"].clone();
    let others = answers["tests"].as_u64().unwrap() - answers["commonest_count"].as_u64().unwrap();
    assert!(answers["commonest"] == "-1" && others >= 20, "{answers}");
    sandbox.run("testset p --out set").exits(0).prints("are `-1`; from -1 to ");
    sandbox.run("testset p --out set --check").exits(0);

    sandbox.write("p/problem.toml", format!("{settings}\n[[tests]]\nfamily = 'uniform'\nsize = 'small'\ncount = 20"));
    sandbox.run("judge p").exits(0).prints("of 20 tests have the answer `-1`");
}
