//! Packages of other tools as problems. These are small ones of our own, whose task is to echo a number under 100.

mod damage;
mod dmoj;
mod generators;
mod points;
mod submissions;
mod tags;
mod timing;
mod verifying;

use crate::sandbox::*;

const ECHO: &str = "print(int(input()))";
/// Wrong from 50 on.
const CAPPED: &str = "print(min(int(input()), 49))";
const RANDOM: &str =
    "import random, sys\nrandom.seed(' '.join(sys.argv[1:]))\nprint(random.randrange(int(sys.argv[1])))";

fn scores(ran: &Ran) -> Vec<f64> {
    ran.json()["solutions"].as_array().unwrap().iter().map(|solution| solution["score"].as_f64().unwrap()).collect()
}

fn edit(sandbox: &Sandbox, name: &str, old: &str, new: &str) {
    assert!(sandbox.read(name).contains(old), "{name} has no {old}");
    sandbox.write(name, sandbox.read(name).replace(old, new));
}

fn polygon() -> Sandbox {
    let sandbox = Sandbox::new();
    let xml = r#"<?xml version="1.0"?><problem><names><name language="english" value="Echo"/></names>
        <judging input-file="" output-file=""><testset name="tests">
          <time-limit>1500</time-limit><memory-limit>134217728</memory-limit>
          <input-path-pattern>tests/%02d</input-path-pattern><answer-path-pattern>tests/%02d.a</answer-path-pattern>
          <tests><test method="manual" sample="true" group="0"/><test cmd="gen 10" group="small" points="20"/>
            <test method="manual" group="all" points="30"/><test cmd="gen 100 d" group="all" points="50"/></tests>
          <groups><group name="small" points="20" points-policy="complete-group"/>
            <group name="all" points-policy="each-test"><dependencies><dependency group="small"/></dependencies></group></groups>
        </testset><testset name="pretests"/></judging>
        <files><executables><executable><source path="files/gen.py"/></executable></executables></files>
        <assets><checker><source path="files/check.py"/></checker>
          <validators><validator><source path="files/val.py"/></validator></validators>
          <solutions><solution tag="main"><source path="solutions/right.py"/></solution>
            <solution tag="wrong-answer"><source path="solutions/capped.py"/></solution></solutions></assets></problem>"#;
    sandbox
        .write("p/problem.xml", format!("\u{feff}{}", xml.replace('\n', "\r\n")))
        .write("p/tests/01", "3\r\n")
        .write("p/tests/03", "20\r\n")
        .write("p/files/tests/validator-tests/01", "999")
        .write("p/files/gen.py", RANDOM.replace("print(", "print(77 if sys.argv[-1] == 'd' else "))
        .write("p/files/val.py", "import sys\nassert 0 <= int(input()) < (10 if sys.argv[-1] == 'small' else 100)")
        .write("p/files/check.py", "import sys\nsys.exit(open(sys.argv[2]).read() != open(sys.argv[3]).read())")
        .write("p/solutions/right.py", ECHO)
        .write("p/solutions/capped.py", CAPPED);
    sandbox
}

#[test]
fn a_polygon_package_is_verified_stressed_and_converted_and_stays_as_it_is() {
    needs!("python3");
    let sandbox = polygon();
    let files = || sandbox.shell("find p -type f | sort | xargs sha256sum").out;
    let before = files();
    assert_eq!(scores(sandbox.run("judge p --json").exits(0).complains("`pretests` is not used")), [100.0, 50.0]);
    assert_eq!(sandbox.found(&sandbox.run("stress p p/solutions/capped.py --seed 1 --json")), "50");
    edit(&sandbox, "p/problem.xml", "gen 100 d", "gen 9 d");
    sandbox.run("replay p p/solutions/capped.py").exits(1);
    edit(&sandbox, "p/problem.xml", "gen 9 d", "gen 100 d");
    sandbox.run("stress p p/solutions/right.py --cases 20").exits(3).prints("the package's own 4 tests too");
    sandbox.run("testset p --out set").exits(0).prints("wrote 4 tests").prints("subtask 2 (all), 80 points");
    assert_eq!(scores(&sandbox.run("judge --tests set --solution p/solutions/capped.py --json")), [50.0]);
    assert_eq!(files(), before);
    sandbox.shell("python3 -m zipfile -c 'echo$linux.zip' p && harness judge 'echo$linux.zip'").exits(0);
}

