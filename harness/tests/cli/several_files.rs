//! Generators that write several tests in one run.

use crate::sandbox::*;

/// This is as much of the library as the generator needs.
const CYARON: &str = "from random import randint\nclass IO:\n    def __init__(self, file_prefix, data_id):\n\
    \x20       self.name = f'{file_prefix}{data_id}'\n        open(self.name + '.out', 'w').close()\n\
    \x20   def input_writeln(self, value):\n        with open(self.name + '.in', 'w') as file:\n            print(value, file=file)\n\
    \x20   def output_gen(self, command):\n        raise OSError(command)\n";
const GENERATOR: &str = "from cyaron import *\nfor i in range(1, 4):\n    io = IO(file_prefix='t', data_id=i)\n\
    \x20   io.input_writeln(randint(1000**i // 10, 1000**i))\n    io.output_gen('./std')\n";

#[test]
fn cyarons_files_all_go_into_a_set_and_take_turns_in_a_search() {
    needs!("python3");
    let sandbox = Sandbox::new();
    let settings = "version = 1\nsolution = 'a.py'\ninput = 'N: 1..10^9'\n[[subtasks]]\npoints = 1\nrequire = 'N <= 1000'\n\
        [[subtasks]]\npoints = 1\n[[tests]]\nsubtask = 1\ngenerator = 'gen.py'\n[[tests]]\ngenerator = 'python3 gen.py'\ncount = 5";
    sandbox.write("problem.toml", settings).write("cyaron.py", CYARON).write("gen.py", GENERATOR);
    sandbox.write("a.py", "print(input())").write("b.py", "print(int(input()) % 10**7)");
    sandbox
        .run("testset . --out set")
        .exits(0)
        .prints("subtask 1, 1 point: 1 test")
        .prints("subtask 2, 1 point: 6 tests");
    sandbox.run("testset . --out set --check").exits(0);
    sandbox.run("testset . --out set --check --seed 2").exits(1);
    let found = sandbox.run("stress --solution b.py --brute a.py --gen gen.py --cases 60 --no-self-checks");
    assert!(!found.exits(1).err.contains("different inputs"), "{}", found.err);
}

#[test]
fn a_polygon_test_comes_from_its_own_file_of_a_generator() {
    needs!("python3");
    let sandbox = Sandbox::new();
    let source = |name: &str| format!("<source path='{name}.py' type='python.3'/>");
    let tests = ["2", "1"].map(|file| format!("<test cmd='gen 7' from-file='{file}'/>")).concat();
    let xml = format!(
        "<problem><judging><testset name='tests'><time-limit>2000</time-limit><memory-limit>268435456</memory-limit>\
        <input-path-pattern>t%d</input-path-pattern><answer-path-pattern>t%d.a</answer-path-pattern><tests>{tests}</tests>\
        </testset></judging><files><executables><executable>{}</executable></executables></files><assets><checker>{}</checker>\
        <solutions><solution tag='main'>{}</solution></solutions></assets></problem>",
        source("gen"),
        source("c"),
        source("a")
    );
    let generator =
        "import sys\nfor i in (1, 2):\n    with open(str(i), 'w') as file:\n        print(sys.argv[1] * i, file=file)";
    sandbox.write("p/problem.xml", &xml).write("p/gen.py", generator).write("p/a.py", "print(input())");
    sandbox.write("p/c.py", "import sys\nsys.exit(open(sys.argv[2]).read() != open(sys.argv[3]).read())");
    sandbox.run("testset p --out set").exits(0);
    assert_eq!(["1-01-t1.in", "1-02-t2.in"].map(|name| sandbox.read(&format!("set/{name}"))), ["77\n", "7\n"]);
    sandbox.write("p/problem.xml", xml.replace("from-file='2'", "from-file='3'"));
    sandbox.run("testset p --out set").exits(2).complains("has not written the file `3`");
}
