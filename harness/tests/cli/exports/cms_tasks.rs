//! A CMS task, read as CMS and task-maker read it.

use crate::sandbox::*;

const LIMITS: &str = "time_limit: 2\nmemory_limit: 256\n";
const STREAMS: &str = "infile: ''\noutfile: ''\n";

/// Test N holds N, and so does its answer.
fn task(settings: &str, tests: usize) -> Sandbox {
    let sandbox = Sandbox::new();
    sandbox.write("p/task.yaml", format!("{LIMITS}{STREAMS}{settings}"));
    for index in 0..tests {
        sandbox.write(&format!("p/input/input{index}.txt"), format!("{index}\n"));
        sandbox.write(&format!("p/output/output{index}.txt"), format!("{index}\n"));
    }
    sandbox
}

fn score(sandbox: &Sandbox, solution: &str) -> f64 {
    sandbox.run(&format!("judge p --solution '{solution}' --json")).json()["solutions"][0]["score"].as_f64().unwrap()
}

fn wrong_on(test: usize) -> String {
    format!("sed s/^{test}$/x/")
}

#[test]
fn programs_are_built_with_eval() {
    needs!("gcc", "cc");
    let sandbox = task("", 2);
    let source = "#include <stdio.h>\nint main() {\n#ifdef EVAL\nputchar(getchar());\n#endif\n}";
    sandbox.write("p/sol/solution.c", source).write("p/gen/validator", "#!/bin/sh").shell("chmod +x p/gen/validator");
    assert_eq!(score(&sandbox, "p/sol/solution.c"), 100.0);
    sandbox.run("testset p --out dmoj --format dmoj").exits(0);
    sandbox.write("p/sol/grader.c", source).run("testset p --out cms --format cms").exits(0);
    sandbox.run("testset p --out dmoj --format dmoj").exits(2).complains("grader.c, which is built with -DEVAL");
}

#[test]
fn a_score_type_counts_only_with_the_number_of_tests() {
    let by_type = "score_type: GroupMin\nscore_type_parameters: [[10, 1], [90, 2]]\n";
    for (settings, points) in [(by_type.into(), 40.0), (format!("{by_type}n_input: 3"), 10.0)] {
        let sandbox = task(&settings, 3);
        sandbox.write("p/gen/GEN", "#ST: 40\n0\n1\n#ST: 60\n2");
        assert_eq!(score(&sandbox, &wrong_on(2)), points, "{settings}");
    }
}

#[test]
fn a_subtasks_tests_are_a_pattern_for_the_start_of_their_names_or_a_list() {
    let rows = [
        "[[30, '00'], [70, '01']]",
        "[[30, '00[0-9]'], [70, '.*1\\d']]",
        "[[30, ['000', '005']], [70, ['010', '011']]]",
        "[{max_score: 30, testcases: 10}, {max_score: 70, testcases: 2, always_show_testcases: true}]",
        "[{max_score: 30, testcases: ['005']}, {max_score: 70, testcases: ['011']}]",
    ];
    for parameters in rows {
        let sandbox = task(&format!("score_type: GroupMin\nscore_type_parameters: {parameters}\nn_input: 12"), 12);
        assert_eq!([5, 11].map(|test| score(&sandbox, &wrong_on(test))), [70.0, 30.0], "{parameters}");
    }
    for (tests, words) in [("'2'", "it has no test"), ("['7']", "no test \"7\""), ("'(?!0)'", "regular expression")] {
        let sandbox = task(&format!("score_type: GroupMin\nscore_type_parameters: [[100, {tests}]]\nn_input: 2"), 2);
        sandbox.run("list p").exits(2).complains(words);
    }
}

#[test]
fn a_star_depends_on_the_later_subtasks_too() {
    let sandbox = task("", 3);
    sandbox.write("p/gen/GEN", "#ST: 10\n0\n#ST: 30 # all\n#STDEP: *\n1\n#ST: 60\n2");
    assert_eq!(score(&sandbox, &wrong_on(2)), 10.0);
}

#[test]
fn only_the_blank_lines_at_the_end_are_free() {
    let sandbox = task("", 1);
    assert_eq!(["sed G", "sed x;G"].map(|solution| score(&sandbox, solution)), [100.0, 0.0]);
}

