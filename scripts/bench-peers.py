#!/usr/bin/env python3
"""Cases a second beside other stress testers, in one run, on tiny procesor cases.

Every tool gets the same solution. The peers also need a generator and a reference, and get C++ ones; two rows give
harness a generator and a brute too. Needs `oj` and `quicktest`, which install-tools.sh --peers provides, and PyPy,
a JDK and Kotlin.
"""

import argparse
import os
import re
import shutil
import statistics
import subprocess
import tempfile
import time
from collections.abc import Callable
from functools import partial
from pathlib import Path

from common import BASELINES, TOOLS, Checks, Word, binary, run

ROUNDS = 3
OJ_SECONDS = 3
BASH_LOOP = 'for i in $(seq "$1"); do ./gen "$i" >in; $2 <in >out; ./reference <in >ans; cmp -s out ans || exit 1; done'

GLOBAL_VECTORS = "vector<int> unused[200000];\n"
# This takes a fifth of a second on any machine.
TABLE = """#include <ctime>
volatile unsigned table[1000000];
int filled = [] { while (clock() < CLOCKS_PER_SEC / 5) for (auto &entry : table) entry = entry * 3 + 1; return 0; }();
"""
SCANNER = """static java.util.Scanner words = new java.util.Scanner(System.in);
    static long[] unused = new long[200000];

    static long next() {
        return words.nextLong();
    }"""
# Each of our rows, the row that it is held against, and the least ratio.
TARGETS = [
    ("harness, C++", "oj, C++", 200),
    ("harness, C++ with global vectors", "oj, C++ with global vectors", 40),
    ("harness, Python", "oj, Python", 100),
    ("harness, three C++ programs", "oj, C++", 60),
    ("harness, Java", "harness, Java, --fresh", 40),
    ("harness, Java with Scanner", "harness, Java with Scanner, --fresh", 50),
    ("harness, C++ with a table", "harness, C++ with a table, --fresh", 100),
    ("harness, Kotlin", "harness, Kotlin, --fresh", 40),
    ("harness, the usual trio", "oj, the usual trio", None),
    ("harness, PyPy", "oj, PyPy", None),
]


def prepare(folder: Path) -> None:
    for baseline in BASELINES.glob("[Pp]rocesor*"):
        shutil.copy(baseline, folder)
    (folder / "brute.cpp").write_text((BASELINES / "procesor.cpp").read_text() + "int unlike_the_solution;\n")
    (folder / "vectors.cpp").write_text((BASELINES / "procesor.cpp").read_text() + GLOBAL_VECTORS)
    (folder / "table.cpp").write_text((BASELINES / "procesor.cpp").read_text() + TABLE)
    java = (BASELINES / "Procesor.java").read_text()
    (folder / "Scanning.java").write_text(re.sub(r"static StreamTokenizer.*?}", SCANNER, java, count=1, flags=re.S))
    (folder / "pypy.py").write_text("#!/usr/bin/env pypy3\n" + (BASELINES / "procesor.py").read_text())
    for program, source in {
        "solution": "procesor",
        "gen": "procesor-gen",
        "reference": "brute",
        "vectors": "vectors",
    }.items():
        run("g++", "-O2", f"{source}.cpp", "-o", program, cwd=folder)


def rate(cases: int, folder: Path, *words: Word) -> float:
    started = time.perf_counter()
    run(*words, cwd=folder)
    return cases / (time.perf_counter() - started)


