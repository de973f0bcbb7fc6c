#!/usr/bin/env python3
"""What a default `stress` catches of the solutions in harness/examples/hacks, which pass nearly all random tests.

A file named wrong-… has a classic flaw, and one named odd-… a flaw that no family is aimed at. With --layers, each is
also tried with random cases alone, and without each layer.
"""

import argparse
import os
import statistics
import sys
import tempfile
import time
from dataclasses import dataclass
from pathlib import Path

from common import EXAMPLES, Checks, binary, harness, run

PROBLEMS = EXAMPLES / "hacks"
LAYERS = ["killers", "constants", "feedback", "slowest"]
LEAST_SHARE = 0.9
MOST_SECONDS = 24
# The median catch takes at most this part of a passing run.
MOST_MEDIAN_SHARE = 0.2


@dataclass
class Outcome:
    verdict: str
    layer: str
    seconds: float


def stress(solution: Path, flags: list[str], without: list[str]) -> Outcome:
    words = ["--input", "input.txt", "--brute", "brute.py", "--solution", solution.name, *flags]
    words += ["--without", ",".join(without)] if without else []
    with tempfile.TemporaryDirectory() as corpus:
        started = time.perf_counter()
        result = harness("stress", *words, "--budget", 0, "--corpus", corpus, cwd=solution.parent)
        if not result["failure"]:
            return Outcome(result["verdict"], "", time.perf_counter() - started)
        run(binary(), "validate", "--input", solution.parent / "input.txt", result["failure"]["input"])
    return Outcome(result["verdict"], result["failure"]["layer"], result["seconds"])


def summary(outcomes: dict[Path, Outcome]) -> str:
    caught = {solution: outcome.seconds for solution, outcome in outcomes.items() if outcome.layer}
    odd, odd_caught = (sum(solution.name.startswith("odd-") for solution in some) for some in (outcomes, caught))
    median = statistics.median(caught.values()) if caught else 0
    return f"{len(caught)} of {len(outcomes)} caught ({odd_caught} of {odd} odd ones), after a median of {median:.1f} s"


def tried(solutions: list[Path], flags: list[str], without: list[str]) -> dict[Path, Outcome]:
    outcomes = {}
    for solution in solutions:
        outcome = outcomes[solution] = stress(solution, flags, without)
        name = solution.relative_to(PROBLEMS)
        print(f"     {name!s:<44}{outcome.verdict:<4}{outcome.layer:<10}{outcome.seconds:>5.1f} s", flush=True)
    return outcomes


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--layers", action="store_true")
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--cases", type=int, help="so that no clock ends a search")
    parser.add_argument("parts", nargs="*", help="only the solutions whose paths have one of these")
    arguments, checks = parser.parse_args(), Checks()
    flags = ["--seed", str(arguments.seed), *(["--cases", str(arguments.cases)] if arguments.cases else [])]
    # The interpreter itself, not a wrapper script.
    os.environ["PATH"] = f"{Path(sys.executable).parent}:{os.environ['PATH']}"
    files = [
        path for path in sorted(PROBLEMS.glob("*/*")) if any(part in str(path) for part in arguments.parts or [""])
    ]
    wrong = [path for path in files if path.name.startswith(("wrong-", "odd-"))]
    outcomes = tried(wrong, flags, [])
    caught = sum(bool(outcome.layer) for outcome in outcomes.values())
    checks.note(caught >= LEAST_SHARE * len(wrong), f"{summary(outcomes)} (target nine in ten)")
    passing = []
    for right in (path for path in files if path.stem == "right"):
        outcome = stress(right, flags, [])
        is_fine = outcome.verdict == "AC" and outcome.seconds <= MOST_SECONDS
        checks.note(is_fine, f"{right.relative_to(PROBLEMS)}: {outcome.verdict} in {outcome.seconds:.1f} s")
        passing.append(outcome.seconds)
    if passing and caught and not arguments.cases:
        share = statistics.median(it.seconds for it in outcomes.values() if it.layer) / statistics.median(passing)
        checks.note(share <= MOST_MEDIAN_SHARE, f"the median catch takes {share:.2f} of a passing run (target a fifth)")
    for without in [LAYERS, *([layer] for layer in LAYERS)] if arguments.layers else []:
        # Leaving a layer out is tried on what it caught; the rest is caught as before.
        again = tried([path for path in wrong if outcomes[path].layer in without], flags, without)
        print(f"     without {', '.join(without)}: {summary(outcomes | again)}")
    checks.finish()


if __name__ == "__main__":
    main()