#[test]
fn checks_find_their_subtasks_in_the_task_that_task_maker_wrote() {
    needs!("python3");
    let by_type = "score_type: GroupMin\nscore_type_parameters:\n- - 40.0\n  - '000'\n- - 60.0\n  - 000|001\n";
    let sandbox =
        task(&format!("# tm-allow-delete\n{by_type}n_input: 2\ncontroller_time_limit: 3.0\nnum_processes: null"), 2);
    sandbox.write("p/gen/GEN", "#ST: 40\n#STNAME: small\n0\n#ST: 60\n#STNAME: all\n1").write("p/gen/validator.py", "");
    sandbox.write("p/sol/solution.py", "print(input())");
    sandbox.write("p/sol/zero.py", "print(0)\n# @check-accepted: small\n# @check-wrong-answer: all");
    assert_eq!(sandbox.run("judge p").exits(0).prints("40 / 100").err, "");
    sandbox.write("p/sol/zero.py", "print(0)\n# @check-accepted: small all").run("judge p").exits(1);
}

#[test]
fn a_task_of_task_makers_has_its_own_defaults_files_and_variables() {
    needs!("python3");
    let gen_file = ("GEN", "#ST: 40\n#STNAME: small\n3\n#ST: 60\n#STNAME: big\n#STDEP: small\n4", "2");
    let cases = ":GEN other gen/none.py\n:GEN default gen/generator.py N\n:VAL v gen/validator.py\n:CONSTRAINT $N < 9\n\
        :SUBTASK 40 small # first\n'3'\n:SUBTASK 60 b ig\n:STDEP small\n:RUN default 4";
    for (name, script, last_argument) in [gen_file, ("cases.gen", cases, "1")] {
        let sandbox = Sandbox::new();
        let validator = format!(
            "import os, sys\nknown = {{('small', '0', '0', '3'), ('big', '1', '1', '4')}}\nn = open(sys.argv[1]).read().strip()\n\
             assert (*(os.environ['TM_' + key] for key in ['SUBTASK_NAME', 'SUBTASK', 'TESTCASE']), n) in known\n\
             assert (n == '4') == (sys.argv[2] == '{last_argument}') and open('limiti.yaml').read()"
        );
        sandbox
            .write("p/task.yaml.orig", format!("title: Echo\n{LIMITS}"))
            .write(&format!("p/gen/{name}"), script)
            .write("p/gen/limiti.yaml", "MAXN: 9")
            .write("p/gen/generator.py", "import sys\nopen('limiti.yaml')\nprint(sys.argv[1])")
            .write("p/gen/validator.py", validator)
            .write("p/sol/solution.py", "print(input())");
        sandbox.run("judge p").exits(0).prints("100 / 100");
        assert_eq!([3, 4].map(|test| score(&sandbox, &wrong_on(test))), [0.0, 40.0], "{name}");
        sandbox.write("p/task.yaml", "# tm-allow-delete\ntime_limit: 7\nmemory_limit: 1").run("judge p").exits(0);
    }
}

#[test]
fn a_task_with_a_controller_is_no_batch_task() {
    task("", 1)
        .write("p/check/controller.cpp", "")
        .run("judge p --solution cat")
        .exits(2)
        .complains("check/controller.cpp");
}

#[test]
fn flags_supply_the_limits_that_a_task_lacks_and_backups_are_no_programs() {
    let sandbox = task("", 1);
    sandbox.write("p/task.yaml", STREAMS).write("p/check/checker.py~", "(").write("p/gen/validator.template", "(");
    sandbox.run("judge p --solution cat --time-limit 1").exits(2).complains("--memory-limit");
    sandbox.run("judge p --solution cat --time-limit 1 --memory-limit 64").exits(0);
}

#[test]
fn cases_gen_has_a_validator_for_each_subtask_and_constraints_on_arguments() {
    needs!("python3");
    let judge = |first: &str, second: &str| {
        let sandbox = Sandbox::new();
        let cases = format!(
            ":GEN g gen/g.py N\n:VAL any gen/any.py\n:VAL odd gen/odd.py $ST_NAME $INPUT\n:CONSTRAINT 1 <= $N<50\n\
            :SUBTASK 40 first\n:VAL odd\n:CONSTRAINT $N < 9\n{first}\n:SUBTASK 60 second\n{second}\n"
        );
        sandbox.write("p/task.yaml.orig", format!("title: Echo\n{LIMITS}")).write("p/gen/cases.gen", cases);
        sandbox.write("p/gen/g.py", "import sys\nprint(sys.argv[1])").write("p/sol/solution.py", "print(input())");
        sandbox.write("p/gen/any.py", "import sys\nassert int(open(sys.argv[1]).read()) != 13");
        sandbox
            .write("p/gen/odd.py", "import sys\nassert sys.argv[1] == 'first' and int(open(sys.argv[2]).read()) % 2");
        sandbox.run("judge p")
    };
    judge("3", "12").exits(0);
    judge("4", "12").exits(2).complains("gen/odd.py");
    judge("3", "13").exits(2).complains("gen/any.py");
    judge("9", "12").exits(2).complains("`9` breaks the constraint `$N < 9`");
    judge("3", "50").exits(2).complains("line 10");
}
