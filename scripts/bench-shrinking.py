#!/usr/bin/env python3
"""The challenges of jlink/shrinking-challenge, restated as contest problems: over 100 seeds the result must always
be the smallest, and on average take fewer runs than the best library reported there."""

import argparse
import statistics
import tempfile
from dataclasses import dataclass
from pathlib import Path

from common import Checks, harness

INTEGER = "-2^31..2^31-1"
LIST = f"N: 0..100; A[N]: {INTEGER}"
LISTS = f"T: 0..100; repeat T {{ {LIST} }}"
PAIR = "A: 1..2^31-1, B: 1..2^31-1"

# The solution aborts when `fails` holds. With no brute, every run that harness counts is one test of the property.
PROGRAM = """#include <algorithm>
#include <cstdio>
#include <cstdlib>
#include <set>
#include <vector>
using List = std::vector<long long>;
long long one() { long long x; if (scanf("%%lld", &x) != 1) exit(3); return x; }
List list() { List a(one()); for (auto &x : a) x = one(); return a; }
size_t kinds(const List &a) { return std::set<long long>(a.begin(), a.end()).size(); }
List joined() { List all; for (int t = one(); t--;) for (auto x : list()) all.push_back(x); return all; }
bool fails() { %s }
int main() { if (fails()) abort(); }
"""


@dataclass
class Challenge:
    name: str
    description: str
    fails: str
    smallest: str
    reported_runs: int
    # Whether only the number of tokens is fixed, since several inputs of that size are as simple.
    by_size: bool = False


CHALLENGES = [
    Challenge("reverse", LIST, "List a = list(); return a != List(a.rbegin(), a.rend());", "2 0 1", 46),
    Challenge(
        "lengthlist",
        "N: 1..100; A[N]: 0..1000",
        "List a = list(); return *std::max_element(a.begin(), a.end()) >= 900;",
        "1 900",
        85,
    ),
    Challenge(
        "bound5",
        "repeat 5 { N: 0..10; A[N]: -32768..32767; require (sum(A) + 32768) % 65536 - 32768 < 256 }",
        "int sum = 0; for (int i = 0; i < 5; i++) for (auto x : list()) sum += x; return (short)sum >= 1280;",
        "0 0 0 1 -1 1 -32768",
        137,
        by_size=True,
    ),
    Challenge("large union list", LISTS, "return kinds(joined()) >= 5;", "1 5 0 1 2 3 4", 341),
    Challenge(
        "coupling",
        "N: 0..10; A[N]: 0..N-1",
        "List a = list(); for (long long i = 0; i < (long long)a.size(); i++) if (a[i] != i && a[a[i]] == i) return 1;"
        " return 0;",
        "2 1 0",
        140,
    ),
    Challenge(
        "deletion",
        f"N: 1..100; A[N]: {INTEGER}; I: 0..N-1",
        "List a = list(); return std::count(a.begin(), a.end(), a[one()]) > 1;",
        "2 0 0 0",
        133,
    ),
    Challenge("distinct", LIST, "return kinds(list()) >= 3;", "3 0 1 2", 24),
    Challenge("nestedlists", LISTS, "return joined().size() > 10;", "1 11" + " 0" * 11, 21),
    Challenge("difference 0", PAIR, "auto a = one(), b = one(); return a >= 10 && a == b;", "10 10", 386),
    Challenge(
        "difference 1 to 4",
        PAIR,
        "auto a = one(), b = one(); return a >= 10 && a != b && llabs(a - b) <= 4;",
        "10 6",
        296,
    ),
    Challenge("difference 1", PAIR, "auto a = one(), b = one(); return a >= 10 && llabs(a - b) == 1;", "10 9", 513),
]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--seeds", type=int, default=100)
    seeds = range(1, parser.parse_args().seeds + 1)
    checks = Checks()
    for challenge in CHALLENGES:
        runs, misses = [], []
        with tempfile.TemporaryDirectory() as folder:
            source = Path(folder) / "property.cpp"
            source.write_text(PROGRAM % challenge.fails)
            for seed in seeds:
                words = ["--input", challenge.description, "--solution", str(source), "--corpus", f"{folder}/{seed}"]
                failure = harness("stress", *words, "--seed", seed)["failure"]
                found = Path(failure["input"]).read_text().split() if failure else []
                smallest = challenge.smallest.split()
                if len(found) != len(smallest) if challenge.by_size else found != smallest:
                    misses.append(f"seed {seed}: {' '.join(found) or 'not found'}")
                runs.append(failure["runs"] if failure else 0)
        mean = statistics.mean(runs)
        checks.note(
            not misses and mean < challenge.reported_runs,
            f"{challenge.name:<18} smallest {len(seeds) - len(misses)}/{len(seeds)}, {mean:6.1f} runs"
            f" (reported: {challenge.reported_runs}) {'; '.join(misses[:3])}",
        )
    checks.finish()


if __name__ == "__main__":
    main()
