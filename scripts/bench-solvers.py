#!/usr/bin/env python3
"""Times `harness solve` against the textbook C++ baselines, on seeded inputs at the bounds.

Needs g++ and GNU time. Exits with 1 if an answer differs or a target is missed.
"""

import random
import resource
import statistics
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path

from common import BASELINES, binary, timed

ROOMS = QUERIES = 800_000


def maze_text(rng: random.Random, parents: list[int], labels: list[int], slowest: bool) -> str:
    """A maze with nine K in ten before the walk settles. Parents come before their children; room 0 is the start.

    The lasers are random, or with `slowest` set so that every child joins one tour after its parent.
    """
    turning_order: list[list[int]] = [[] for _ in parents]
    for room in range(1, len(parents)):
        turning_order[room].append(parents[room])
        turning_order[parents[room]].append(room)

    first_tour = [0] * len(parents)
    lines = [""] * len(parents)
    for room, doors in enumerate(turning_order):
        if not slowest:
            rng.shuffle(doors)
        past_parent = False
        for door in doors:
            if door == parents[room]:
                past_parent = True
            else:
                first_tour[door] = first_tour[room] + past_parent
        clockwise = [labels[door] for door in doors[-1:] + doors[:-1]]
        lines[labels[room] - 1] = " ".join(map(str, [len(doors), *clockwise]))

    last_tour = max(first_tour)
    settled = sum(2 * (last_tour + 1 - tour) for tour in first_tour[1:])
    queries = [str(rng.randint(1, settled if rng.random() < 0.9 else 10**15)) for _ in range(QUERIES)]
    return "\n".join([f"{len(parents)} {QUERIES}", *lines, *queries, ""])


def shuffled_labels(rng: random.Random) -> list[int]:
    return [1, *rng.sample(range(2, ROOMS + 1), ROOMS - 1)]


def maze_path(rng: random.Random) -> str:
    return maze_text(rng, list(range(-1, ROOMS - 1)), list(range(1, ROOMS + 1)), slowest=True)


def maze_random(rng: random.Random) -> str:
    parents = [-1] + [rng.randrange(room) for room in range(1, ROOMS)]
    return maze_text(rng, parents, shuffled_labels(rng), slowest=False)


def maze_deep(rng: random.Random) -> str:
    parents = [-1] + [rng.randrange(max(0, room - 5), room) for room in range(1, ROOMS)]
    return maze_text(rng, parents, shuffled_labels(rng), slowest=False)


def dogs_busy(rng: random.Random) -> str:
    """Waits of 1 and 2, and as many pairs as the bounds allow."""
    dogs, pair_count, seconds = 1_000, 10_000, 1_000
    waits = [str(rng.randint(1, 2)) for _ in range(dogs)]
    pairs = [" ".join(map(str, rng.sample(range(1, dogs + 1), 2))) for _ in range(pair_count)]
    return "\n".join([str(dogs), *waits, str(pair_count), *pairs, str(seconds), ""])


def procesor_random(rng: random.Random) -> str:
    """A consistent log, a quarter of it rotations."""
    registers = instructions = 100_000
    values = [rng.getrandbits(32) for _ in range(registers)]
    lines = [f"{registers} {instructions}"]
    for _ in range(instructions):
        first = rng.randrange(registers)
        if rng.random() < 0.25:
            turn = rng.randrange(32)
            values[first] = (values[first] >> turn | values[first] << (32 - turn)) % 2**32
            lines.append(f"1 {first + 1} {turn}")
        else:
            second = rng.randrange(registers)
            lines.append(f"2 {first + 1} {second + 1}\n{values[first] ^ values[second]}")
    return "\n".join([*lines, ""])


@dataclass(frozen=True)
class Benchmark:
    problem: str
    shape: str
    make_input: Callable[[random.Random], str]
    runs: int
    least_ratio: float
    most_mib: int


BENCHMARKS = [
    Benchmark("maze", "path", maze_path, runs=7, least_ratio=3, most_mib=128),
    Benchmark("maze", "random tree", maze_random, runs=7, least_ratio=3, most_mib=128),
    Benchmark("maze", "deep tree", maze_deep, runs=7, least_ratio=3, most_mib=128),
    Benchmark("dogs", "waits 1 and 2", dogs_busy, runs=101, least_ratio=2, most_mib=16),
    Benchmark("procesor", "random system", procesor_random, runs=41, least_ratio=8, most_mib=24),
]


def build_baseline(problem: str, scratch: Path) -> str:
    program = scratch / problem
    if not program.exists():
        subprocess.run(["g++", "-O2", "-w", "-o", program, BASELINES / f"{problem}.cpp"], check=True)
    return str(program)


def run(command: list[str], input_file: Path, output_file: Path) -> float:
    """Runs the command and returns the seconds it took."""
    with input_file.open("rb") as stdin, output_file.open("wb") as stdout:
        start = time.perf_counter()
        subprocess.run(command, stdin=stdin, stdout=stdout, check=True)
        return time.perf_counter() - start


def measure(benchmark: Benchmark, harness: str, scratch: Path) -> bool:
    """Prints one row of the table and returns whether it meets its target."""
    input_file, expected, actual = scratch / "input", scratch / "expected", scratch / "actual"
    input_file.write_text(benchmark.make_input(random.Random(f"{benchmark.problem} {benchmark.shape}")))
    baseline = [build_baseline(benchmark.problem, scratch)]
    solver = [harness, "solve", benchmark.problem, str(input_file)]

    times = [(run(baseline, input_file, expected), run(solver, input_file, actual)) for _ in range(benchmark.runs)]
    baseline_ms, solver_ms = (1000 * statistics.median(column) for column in zip(*times, strict=True))
    ratio, mib = baseline_ms / solver_ms, timed(*solver)[1]

    checks = {
        "WRONG ANSWER": expected.read_bytes() == actual.read_bytes(),
        "TOO SLOW": ratio >= benchmark.least_ratio,
        "TOO LARGE": mib <= benchmark.most_mib,
    }
    misses = [miss for miss, passed in checks.items() if not passed]
    target = f"{benchmark.least_ratio}x in {benchmark.most_mib} MiB"
    print(
        f"{benchmark.problem:<9} {benchmark.shape:<14} {baseline_ms:>8.2f} ms {solver_ms:>7.2f} ms {ratio:>6.1f}x "
        f"{mib:>6.1f} MiB  {target:<14} {', '.join(misses) or 'ok'}",
        flush=True,
    )
    return not misses


def main() -> int:
    harness = str(binary())

    # The maze baseline recurses once for each room.
    _, largest_stack = resource.getrlimit(resource.RLIMIT_STACK)
    resource.setrlimit(resource.RLIMIT_STACK, (largest_stack, largest_stack))

    print(f"{'problem':<9} {'input':<14} {'baseline':>11} {'harness':>10} {'ratio':>7} {'peak':>10}  target")
    with tempfile.TemporaryDirectory() as scratch:
        met = [measure(benchmark, harness, Path(scratch)) for benchmark in BENCHMARKS]
    return 0 if all(met) else 1


if __name__ == "__main__":
    sys.exit(main())