#[test]
fn a_package_that_is_at_odds_with_itself_does_not_verify() {
    needs!("python3");
    let rows = [
        ("p/solutions/capped.py", "49", "99", 1, "it must get WA on some test"),
        ("p/solutions/capped.py", "min(int(input()), 49)", "1 // 0", 1, "it must not get RE"),
        ("p/problem.xml", "gen 10\"", "gen 100 d\"", 2, "with `--testset tests --group small`"),
        ("p/problem.xml", "cmd=\"gen 10\"", "", 2, "download the full package"),
        ("p/problem.xml", "files/check.py", "../check.py", 2, "leads outside"),
    ];
    for (name, old, new, exit, words) in rows {
        let sandbox = polygon();
        edit(&sandbox, name, old, new);
        let ran = sandbox.run("judge p");
        assert!(format!("{}{}", ran.exits(exit).out, ran.err).contains(words), "{new}: {}{}", ran.out, ran.err);
    }
}

#[test]
fn no_link_and_no_name_in_an_archive_leads_outside() {
    needs!("python3");
    let sandbox = polygon();
    sandbox.write("secret", "5").shell("ln -sf ../../secret p/tests/01").exits(0);
    sandbox.run("judge p").exits(2).complains("the link `tests/01` leads outside");
    sandbox.write("zip.py", "import zipfile\nwith zipfile.ZipFile('p.zip', 'w') as z: z.writestr('../../x', '')");
    sandbox.shell("python3 zip.py && harness judge p.zip").exits(2).complains("leads outside");
}

#[test]
fn stress_does_not_pass_what_the_packages_own_tests_refuse() {
    needs!("python3");
    let sandbox = polygon();
    edit(&sandbox, "p/problem.xml", "gen 100 d", "gen 9 d");
    sandbox.write("a.py", "n = int(input())\nprint(0 if n == 20 else n)");
    sandbox.run("stress p a.py --cases 20").exits(1).prints("the test tests/03");
}

const LATER: &str = "problem_format_version: 2025-09\nlimits: {time_limit: 2}";

fn kattis(settings: &str) -> Sandbox {
    let sandbox = Sandbox::new();
    for (name, value) in [("sample/1", 3), ("secret/a/1", 7), ("secret/b/1", 20), ("secret/b/2", 77)] {
        sandbox
            .write(&format!("p/data/{name}.in"), format!("{value}\n"))
            .write(&format!("p/data/{name}.ans"), format!("{value}\n"));
    }
    sandbox
        .write("p/problem.yaml", settings)
        .write("p/data/invalid_input/1.in", "999")
        .write("p/input_validators/v.sh", "[ $(cat) -lt ${1:-100} ] && exit 42; exit 43")
        .write("p/submissions/accepted/right.py", ECHO);
    sandbox
}

#[test]
fn a_legacy_kattis_package_has_groups_flags_and_a_time_limit_by_rule() {
    needs!("python3");
    let sandbox = kattis("type: scoring\nlimits:\n  time_multiplier: 0.01\ncolour: red");
    sandbox
        .write("p/data/secret/testdata.yaml", "grader_flags: accept_if_any_accepted")
        .write("p/data/secret/a/testdata.yaml", "grader_flags: min\naccept_score: 30\ninput_validator_flags: '10'")
        .write("p/data/secret/b/testdata.yaml", "accept_score: 35")
        .write("p/submissions/partially_accepted/capped.py", CAPPED);
    let ran = sandbox.run("judge p --json");
    assert_eq!(scores(ran.exits(0)), [100.0, 65.0]);
    ran.complains("the time limit is 1 s").complains("`colour`");
    sandbox.run("stress p p/submissions/accepted/right.py").exits(2).complains("nothing can draw further inputs");
    sandbox.write("p/data/secret/a/1.in", "10").run("judge p").exits(2).complains("secret/a/1");
}

#[test]
fn a_later_kattis_package_has_its_own_demands_and_tolerances() {
    needs!("python3");
    let sandbox =
        kattis("problem_format_version: 2025-09\ntype: scoring\nlimits: {time_limit: 1}\nconstants: {cap: 49}");
    sandbox
        .write(
            "p/data/secret/a/test_group.yaml",
            "max_score: 30\noutput_validator_args: [float_absolute_tolerance, '0.5']",
        )
        .write("p/data/secret/b/test_group.yaml", "max_score: 70\nscore_aggregation: sum\nrequire_pass: secret/a")
        .write("p/submissions/rejected/capped.py", CAPPED.replace("49", "{{cap}}"))
        .write("p/submissions/rejected/near.py", "print(int(input()) + 0.25)")
        .write(
            "p/submissions/submissions.yaml",
            "rejected/{capped,near}.py:\n  secret/a: {permitted: [AC]}\n  score: [30, 65]",
        );
    assert_eq!(scores(sandbox.run("judge p --json").exits(0)), [100.0, 65.0, 30.0]);
    edit(&sandbox, "p/data/secret/a/test_group.yaml", "'0.5'", "'0.1'");
    sandbox.run("judge p").exits(1).prints("it must not get WA, and did on secret/a/1").prints("from 30 to 65 points");
}

