#!/usr/bin/env python3
"""The targets that have no peer: rates in process, large inputs, test sets, rebuilding and learning.

With --soak SECONDS it instead runs a long stress for each kind of resident, and checks that memory and open files
stay flat.
"""

import argparse
import json
import os
import random
import shlex
import statistics
import subprocess
import tempfile
import time
from pathlib import Path

from common import BASELINES, BUILT_IN, EXAMPLES, TOOLS, Checks, Word, binary, fewest_tokens, harness, run, timed


def in_process(checks: Checks, _: Path) -> None:
    for problem in BUILT_IN:
        result = harness("stress", problem, "--size", "tiny", "--duration", 2, "--jobs", 2)
        rate = result["cases"] / result["seconds"]
        checks.note(rate >= 150_000, f"{problem}, tiny, in process: {rate:.0f} cases a second (target 150000)")


def million_values(checks: Checks, folder: Path) -> None:
    """`gen` draws and then writes, so it has the time of both."""
    descriptions = {
        "an array": "N: 1..10^6; A[N]: -10^9..10^9",
        "a permutation": "N: 1..10^6; P[N]: permutation",
        "a weighted tree": "N: 1..333334; tree(N), W: 1..10^9",
        "queries": "N: 1..10^9, Q: 1..333333; repeat Q { either { 1, L: 1..N, R: L..N } or { 2, I: 1..N, X: 0..N } }",
    }
    file = folder / "million.in"
    for name, description in descriptions.items():
        generate: list[Word] = [binary(), "gen", "--input", description, "--size", "max", "--family", "uniform"]
        drawn = statistics.median(timed(*generate, output=file)[0] for _ in range(5))
        read = statistics.median(timed(binary(), "validate", "--input", description, file)[0] for _ in range(5))
        checks.note(
            drawn < 0.4 and read < 0.2 and len(file.read_bytes().split()) >= 10**6,
            f"a million values, {name}: drawn and written in {drawn:.3f} s, read in {read:.3f} s (0.2 s each)",
        )


def bisecting(checks: Checks, folder: Path) -> None:
    test = folder / "big.in"

    def measure(name: str, problem: list[Word], solution: Path, target: int) -> None:
        words = ["bisect", *problem, "--solution", solution, "--test", test, "--corpus", folder / "corpus"]
        harness(*words, "--budget", 0)
        started = time.perf_counter()
        failure = harness(*words)["failure"]
        seconds = time.perf_counter() - started
        before, after = failure["tokens_before"], failure["tokens"]
        checks.note(
            seconds < target and after == fewest_tokens(solution),
            f"bisect {name}: {before} to {after} tokens in {seconds:.1f} s (target {target})",
        )

    rows = [
        ("maze", "deep", "child-order"),
        ("dogs", "dense", "restarts-wait"),
        ("procesor", "high-bits", "signed-output"),
    ]
    for problem, family, mistake in rows:
        timed(binary(), "gen", problem, "--family", family, "--size", "max", output=test)
        measure(problem, [problem], EXAMPLES / problem / f"wrong-{mistake}.cpp", 30)
    for name, family in [("range-sums", "uniform"), ("tree-diameter", "uniform")]:
        described = EXAMPLES / "problems" / name
        timed(binary(), "gen", described, "--family", family, "--size", "max", output=test)
        measure(name, [described], described / "wrong.cpp", 10)


def test_sets(checks: Checks, folder: Path) -> None:
    runs = [timed(binary(), "testset", problem, "--out", folder / problem, "--jobs", 2) for problem in BUILT_IN]
    seconds, peak = sum(seconds for seconds, _ in runs), max(peak for _, peak in runs)
    disk = sum(file.stat().st_size for problem in BUILT_IN for file in (folder / problem).iterdir()) / 2**20
    checks.note(
        seconds < 15 and max(peak, disk) < 1024,
        f"three test sets: {seconds:.1f} s, {peak:.0f} MiB of memory, {disk:.0f} MiB of files (targets 15 s, 1024 MiB)",
    )


def rebuilding(checks: Checks, folder: Path) -> None:
    source, times = folder / "edited.cpp", []
    for _ in range(4):
        code = (BASELINES / "dogs.cpp").read_text()
        source.write_text(f"#include <bits/stdc++.h>\n{code}// {random.random()}\n")
        times.append(timed(binary(), "stress", "dogs", "--solution", source, "--cases", 10)[0])
    seconds = statistics.median(times[1:])
    checks.note(seconds < 1.2, f"edit and rerun with bits/stdc++.h: {seconds:.2f} s (target about 1)")


def learning(checks: Checks, _: Path) -> None:
    generators = sorted(EXAMPLES.glob("generators/*/gen.*"))
    for generator in generators:
        run(binary(), "gen", "--gen", generator)
    slowest = max(timed(binary(), "infer", "--gen", generator)[0] for generator in generators)
    checks.note(slowest < 2, f"learning, slowest of {len(generators)} generators: {slowest:.2f} s (target 2)")


