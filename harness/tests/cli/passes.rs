//! Problems that run a solution several times. It first encodes a number in binary, and then decodes that.

use crate::sandbox::*;

const RIGHT: &str = "kind, text = input().split()\nprint(format(int(text), 'b') if kind == 'encode' else int(text, 2))";
const CHECKER: &str = "import os, sys\nkind, text = open(sys.argv[1]).read().split()\nsecret = sys.argv[3] + '/own/secret'\n\
    said = input()\nif kind == 'decode':\n    sys.exit(42 if said == open(secret).read() else 43)\n\
    if set(said) - set('01'):\n    sys.exit(43)\nos.mkdir(sys.argv[3] + '/own')\nopen(secret, 'w').write(text)\n\
    open(sys.argv[3] + '/nextpass.in', 'w').write('decode ' + said + '\\n')\nsys.exit(42)";
const INPUT: &str = "--input '\"encode\", N: 1..1000'";

fn programs() -> Sandbox {
    let sandbox = Sandbox::new();
    sandbox.write("right.py", RIGHT).write("wrong.py", RIGHT.replace("text, 2", "text[-6:], 2")).write("c.py", CHECKER);
    // It would pass if anything lasted from one pass to the next.
    let remembers = "kind, text = input().split()\nif kind == 'encode':\n    open('n', 'w').write(text)\n    print(0)\nelse:\n    print(open('n').read())";
    sandbox.write("remembers.py", remembers).write("crashes.py", format!("{RIGHT}\nassert kind == 'decode'"));
    sandbox.write("i.py", CHECKER.replace("said = input()", "print(kind, text, flush=True)\nsaid = input()"));
    sandbox
}

#[test]
fn stress_finds_the_smallest_failure_of_a_later_pass() {
    needs!("python3");
    let sandbox = programs();
    for judge in ["--checker c.py", "--interactor i.py"] {
        let stress = |solution: &str, passes: u32| {
            sandbox.run(&format!("stress --solution {solution} {INPUT} {judge} --protocol kattis --passes {passes} --cases 40 --seed 1 --no-self-checks --corpus c-{solution}"))
        };
        stress("right.py", 3).exits(0);
        stress("wrong.py", 2).exits(1).prints("< encode 64\n  > 1000000\n  ---\n  < decode 1000000\n  > 0\n");
        stress("remembers.py", 2).exits(1).prints("RE");
        stress("crashes.py", 2).exits(1).prints("RE");
        stress("right.py", 1).exits(2).complains("asks for more passes than the problem has");
    }
    sandbox.run(&format!("stress --solution right.py {INPUT} --passes 2")).exits(2).complains("next pass's input");
}

#[test]
fn a_multi_pass_problem_is_exported_and_read_back() {
    needs_linux!();
    needs!("python3");
    let sandbox = programs();
    let settings = "version = 1\ninput = '\"encode\", N: 1..1000'\nchecker = 'c.py'\nprotocol = 'kattis'\npasses = 2\n\
        solution = 'right.py'\nsamples = ['1.in']\n[[solutions]]\nfile = 'wrong.py'\nexpect = ['WA']";
    sandbox.write("problem.toml", settings).write("1.in", "encode 5\n");
    sandbox.run("testset . --out set --format kattis").exits(2).complains("several passes");
    sandbox.run("testset . --out set --format kattis-2025-09").exits(0);
    assert_eq!(sandbox.read("set/data/sample/0-01-sample.interaction"), "<encode 5\n>101\n---\n<decode 101\n>5\n");
    assert!(
        sandbox.read("set/problem.yaml").contains("multi-pass")
            && !sandbox.read("set/problem.yaml").contains("interactive")
    );
    sandbox.run("judge set").exits(0).prints("wrong.py gets what it declares: WA");
}

#[test]
fn a_polygon_package_runs_twice_with_or_without_a_second_dialogue() {
    needs!("python3");
    let interactor = "import sys\nline = open(sys.argv[1]).read().strip()\nprint(line, flush=True)\n\
        open(sys.argv[2], 'w').write(('decode ' if 'encode' in line else '') + input() + '\\n')";
    let checker = "import sys\nsys.exit(open(sys.argv[1]).read().split()[1:] != open(sys.argv[2]).read().split())";
    let source = |name: &str| format!("<source path='{name}.py' type='python.3'/>");
    for runs in ["", "<runs><run>1</run><run>2</run></runs>"] {
        let sandbox = programs();
        let solutions = [("main", "right"), ("wrong-answer", "wrong")];
        let solutions =
            solutions.map(|(tag, name)| format!("<solution tag='{tag}'>{}</solution>", source(name))).concat();
        let xml = format!(
            "<problem><judging run-count='2'><testset name='tests'><time-limit>2000</time-limit>\
            <memory-limit>268435456</memory-limit><input-path-pattern>t%d</input-path-pattern>\
            <answer-path-pattern>t%d.a</answer-path-pattern><tests><test/></tests></testset></judging><assets>\
            <checker>{}</checker><interactor>{}{runs}</interactor><solutions>{solutions}</solutions></assets></problem>",
            source("c"),
            source("i")
        );
        sandbox.write("problem.xml", xml).write("i.py", interactor).write("c.py", checker).write("t1", "encode 99\n");
        sandbox.run("judge . right.py").exits(0);
        sandbox.run("judge . wrong.py").exits(0).prints("< decode 1100011\n  > 35");
    }
}