#[test]
fn what_would_change_a_verdict_is_refused_by_name() {
    for (settings, words) in [
        ("type: submit-answer", "submit-answer"),
        ("validation: custom", "has none"),
        ("validator_flags: fuzzy", "`fuzzy`"),
        ("a: [", "problem.yaml"),
    ] {
        kattis(settings).run("judge p").exits(2).complains(words);
    }
}

#[test]
fn bapctools_generators_make_the_tests_and_draw_further_ones() {
    needs!("python3");
    let sandbox = kattis("problem_format_version: 2025-09\nlimits: {time_limit: 1}");
    let data = "data:\n  sample:\n    data:\n      - one: {in: '1', ans: '1'}\n  secret:\n    include: [one]\n    data:\n      - copied: {copy: manual/x}\n      - random: {generate: 'gen.py 100 {seed}', count: 3}";
    sandbox.shell("rm -r p/data").exits(0);
    sandbox
        .write("p/generators/generators.yaml", data)
        .write("p/generators/gen.py", RANDOM)
        .write("p/generators/manual/x.in", "8");
    sandbox.run("testset p --out set").exits(0).prints("wrote 6 tests");
    assert_eq!(sandbox.found(&sandbox.write("a.py", CAPPED).run("stress p a.py --seed 1 --json")), "50");
}