def oj_rate(folder: Path, solution: str, generator: str = "./gen", reference: str = "./reference") -> float:
    """oj goes on until it finds a failure, so its attempts are counted for a while, from the first on."""
    hack = ["--hack-actual", solution, "--hack-expected", reference]
    command = [str(TOOLS / "bin/oj"), "generate-input", "-j", "2", *hack, generator]
    with subprocess.Popen(command, cwd=folder, stdout=subprocess.PIPE, stderr=subprocess.STDOUT, text=True) as oj:
        times: list[float] = []
        for line in oj.stdout or []:
            if line.rstrip().endswith("-th attempt"):
                times.append(time.perf_counter())
                if times[-1] - times[0] > OJ_SECONDS:
                    break
        oj.kill()
    return (len(times) - 1) / (times[-1] - times[0])


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--rounds", type=int, default=ROUNDS)
    parser.add_argument(
        "rows", nargs="*", help="only these, as in 'three C++ programs', and what they are held against"
    )
    arguments, checks = parser.parse_args(), Checks()
    targets = [row for row in TARGETS if not arguments.rows or row[0].removeprefix("harness, ") in arguments.rows]
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        prepare(folder)
        # The interpreter itself, not a wrapper script that would slow the peers down.
        interpreter = run("python3", "-c", "import sys; print(sys.executable)").strip()
        os.environ["PATH"] = f"{Path(interpreter).parent}:{os.environ['PATH']}"

        def stress(cases: int, *words: Word) -> float:
            return rate(cases, folder, binary(), "stress", *words, "--cases", cases, "--jobs", 2, "--seed", 1)

        def quicktest(cases: int) -> float:
            files = ["-t", "procesor.cpp", "-c", "brute.cpp", "-g", "procesor-gen.cpp"]
            started = time.perf_counter()
            run(TOOLS / "bin/quicktest", "cmp", *files, "--test-cases", 1, cwd=folder)
            compiling = time.perf_counter() - started
            return cases / (
                cases / rate(cases, folder, TOOLS / "bin/quicktest", "cmp", *files, "--test-cases", cases) - compiling
            )

        tiny = ["procesor", "--size", "tiny", "--solution"]
        three = ["--gen", "procesor-gen.cpp", "--brute", "brute.cpp", "--solution", "procesor.cpp"]
        trio = ["--gen", "procesor-gen.py", "--brute", "procesor.py", "--solution", "procesor.cpp"]
        # Each takes a few seconds, and the JVM's rows as long as a default run.
        calls: dict[str, tuple[int, list[str]]] = {
            "C++": (200000, [*tiny, "procesor.cpp"]),
            "C++, --fresh": (6000, [*tiny, "procesor.cpp", "--fresh"]),
            "an executable": (3000, [*tiny, "./solution"]),
            "C++ with global vectors": (30000, [*tiny, "vectors.cpp"]),
            "Python": (20000, [*tiny, "procesor.py"]),
            "PyPy": (15000, [*tiny, "pypy.py"]),
            "three C++ programs": (60000, three),
            "the usual trio": (6000, trio),
            "Java": (15000, [*tiny, "Procesor.java"]),
            "Java, --fresh": (60, [*tiny, "Procesor.java", "--fresh"]),
            "Java with Scanner": (15000, [*tiny, "Scanning.java"]),
            "Java with Scanner, --fresh": (60, [*tiny, "Scanning.java", "--fresh"]),
            "C++ with a table": (60000, [*tiny, "table.cpp"]),
            "C++ with a table, --fresh": (20, [*tiny, "table.cpp", "--fresh"]),
            "Kotlin": (12000, [*tiny, "procesor.kt"]),
            "Kotlin, --fresh": (60, [*tiny, "procesor.kt", "--fresh"]),
        }
        tools: dict[str, Callable[[], float]] = {
            "bash loop, C++": lambda: rate(400, folder, "bash", "-c", BASH_LOOP, "loop", 400, "./solution"),
            "quicktest, C++": lambda: quicktest(500),
            "oj, C++": lambda: oj_rate(folder, "./solution"),
            "oj, C++ with global vectors": lambda: oj_rate(folder, "./vectors"),
            "oj, Python": lambda: oj_rate(folder, "python3 procesor.py"),
            "oj, PyPy": lambda: oj_rate(folder, "pypy3 procesor.py"),
            "oj, the usual trio": lambda: oj_rate(
                folder, "./solution", "python3 procesor-gen.py", "python3 procesor.py"
            ),
        }
        tools |= {f"harness, {row}": partial(stress, cases, *words) for row, (cases, words) in calls.items()}
        if arguments.rows:
            tools = {name: tools[name] for ours, theirs, _ in targets for name in (ours, theirs)}
        for row, (_, words) in calls.items():
            if f"harness, {row}" in tools:
                stress(20, *words)
        rounds = [{name: measure() for name, measure in tools.items()} for _ in range(arguments.rounds)]
    rates = {name: statistics.median(measured[name] for measured in rounds) for name in tools}
    for name, median in rates.items():
        print(f"{name:<34}{median:>8.0f} cases a second")
    for ours, theirs, target in targets:
        ratio = rates[ours] / rates[theirs]
        if target:
            checks.note(ratio >= target, f"{ours}: {ratio:.1f} times {theirs} (target {target})")
        else:
            print(f"     {ours}: {ratio:.1f} times {theirs}")
    checks.finish()


if __name__ == "__main__":
    main()
