#!/usr/bin/env python3
"""Cases a second beside other stress testers, in one run, on tiny procesor cases.

Every tool gets the same solution. The peers also need a generator and a reference, and get C++ ones. The last row
gives harness those same programs too. Needs `oj` and `quicktest`, which install-tools.sh --peers provides.
"""

import os
import shutil
import statistics
import subprocess
import tempfile
import time
from collections.abc import Callable
from pathlib import Path

from common import BASELINES, TOOLS, Checks, Word, binary, run

ROUNDS = 3
OJ_SECONDS = 3
BASH_LOOP = 'for i in $(seq "$1"); do ./gen "$i" >in; $2 <in >out; ./reference <in >ans; cmp -s out ans || exit 1; done'


def rate(cases: int, folder: Path, *words: Word) -> float:
    started = time.perf_counter()
    run(*words, cwd=folder)
    return cases / (time.perf_counter() - started)


def oj_rate(folder: Path, solution: str) -> float:
    """oj goes on until it finds a failure, so its attempts are counted for a while, from the first on."""
    hack = ["--hack-actual", solution, "--hack-expected", "./reference"]
    command = [str(TOOLS / "bin/oj"), "generate-input", "-j", "2", *hack, "./gen"]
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
    checks = Checks()
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        for source in ["procesor.cpp", "procesor.py", "procesor-gen.cpp"]:
            shutil.copy(BASELINES / source, folder)
        shutil.copy(BASELINES / "procesor.cpp", folder / "brute.cpp")
        run("g++", "-O2", "procesor.cpp", "-o", "solution", cwd=folder)
        run("g++", "-O2", "procesor-gen.cpp", "-o", "gen", cwd=folder)
        run("g++", "-O2", "procesor.cpp", "-o", "reference", cwd=folder)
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
        own = ["--gen", "procesor-gen.cpp", "--brute", "brute.cpp", "--solution", "procesor.cpp"]
        tools: dict[str, Callable[[], float]] = {
            "bash loop, C++": lambda: rate(400, folder, "bash", "-c", BASH_LOOP, "loop", 400, "./solution"),
            "quicktest, C++": lambda: quicktest(500),
            "oj, C++": lambda: oj_rate(folder, "./solution"),
            "oj, Python": lambda: oj_rate(folder, "python3 procesor.py"),
            "harness, C++": lambda: stress(20000, *tiny, "procesor.cpp"),
            "harness, C++, --fresh": lambda: stress(6000, *tiny, "procesor.cpp", "--fresh"),
            "harness, an executable": lambda: stress(3000, *tiny, "./solution"),
            "harness, Python": lambda: stress(4000, *tiny, "procesor.py"),
            "harness, three C++ programs": lambda: stress(6000, *own),
        }
        stress(1, *own)
        rounds = [{name: measure() for name, measure in tools.items()} for _ in range(ROUNDS)]
    rates = {name: statistics.median(measured[name] for measured in rounds) for name in tools}
    for name, cases in rates.items():
        print(f"{name:<30}{cases:>8.0f} cases a second")
    targets = [
        ("harness, C++", "oj, C++", 10),
        ("harness, Python", "oj, Python", 20),
        ("harness, three C++ programs", "oj, C++", 4),
    ]
    for ours, theirs, target in targets:
        ratio = rates[ours] / rates[theirs]
        checks.note(ratio >= target, f"{ours}: {ratio:.1f} times {theirs} (target {target})")
    checks.finish()


if __name__ == "__main__":
    main()
