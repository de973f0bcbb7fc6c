#!/usr/bin/env python3
"""Records what a release stores and prints, for the test that later releases still honour it.

Usage: HARNESS=BINARY pin-release.py harness/tests/released/N, where N/work holds the problems, programs and config
file. It adds the corpora, sets and hardened tests to N/work, and writes N/calls.json, N/gen.sha256 and
N/last-call.json. None of it is edited later.
"""

import hashlib
import json
import os
import shlex
import shutil
import subprocess
import sys
import tempfile
from collections.abc import Iterator
from pathlib import Path

from common import BUILT_IN, EXAMPLES, binary

FORMATS = ["plain", "dmoj", "kattis", "cms"]
SIZES = ["min", "tiny", "small", "medium", "large", "max"]
BRUTE = "--brute sums/brute.awk"
# A corpus of each kind: the words that name the problem, a wrong solution and a right one.
PROBLEMS = [
    ("dogs", "'echo 1'", "'harness solve dogs'"),
    ("sums", "sums/wrong.awk", "sums/right.awk"),
    ("drawn", "sums/wrong.awk", "sums/right.awk"),
    (f"--input input.txt {BRUTE}", "sums/wrong.awk", "sums/right.awk"),
    (f"--input 'N: 1..9; A[N]: 1..9' {BRUTE}", "sums/wrong.awk", "sums/right.awk"),
    (f"--gen sums/gen.shl {BRUTE}", "sums/wrong.awk", "sums/right.awk"),
]
WITHOUT_INPUTS = [BRUTE, f"--validator sums/valid.awk {BRUTE}"]
LAST_CALL = "stress sums/wrong.awk sums/brute.awk sums/gen.shl --seed 1 --budget 5 --fresh -D LOCAL"
DESCRIPTIONS = [
    "T: 1..10^4; repeat T { N: 1..2*10^5; A[N]: -10^9..10^9 }; require sum(N) <= 2*10^5",
    "N: 2..10^4, M: N-1..2*10^4; graph(N, M) connected, W: 1..10^9",
    "N: 1..10^4; P[N]: permutation; tree(N) rooted",
    'N: 1..500; S: string(2*N, "()") balanced; X: 0.0..1.0 decimals 6; glue { H: 0..23 width 2, ":", M: 0..59 }',
    "N: 1..10^9, Q: 1..10^4; repeat Q { either { 1, L: 1..N, R: L..N } or { 2, X: -5..5 } }",
    "A: 0..10^18, B: A..10^18; repeat 1..100 { X: 1..999, Y: 1..999 } distinct (X, Y) sorted X",
]


def harness(call: str, folder: Path) -> "subprocess.CompletedProcess[bytes]":
    settings = {
        "XDG_CONFIG_HOME": str(folder / "config"),
        "XDG_STATE_HOME": str(folder / "state"),
        "PATH": f"{binary().parent}:{os.environ['PATH']}",
    }
    words = [str(binary()), *shlex.split(call)]
    return subprocess.run(words, cwd=folder, env=os.environ | settings, capture_output=True, check=False)


def store(work: Path) -> None:
    for problem, wrong, _ in PROBLEMS:
        harness(f"stress {problem} --solution {wrong} --seed 1 --budget 5", work)
    for problem in WITHOUT_INPUTS:
        harness(f"bisect {problem} --solution sums/wrong.awk --test sums/edge.in", work)
    for form in FORMATS:
        harness(f"testset sums --out sets/{form} --format {form} --seed 7", work).check_returncode()
    # A Kattis package holds the binary, which is too large to keep; a stand-in takes its place.
    name, manifest = "input_validators/harness/harness", work / "sets/kattis/manifest"
    stand_in = b"#!/bin/sh\n# Stands in for the released binary.\n"
    (manifest.parent / name).write_bytes(stand_in)
    real = json.loads(manifest.read_text())["files"][name]
    manifest.write_text(manifest.read_text().replace(real, hashlib.sha256(stand_in).hexdigest()))
    harness("harden weak --only declared", work).check_returncode()
    harness(LAST_CALL, work)
    # The file is named for the working folder, so the test has to put it in place.
    next((work / "state").rglob("*.json")).rename(work.parent / "last-call.json")
    shutil.rmtree(work / "state")


