use crate::sandbox::*;

#[test]
fn the_committed_corpus_replays() {
    let corpus = std::path::Path::new(CRATE).join("../corpus");
    for problem in ["maze", "dogs", "procesor"] {
        let ran = Sandbox::new().run(&format!("replay {problem} --corpus '{}' --json", corpus.display()));
        assert!(ran.exits(0).json()["cases"].as_u64() > Some(5));
        assert!(
            std::fs::read_dir(corpus.join(problem))
                .unwrap()
                .all(|file| file.unwrap().metadata().unwrap().len() < 64 << 10)
        );
    }
}

#[test]
fn a_failure_is_saved_once_and_tried_first() {
    let sandbox = Sandbox::new();
    let stress = "stress procesor --solution 'echo 0 0' --budget 1 --json";
    let first = sandbox.run(&format!("{stress} --seed 1"));
    let second = sandbox.run(&format!("{stress} --seed 2"));
    assert_eq!(sandbox.found(&first), sandbox.found(&second));
    assert_eq!(second.json()["cases"], 0);
    let files = sandbox.list("corpus/procesor");
    assert_eq!(files.iter().map(|name| &name[8..]).collect::<Vec<_>>(), [".ans", ".in", ".json"]);
    let record: serde_json::Value =
        serde_json::from_str(&sandbox.read(&format!("corpus/procesor/{}", files[2]))).unwrap();
    assert_eq!((&record["version"], &record["verdict"]), (&1.into(), &"WA".into()));
}

#[test]
fn bare_files_count_and_bad_ones_are_named() {
    let sandbox = Sandbox::new();
    sandbox.run("replay dogs").exits(2).complains("no case was compared");
    sandbox.write("corpus/dogs/mine.in", "\u{feff}2\r\n1\r\n1\r\n\r\n1\r\n1 2 \r\n1");
    sandbox.run("replay dogs --solution 'printf \"1\\n1\\n\"'").exits(0);
    sandbox.run("replay dogs --solution 'printf \"1\\n2\\n\"'").exits(1).prints("dog 2").prints("mine.in");
    sandbox.write("corpus/dogs/mine.ans", "1\n0\n").run("replay dogs").exits(1);
    sandbox.write("corpus/dogs/mine.in", "2\nx").run("replay dogs").exits(2).complains("mine.in: line 2");
    sandbox.run("stress dogs --cases 5").exits(0).complains("skipping a saved case");
}

#[test]
fn a_problem_given_by_flags_is_answered_by_the_current_brute() {
    let sandbox = Sandbox::new();
    sandbox.run("stress --input 'N: 1..9' --solution cat --brute 'echo 0' --budget 1").exits(1);
    sandbox.run("replay --input 'N : 1 .. 9' --solution cat --brute 'cat -'").exits(0);
}

#[test]
fn cases_of_the_generators_earlier_problem_are_skipped_and_kept() {
    let sandbox = Sandbox::new();
    let stress = |brute: &str, solution: &str| {
        sandbox
            .run(&format!("stress --gen 'sh gen.sh' --brute '{brute}' --solution '{solution}' --cases 20 --budget 1"))
    };
    sandbox.write("gen.sh", "echo $(($1 % 9 + 1))").write("sum.sh", "read a b; echo $((a + ${b:?}))");
    stress("cat", "echo 0").exits(1);
    sandbox.write("gen.sh", "echo $(($1 % 20 + 1)) # wider");
    stress("cat", "echo 0").exits(1).prints("the saved case");
    sandbox.write("gen.sh", "echo $(($1 % 5 + 50)) # elsewhere");
    stress("cat", "echo 0").exits(1).prints("input\n  5");

    let saved = sandbox.shell("ls corpus/*").out;
    sandbox.write("gen.sh", "echo $(($1 % 9)) $(($1 % 7))");
    stress("sh sum.sh", "sh sum.sh again").exits(0).complains("do not fit today's generator");
    sandbox.shell("sed -i /generators/d corpus/*/*.json").exits(0);
    stress("sh sum.sh", "sh sum.sh again").exits(0).complains("do not fit today's generator");
    assert_eq!(sandbox.shell("ls corpus/*").out, saved);
}

#[test]
fn a_saved_case_that_the_brute_cannot_afford_goes_by_its_saved_answer_or_is_a_doubt() {
    let sandbox = Sandbox::new();
    sandbox
        .write("brute.sh", "read n; while [ $n = 987654 ]; do :; done; echo $n")
        .write("1.in", "987654")
        .write("1.out", "987654");
    let flags = "--input 'N: 1..10^6' --brute 'sh brute.sh' --brute-time-limit 0.1 --solution 'sed s/987654/0/'";
    sandbox.run(&format!("bisect {flags} --test 1.in --budget 0")).exits(1);
    for command in ["replay", "stress --budget 0"] {
        sandbox.run(&format!("{command} {flags}")).exits(1).complains("its saved answer counts");
    }
    sandbox.shell("cd corpus/*; rm *.ans *.json; mv *.in x.IN").exits(0);
    sandbox
        .run(&format!("stress {flags} --cases 9 --seed 1"))
        .exits(0)
        .prints("shows little: 1 saved case had no answer");
}

#[test]
fn a_case_that_a_mended_generator_would_not_print_blames_nobody_and_hides_no_real_failure() {
    needs!("python3");
    let sandbox = Sandbox::new();
    let generator = |draw| {
        format!("from random import *\nseed(input())\nn = randint(1, 6)\nprint(n)\nprint(*{draw}(range(1, 9), k=n))")
    };
    sandbox.write("gen.py", generator("choices")).write("brute.py", "print(input())");
    sandbox
        .write("a.py", "input()\nprint(len(set(input().split())))")
        .write("b.py", "input()\nprint(min(4, len(set(input().split()))))");
    let stress = |solution| sandbox.run(&format!("stress {solution} brute.py gen.py --seed 1 --cases 100"));
    stress("a.py").exits(1).prints("input\n  2\n  1 1\n");
    sandbox.write("gen.py", generator("sample"));
    for ran in [stress("a.py"), stress("a.py"), sandbox.run("replay")] {
        ran.exits(3).prints("possibly invalid: the generator has changed").prints("line 2").prints("delete corpus/");
    }
    stress("b.py").exits(1).prints("input\n  5\n");
}