def learning_at_the_bounds(checks: Checks, folder: Path) -> None:
    """An array, a tree and queries of 200 000 each, from a generator and then from one test."""
    description = "N: 1..200000, Q: 1..200000; A[N]: 1..10^9; tree(N); repeat Q { L: 1..N, R: L..N }"
    script, learnt = folder / "large.sh", folder / "learnt.txt"
    draw = [str(binary()), "gen", "--input", description, "--size", "max", "--family", "uniform", "--seed"]
    script.write_text(f'exec {shlex.join(draw)} "$1"\n')
    seconds, peak = timed(binary(), "infer", "--gen", f"sh {script}", output=learnt)
    checks.note(
        "tree(N)" in learnt.read_text() and seconds < 10 and peak < 512,
        f"learning from outputs of a million tokens: {seconds:.1f} s, {peak:.0f} MiB (targets 10 s, 512 MiB)",
    )
    problem, test = EXAMPLES / "problems" / "tree-diameter", folder / "big.in"
    timed(binary(), "gen", problem, "--family", "uniform", "--size", "max", output=test)
    words: list[Word] = ["bisect", problem / "wrong.cpp", "--brute", problem / "solution.cpp", "--test", test]
    harness(*words, "--budget", 0, cwd=folder)
    started = time.perf_counter()
    failure = harness(*words, cwd=folder)["failure"]
    seconds, before, after = time.perf_counter() - started, failure["tokens_before"], failure["tokens"]
    checks.note(
        seconds < 10 and after == fewest_tokens(problem / "wrong.cpp"),
        f"bisect with a test and a brute alone: {before} to {after} tokens in {seconds:.1f} s (target 10)",
    )


def third_party_imports(checks: Checks, folder: Path) -> None:
    solution, config = folder / "sum.py", folder / "config.toml"
    solution.write_text("import numpy\ninput()\nprint(numpy.array(input().split(), int).sum())\n")
    config.write_text(f"[languages.python]\ncompiler = {json.dumps(str(TOOLS / 'bin/python'))}\n")
    words: list[Word] = ["stress", solution, "--input", "N: 1..9; A[N]: 1..9", "--config", config, "--duration", 5]
    # With no brute, only the solution's starts are timed, and the run is inconclusive.
    results = [harness(*words, "--size", "tiny", "--jobs", 2, *start, codes=(3,)) for start in ([], ["--fresh"])]
    forked, fresh = (result["cases"] / result["seconds"] for result in results)
    checks.note(forked > 10 * fresh, f"with numpy: {forked:.0f} cases a second, {fresh:.0f} fresh (target 10 times)")


def held_by(process: int) -> tuple[float, int]:
    """The resident MiB and the open files of a process and all its descendants."""
    try:
        memory = int(Path(f"/proc/{process}/statm").read_text().split()[1]) * os.sysconf("SC_PAGESIZE") / 2**20
        files = len(os.listdir(f"/proc/{process}/fd"))
        lists = [path.read_text() for path in Path(f"/proc/{process}/task").glob("*/children")]
    except OSError:
        return 0, 0
    below = [held_by(int(child)) for children in lists for child in children.split()]
    return memory + sum(more for more, _ in below), files + sum(more for _, more in below)


def soak(checks: Checks, folder: Path, seconds: int) -> None:
    """Audits and new residents come and go, so the second and the last quarter of the time are compared, each by
    its median memory and by its files between runs: the lower quartile, since a run has its own streams open."""
    stresses = {}
    for source in ["procesor.cpp", "procesor.py", "Procesor.java"]:
        words = ["procesor", "--solution", BASELINES / source, "--size", "tiny", "--duration", seconds, "--jobs", 1]
        command = [str(binary()), "stress", *map(str, words), "--json"]
        stresses[source] = subprocess.Popen(command, cwd=folder, stdout=subprocess.PIPE)
    samples: dict[str, list[tuple[float, int]]] = {source: [] for source in stresses}
    end = time.monotonic() + seconds
    while time.monotonic() < end:
        for source, stress in stresses.items():
            samples[source].append(held_by(stress.pid))
        time.sleep(seconds / 400)
    for source, stress in stresses.items():
        cases, quarter = json.loads(stress.communicate()[0])["cases"], len(samples[source]) // 4
        (memory, files), (late_memory, late_files) = (
            (statistics.median(held for held, _ in part), statistics.quantiles(opened for _, opened in part)[0])
            for part in (samples[source][quarter : 2 * quarter], samples[source][-quarter:])
        )
        checks.note(
            stress.returncode == 0 and 0 < late_memory < memory * 1.05 + 1 and late_files <= files + 2,
            f"{source}, {cases} cases: {memory:.1f} to {late_memory:.1f} MiB, {files:.0f} to {late_files:.0f} files",
        )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--soak", type=int, metavar="SECONDS")
    seconds = parser.parse_args().soak
    checks = Checks()
    with tempfile.TemporaryDirectory() as folder:
        if seconds:
            soak(checks, Path(folder), seconds)
        measures = [in_process, million_values, bisecting, test_sets, rebuilding]
        measures += [learning, learning_at_the_bounds, third_party_imports]
        for measure in [] if seconds else measures:
            measure(checks, Path(folder))
    checks.finish()


if __name__ == "__main__":
    main()