#[test]
fn a_library_checker_problem_is_built_with_its_parameters_and_held_to_its_hashes() {
    needs!("g++");
    let sandbox = Sandbox::new();
    let main = |body: &str| {
        format!("#include <cstdio>\n#include <cstdlib>\nint main(int, char **v) {{ long long n, m; {body} }}")
    };
    let info = "title = 'Echo'\ntimelimit = 2.0\n[[tests]]\nname = 'example.in'\nnumber = 1\n[[tests]]\nname = 'up.cpp'\nnumber = 2\n\
        [[solutions]]\nname = 'wa.cpp'\nexpect = 'WA'\nfunction = true\n[params]\nMOST = 99";
    sandbox
        .write("common/testlib.h", "")
        .write("sample/p/info.toml", info)
        .write("sample/p/gen/example_00.in", "3\n")
        .write("sample/p/gen/up.cpp", "#include \"../params.h\"\n".to_string() + &main("printf(\"%lld\\n\", MOST - atoi(v[1]) % 99);"))
        .write("sample/p/verifier.cpp", "#include \"params.h\"\n#include \"testlib.h\"\n".to_string() + &main("scanf(\"%lld\", &n); return n > MOST;"))
        .write("sample/p/checker.cpp", main("fscanf(fopen(v[2], \"r\"), \"%lld\", &n); fscanf(fopen(v[3], \"r\"), \"%lld\", &m); return n != m || n > 99;"))
        .write("sample/p/sol/correct.cpp", main("scanf(\"%lld\", &n); printf(\"%lld\\n\", n);"))
        .write("sample/p/grader/grader.cpp", "int f(int);\n".to_string() + &main("scanf(\"%lld\", &n); printf(\"%d\\n\", f(n));"))
        .write("sample/p/sol/wa.cpp", "int f(int n) { return n % 50; }");
    let hash = sandbox.shell("echo 98 | sha256sum | cut -c -64").out;
    sandbox.write("sample/p/hash.json", format!(r#"{{"up_01.in": "{0}", "up_00.out": "{0}"}}"#, hash.trim()));
    let ran = sandbox.run("judge sample/p --json");
    assert_eq!(scores(ran.exits(3)), [100.0, 0.0]);
    assert_eq!(
        ran.json()["doubts"],
        serde_json::json!(["the answer of up_00 does not have the hash that the package gives"])
    );
    ran.complains("on 2 tests, sol/correct.cpp is held only to its own output");
    assert!(!sandbox.path("sample/p/params.h").exists());
}

#[test]
fn a_cms_task_has_files_subtasks_and_checks_in_comments() {
    needs!("python3");
    let sandbox = Sandbox::new();
    let by_files =
        |code: &str| format!("import sys\nsys.stdin, sys.stdout = open('input.txt'), open('output.txt', 'w')\n{code}");
    sandbox
        .write("p/task.yaml", "name: echo\ntime_limit: 1\nmemory_limit: 64")
        .write("p/gen/GEN", "# Comment\n#ST: 40\n#STNAME: small\n#COPY: gen/1.txt\n10\n\n#ST: 60\n#STNAME: all\n#STDEP: small\n#COPY: gen/2.txt")
        .write("p/gen/1.txt", "3")
        .write("p/gen/2.txt", "77")
        .write("p/gen/generator.py", RANDOM)
        .write("p/gen/validator.py", "import sys\nassert int(open(sys.argv[1]).read()) < 10 ** int(sys.argv[2])")
        .write("p/check/checker.py", "import sys\na, b = (open(name).read() for name in sys.argv[2:])\nprint(1 if a == b else 0.5 * (b == '49\\n'))")
        .write("p/sol/solution.py", by_files(ECHO))
        .write("p/sol/capped.py", by_files(CAPPED) + "\n# @check-accepted: small\n# @check-partial-score: a*")
        .write("p/sol/streams.py", ECHO);
    assert_eq!(scores(sandbox.run("judge p --json").exits(0)), [70.0, 100.0, 0.0]);
    sandbox
        .write("p/task.yaml", "time_limit: 1\nmemory_limit: 64\nnum_processes: 2")
        .run("judge p")
        .exits(2)
        .complains("several processes");
}

#[test]
fn a_test_is_cut_as_far_as_the_packages_validator_allows() {
    needs!("python3");
    let sandbox = kattis("");
    sandbox
        .write("p/data/secret/c.in", (10..30).map(|row| format!("{row} {}\n", 2 * row)).collect::<String>())
        .write("p/data/secret/c.ans", "1");
    sandbox
        .write("p/submissions/accepted/right.py", "print(input().split()[0])")
        .write("p/input_validators/v.sh", "exit 42");
    assert_eq!(sandbox.found(&sandbox.run("stress p --solution 'head -n 1' --json")).split(' ').count(), 2);
}

#[test]
fn in_a_legacy_package_a_failed_group_may_take_the_others_points() {
    needs!("python3");
    let goes_on = "on_reject: continue\ngrader_flags: ignore_sample";
    let rows = [
        (goes_on, "grader_flags: accept_if_any_accepted", 7, 50.0),
        (goes_on, "grader_flags: accept_if_any_accepted\non_reject: break", 7, 0.0),
        (goes_on, "grader_flags: accept_if_any_accepted\non_reject: break", 77, 50.0),
        (goes_on, "grader_flags: sum", 77, 0.0),
        (goes_on, "grader_flags: accept_if_any_accepted", 3, 100.0),
        ("", "grader_flags: accept_if_any_accepted\non_reject: continue", 3, 0.0),
    ];
    for (of_data, of_secret, wrong_on, score) in rows {
        let sandbox = kattis("type: scoring");
        sandbox.write("p/data/testdata.yaml", of_data).write("p/data/secret/testdata.yaml", of_secret);
        for group in ["a", "b"] {
            sandbox.write(&format!("p/data/secret/{group}/testdata.yaml"), "grader_flags: min\naccept_score: 50");
        }
        let ran = sandbox.run(&format!("judge p --solution 'sed s/^{wrong_on}$/0/' --time-limit 1 --json"));
        assert_eq!(scores(&ran), [score], "{of_secret}, wrong on {wrong_on}");
    }
}

#[test]
fn a_submission_starts_at_its_entrypoint() {
    needs!("python3");
    let sandbox = kattis("problem_format_version: 2025-09\nlimits: {time_limit: 1}");
    sandbox.write("p/submissions/accepted/two/main.py", CAPPED).write("p/submissions/accepted/two/start.py", ECHO);
    sandbox.run("judge p").exits(1);
    sandbox
        .write("p/submissions/submissions.yaml", "'accepted/{ two }': {entrypoint: start.py}")
        .run("judge p")
        .exits(0);
}

#[test]
fn backups_and_templates_are_no_programs() {
    needs!("python3");
    let sandbox = kattis("limits: {time_limit: 1}");
    for name in ["input_validators/v.py~", "input_validators/w/w.cpp.template", "submissions/accepted/a.py.template"] {
        sandbox.write(&format!("p/{name}"), "?");
    }
    assert_eq!(scores(sandbox.run("judge p --json").exits(0)), [100.0]);
}

#[test]
fn a_program_may_link_to_a_header_and_to_code_of_its_repository() {
    needs!("python3");
    let sandbox = kattis("limits: {time_limit: 1}");
    sandbox.write("lib/a.h", "").write("lib/most.py", "MOST = 99");
    sandbox.write("p/input_validators/w/main.py", "import most\nexit(42 + (int(input()) > most.MOST))");
    sandbox.shell("cd p/input_validators/w && ln -s ../../../lib/a.h ../../../lib/most.py .").exits(0);
    sandbox.run("judge p").exits(2).complains("`input_validators/w/most.py` leads outside");
    sandbox.write("contest.yaml", "").run("judge p").exits(0);
    sandbox.shell("ln -sf ../../../lib/most.py p/data/sample/1.in && harness judge p").exits(2).complains("outside");
}

#[test]
fn a_flag_supplies_a_limit_that_the_package_lacks() {
    needs!("python3");
    let sandbox = polygon();
    edit(&sandbox, "p/problem.xml", "<time-limit>1500</time-limit>", "");
    sandbox.run("list p").exits(2).complains("give --time-limit");
    sandbox.run("list p --time-limit 3").exits(0).prints("3 s, 128 MiB");
}