def calls() -> Iterator[str]:
    for problem, wrong, right in PROBLEMS:
        yield f"replay {problem} --solution {wrong} --json"
        yield f"replay {problem} --solution {right} --json"
    for problem in WITHOUT_INPUTS:
        yield f"replay {problem} --solution sums/wrong.awk --json"
    yield "stress sums --solution sums/wrong.awk --seed 1 --budget 5 --corpus new --json"
    yield f"stress --gen sums/gen.shl {BRUTE} --solution sums/wrong.awk --seed 1 --budget 5 --corpus new --json"
    yield "stress sums --seed 1 --cases 40 --jobs 1 --fresh --size tiny --family ends --subtask 1 --shard 1/2 --json"
    yield "stress procesor --seed 1 --cases 1000 --json"
    yield "stress sums --solution false --duration 1 --budget 0 --time-limit 1 --memory-limit 64 --output-limit 1"
    yield "stress sums --solution missing.cpp --git-bisect"
    yield "bisect sums --solution sums/wrong.awk --test sums/edge.in --brute-time-limit 3 --report r.html --json"
    yield "bisect sums --solution sums/right.awk --test sums/edge.in --json"
    yield "judge sums --seed 7 --json"
    for form in FORMATS:
        yield f"judge sums --tests sets/{form} --solution sums/right.awk sums/wrong.awk --json"
        yield f"testset sums --out sets/{form} --format {form} --seed 7"
    yield from [f"testset sums --out sets/{form} --check" for form in ["plain", "dmoj", "cms"]]
    yield "testset sums --out sets/plain --check --seed 8"
    yield "testset sums --out more --with-corpus --solution sums/brute.awk"
    yield "validate sums sums/edge.in --strict"
    yield "validate sums sums/edge.in --subtask 1"
    yield "check sums sums/samples/1.in sums/samples/1.out sums/samples/1.out"
    yield "check sums sums/samples/1.in sums/edge.in sums/samples/1.out"
    yield from ["solve sums sums/edge.in --brute", "infer --gen sums/gen.shl", "list", "list sums", "new fresh"]
    yield f"{LAST_CALL} --corpus new --json"
    yield "stress sums --solution sums/brute.awk --slowest --cases 40 --seed 1"
    yield "test sums/wrong.awk --tests sums/samples --json"
    yield "run sums/right.awk sums/edge.in"
    yield "judge weak --json"
    yield "harden weak --only declared --json"
    yield "testset weak --out hard"


def draws(work: Path) -> Iterator[str]:
    folders = [f"examples/problems/{folder.name}" for folder in sorted((EXAMPLES / "problems").iterdir())]
    for problem in [*BUILT_IN, *folders, *(f"--input {shlex.quote(text)}" for text in DESCRIPTIONS)]:
        yield from [f"gen {problem} --size {size} --seed 5 --case {case}" for case, size in enumerate(SIZES)]
    for problem in [*BUILT_IN, "examples/problems/shortest-routes", f"--input {shlex.quote(DESCRIPTIONS[0])}"]:
        listed = harness(f"list {problem}", work).stdout.decode().partition("aimed at\n")[2]
        yield from [f"gen {problem} --size small --family {line.split()[0]}" for line in listed.splitlines()]
    yield from ["gen maze --subtask 2 --size max", "gen sums --subtask 1", "gen drawn --case 3", "gen dogs"]


def main() -> None:
    release = Path(sys.argv[1]).resolve()
    store(release / "work")
    recorded = []
    for call in calls():
        with tempfile.TemporaryDirectory() as copy:
            shutil.copytree(release / "work", copy, dirs_exist_ok=True)
            done = harness(call, Path(copy))
        printed = json.loads(done.stdout) if "--json" in call else None
        recorded.append(json.dumps({"call": call, "code": done.returncode, "json": printed}))
    (release / "calls.json").write_text("[\n" + ",\n".join(recorded) + "\n]\n")
    with tempfile.TemporaryDirectory() as name, (release / "gen.sha256").open("w") as hashes:
        work = Path(shutil.copytree(release / "work", name, dirs_exist_ok=True))
        (work / "examples").symlink_to(EXAMPLES)
        for call in draws(work):
            done = harness(call, work)
            done.check_returncode()
            print(f"{hashlib.sha256(done.stdout).hexdigest()}  {call}", file=hashes)


if __name__ == "__main__":
    main()
