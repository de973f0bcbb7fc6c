#!/usr/bin/env python3
"""A default `stress` with a statement's full bounds and a naive Python brute, beside a loop with well-chosen bounds.

Each problem of harness/examples/slow-brutes has a wrong solution, and the generator for the loop. Both tools get two
jobs and ten seconds for each seed. Usage: bench-slow-brutes.py [SEEDS [PROBLEM...]]
"""

import itertools
import os
import statistics
import sys
import tempfile
import threading
import time
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

from common import EXAMPLES, Checks, harness, run

PROBLEMS = EXAMPLES / "slow-brutes"
SEEDS = 20
JOBS = 2
SECONDS = 10
# harness also checks its builds, starts its servers and confirms the failure, which the loop does not.
SET_UP_SECONDS = 1.0


def by_loop(problem: Path, solution: Path, seed: int) -> float | None:
    """The seconds until the first wrong answer, if there is one in time."""
    started, numbers, found = time.perf_counter(), itertools.count(seed * 10**6), threading.Event()

    def work(_: int) -> float | None:
        while not found.is_set() and time.perf_counter() - started < SECONDS:
            test = run(sys.executable, problem / "gen.py", next(numbers))
            if run(solution, text=test).split() != run(sys.executable, problem / "brute.py", text=test).split():
                found.set()
                return time.perf_counter() - started
        return None

    with ThreadPoolExecutor(JOBS) as workers:
        return min((took for took in workers.map(work, range(JOBS)) if took is not None), default=None)


def by_harness(problem: Path, seed: int) -> float | None:
    programs = ["--input", "input.txt", "--brute", "brute.py", "--solution", "wrong.cpp"]
    with tempfile.TemporaryDirectory() as corpus:
        started = time.perf_counter()
        result = harness(
            "stress", *programs, "--seed", seed, "--jobs", JOBS, "--budget", 0, "--corpus", corpus, cwd=problem
        )
    return time.perf_counter() - started if result["verdict"] == "WA" else None


def summary(times: list[float | None]) -> tuple[int, float]:
    """How many runs caught the bug, and their mean time, with a miss counted as the whole time."""
    return sum(took is not None for took in times), statistics.mean(took or SECONDS for took in times)


def main() -> None:
    checks, seeds = Checks(), range(1, 1 + (int(sys.argv[1]) if sys.argv[1:] else SEEDS))
    # The interpreter itself for both, not a wrapper script.
    os.environ["PATH"] = f"{Path(sys.executable).parent}:{os.environ['PATH']}"
    for problem in [PROBLEMS / name for name in sys.argv[2:]] or sorted(PROBLEMS.iterdir()):
        with tempfile.TemporaryDirectory() as folder:
            solution = Path(folder) / "wrong"
            run("g++", "-O2", "-std=c++17", problem / "wrong.cpp", "-o", solution)
            by_harness(problem, 0)
            pairs = [(by_harness(problem, seed), by_loop(problem, solution, seed)) for seed in seeds]
        (ours, our_time), (theirs, their_time) = (summary(list(times)) for times in zip(*pairs, strict=True))
        figures = f"harness {ours:>2} of {len(seeds)} in {our_time:.2f} s; loop {theirs:>2} in {their_time:.2f} s"
        checks.note(ours >= theirs and our_time <= their_time + SET_UP_SECONDS, f"{problem.name:<20}{figures}")
    checks.finish()


if __name__ == "__main__":
    main()
