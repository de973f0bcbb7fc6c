use crate::sandbox::*;

#[test]
fn a_new_problem_works_with_every_command() {
    needs!("g++", "python3");
    let sandbox = Sandbox::new();
    sandbox.run("new sums").exits(0);
    sandbox.run("list sums").exits(0).prints("N <= 100");
    sandbox.run("solve sums sums/samples/1.in --brute").exits(0).prints("5");
    sandbox.run("stress sums --size tiny --cases 50").exits(0);
    assert_eq!(
        sandbox.found(&sandbox.run("stress sums --solution sums/wrong.cpp --seed 1 --json")).split(' ').count(),
        4
    );
    sandbox.run("judge sums").exits(0).prints("30 / 100");
    sandbox.write("sums/brute.py", "mine").run("new sums").exits(2);
    assert_eq!(sandbox.read("sums/brute.py"), "mine");
}

#[test]
fn mistakes_in_a_problem_file_are_explained() {
    let rows = [
        ("version = 1\ntime_limt = 2", "did you mean `time_limit`?"),
        ("version = 2\nnew_key = 1", "has version 2"),
        ("input = 'N: 1..9'", "missing field `version`"),
        ("version = 1\ntime_limit = -1", "time_limit"),
        ("version = 1\ninput = 'N: 1..9'\n[[subtasks]]\npoints = 1\nrequire = 'M < 3'", "unknown name `M`"),
        ("version = 1\ninput = 'N: 1..9'\n[[tests]]\nfamily = 'unifrom'\nsize = 'max'", "did you mean `uniform`?"),
        ("version = 1\ninput = 'N: 1..9'\nsamples = ['problem.toml']", "line 1: expected N"),
    ];
    for (content, words) in rows {
        Sandbox::new().write("p/problem.toml", content).run("list p").exits(2).complains(words);
    }
}

#[test]
fn a_folder_may_draw_with_generators_and_a_plan() {
    let sandbox = Sandbox::new();
    let plan = "[[tests]]\ngenerator = 'sh g.sh 1000'\ncount = 3\n[[tests]]\nfile = 'edge.in'";
    sandbox.write(
        "p/problem.toml",
        format!("\u{feff}version = 1\ngenerators = ['sh g.sh 10']\nsolution = 'cat'\n{plan}").replace('\n', "\r\n"),
    );
    sandbox.write("p/g.sh", "echo $(($2 % $1))").write("p/edge.in", "-5\r\n");
    sandbox.run("testset p --out set").exits(0).prints("wrote 4 tests");
    assert_eq!(sandbox.read("set/1-04-file.out"), "-5\n");
    assert_eq!(sandbox.found(&sandbox.run("stress p --solution 'echo 0' --seed 1 --budget 9 --json")), "1");
}

#[test]
fn a_plan_may_run_a_line_as_it_is_written_and_match_files() {
    let sandbox = Sandbox::new();
    let plan =
        |lines: &str| sandbox.write("p [1]/problem.toml", format!("version = 1\nsolution = 'cat'\n[[tests]]\n{lines}"));
    for name in ["10.in", "9.in", "9.out"] {
        sandbox.write(&format!("p [1]/t/{name}"), name.split('.').next().unwrap());
    }
    plan("generator = 'echo 3 4'\nseed = false\n[[tests]]\nfile = 't/*'").run("testset 'p [1]' --out set").exits(0);
    assert_eq!(sandbox.shell("cat set/*.in").out, "3 4\n9\n10\n");
    plan("file = 't/*.txt'").run("list 'p [1]'").exits(2).complains("no file matches");
    plan("generator = 'echo'\nseed = false\ncount = 2").run("list 'p [1]'").exits(2).complains("leave out `count`");
}

#[test]
fn a_sample_that_the_brute_cannot_answer_does_not_hide_a_smaller_one_that_it_fails() {
    let sandbox = Sandbox::new();
    sandbox
        .write("p/large.in", "100\n")
        .write("p/large.out", "100\n")
        .write("p/small.in", "2\n")
        .write("p/small.out", "2\n");
    sandbox.write("p/brute.sh", "read n; [ $n -lt 100 ] && echo 1");
    sandbox.write(
        "p/problem.toml",
        "version = 1\ninput = 'N: 1..100'\nbrute = 'sh brute.sh'\nsamples = ['large.in', 'small.in']\n",
    );
    sandbox.run("stress p --solution 'echo 1' --size min --cases 1 --seed 1").prints("fails the sample small.in");
}

#[test]
fn a_problem_lists_tests_of_its_validators_and_its_checker() {
    let sandbox = Sandbox::new();
    let settings = "version = 1\ninput = 'N: 1..99'\nsolution = 'cat'\nchecker = 'floats:0.01'\n[[solutions]]\nfile = 'cat'\n\
        [[subtasks]]\npoints = 1\nrequire = 'N < 9'\n[[subtasks]]\npoints = 1\n";
    let of_validator = |input: &str, rest: &str| format!("[[validator_tests]]\ninput = \"{input}\"\n{rest}");
    let of_checker = |output: &str, accepted: bool| {
        format!(
            "[[checker_tests]]\ninput = 'bad/1.in'\nanswer = \"0.5\\n\"\noutput = \"{output}\\n\"\naccepted = {accepted}"
        )
    };
    sandbox.write("p/bad/1.in", "0\n").write("p/bad/2.in", "7 \n");
    let rows = [
        (of_validator("bad/*", "valid = false"), 0, ""),
        (of_validator("50\\n", "valid = false\nsubtask = 1"), 0, ""),
        (of_validator("50\\n", "valid = false"), 2, "entry 1 of [[validator_tests]]: it must be invalid"),
        (of_validator("bad/2.in", "valid = true"), 2, "it must be valid, but the description refuses it"),
        (of_validator("50", "valid = true"), 2, "there is no file `50`"),
        (of_checker("0.501", true), 0, ""),
        (of_checker("0.501", false), 2, "its output must be refused"),
        (of_checker("0.6", true), 2, "its output must be accepted"),
    ];
    for (entry, code, words) in rows {
        sandbox.write("p/problem.toml", format!("{settings}{entry}")).run("judge p").exits(code).complains(words);
    }
}
