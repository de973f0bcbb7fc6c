#!/usr/bin/env python3
"""Seconds until a shallow bug's input is on the screen, beside a shell loop with a small generator, builds included.

Every call gets new copies of the sources in scripts/baselines/shallow, and a seed of its own. harness runs once with an
empty cache, as on the day that it is installed, and then with what all sources share in it.
"""

import argparse
import os
import shutil
import statistics
import subprocess
import sys
import tempfile
import time
from dataclasses import dataclass
from pathlib import Path

from common import BASELINES, Checks, Word, binary

MOST_RATIO = 2
LOOP = """{build}
for ((seed = {seed}; ; seed++)); do
  python3 gen.py $seed >in; {solution} <in >out; {brute} <in >ans
  cmp -s out ans || {{ echo input; cat in; exit 1; }}
done"""


@dataclass
class Language:
    sources: list[str]
    build: str
    commands: list[str]


LANGUAGES = {
    "Python": Language(["wrong.py", "brute.py"], "", ["python3 wrong.py", "python3 brute.py"]),
    "C++": Language(
        ["wrong.cpp", "brute.cpp"], "g++ -O2 wrong.cpp -o wrong; g++ -O2 brute.cpp -o brute", ["./wrong", "./brute"]
    ),
    "Java": Language(["Wrong.java", "Brute.java"], "javac Wrong.java Brute.java", ["java Wrong", "java Brute"]),
}


def seconds_to_the_input(*words: Word) -> float:
    """Runs a command to its end among new copies of the sources, and times the line that heads the failing input."""
    with tempfile.TemporaryDirectory() as folder:
        shutil.copytree(BASELINES / "shallow", folder, dirs_exist_ok=True)
        started = time.perf_counter()
        command = [str(word) for word in words]
        with subprocess.Popen(command, cwd=folder, stdout=subprocess.PIPE, stderr=subprocess.STDOUT, text=True) as call:
            times = [time.perf_counter() - started for line in call.stdout or [] if line.strip() == "input"]
    if call.returncode != 1 or not times:
        sys.exit(f"{' '.join(command)} showed no failing input")
    return times[0]


def measure(language: Language, rounds: int) -> dict[str, list[float]]:
    solution, brute = language.commands
    times: dict[str, list[float]] = {"loop": [], "first call": [], "a description": [], "a generator": []}
    with tempfile.TemporaryDirectory() as cache:
        os.environ["HARNESS_CACHE_DIR"] = cache
        stress: list[Word] = [binary(), "stress", *language.sources]
        times["first call"].append(seconds_to_the_input(*stress, "--input", "input.txt", "--seed", 0))
        for seed in range(1, rounds + 1):
            loop = LOOP.format(build=language.build, seed=1000 * seed, solution=solution, brute=brute)
            times["loop"].append(seconds_to_the_input("bash", "-c", loop))
            times["a description"].append(seconds_to_the_input(*stress, "--input", "input.txt", "--seed", seed))
            times["a generator"].append(seconds_to_the_input(*stress, "gen.py", "--seed", seed))
    return times


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--rounds", type=int, default=8)
    parser.add_argument("languages", nargs="*", default=list(LANGUAGES), help=", ".join(LANGUAGES))
    arguments, checks = parser.parse_args(), Checks()
    # The interpreter itself, not a wrapper script that would slow the loop down.
    os.environ["PATH"] = f"{Path(sys.executable).parent}:{os.environ['PATH']}"
    for name in arguments.languages:
        means = {row: statistics.mean(times) for row, times in measure(LANGUAGES[name], arguments.rounds).items()}
        loop = means.pop("loop")
        for row, seconds in means.items():
            ratio = seconds / loop
            text = f"{name}, {row}: {seconds:.2f} s, {ratio:.1f} times the loop's {loop:.2f} s (target {MOST_RATIO})"
            checks.note(ratio <= MOST_RATIO, text)
    checks.finish()


if __name__ == "__main__":
    main()
