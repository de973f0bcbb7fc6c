#!/usr/bin/env python3
"""Times a whole verification of Kattis packages by harness, BAPCtools and verifyproblem, on the same cores.

Usage: bench-verify.py CONTEST...   Each is a folder of packages. install-tools.sh provides the peers.

Every tool starts with nothing compiled, and no statement is typeset. A peer counts on the packages that it opens.
"""

import os
import shutil
import subprocess
import sys
import tempfile
import time
from pathlib import Path

from common import TOOLS, Word, binary

JOBS = len(os.sched_getaffinity(0))
TARGET_RATIO = 3.0


def seconds_of(commands: list[list[Word]], folder: Path, sign_of_work: str) -> float | None:
    """Gives None unless the last command has come as far as to print that."""
    started, printed = time.perf_counter(), ""
    for command in commands:
        done = subprocess.run([str(word) for word in command], cwd=folder, capture_output=True, text=True, check=False)
        printed = done.stdout + done.stderr
    return time.perf_counter() - started if sign_of_work in printed else None


def by_harness(package: Path) -> float | None:
    return seconds_of([[binary(), "judge", ".", "--jobs", JOBS]], package, "total")


def by_bapctools(package: Path) -> float | None:
    tool = TOOLS / "bin/bt"
    # It reads only the newest version of the format. The conversion is not timed.
    seconds_of([[tool, "upgrade"]], package, "")
    flags: list[Word] = ["--jobs", JOBS, "--no-bar"]
    return seconds_of([[tool, "validate", *flags], [tool, "run", "--no-generate", *flags]], package, "using timelimit")


def by_verifyproblem(package: Path) -> float | None:
    command: list[Word] = [TOOLS / "bin/verifyproblem", ".", "-j", JOBS]
    if (package / ".timelimit").exists():
        command += ["-t", (package / ".timelimit").read_text().strip()]
    parts = ["config", "data", "graders", "validators", "submissions"]
    return seconds_of([[*command, "-p", *parts]], package, "Submission results")


def main() -> None:
    packages = [file.parent for contest in sys.argv[1:] for file in sorted(Path(contest).glob("*/problem.yaml"))]
    if not packages:
        sys.exit(__doc__)
    tools = {"harness": by_harness, "BAPCtools": by_bapctools, "verifyproblem": by_verifyproblem}
    times: dict[str, list[float | None]] = {name: [] for name in tools}
    binary()
    with tempfile.TemporaryDirectory() as home:
        os.environ.update(HARNESS_CACHE_DIR=f"{home}/cache", TMPDIR=home)
        os.environ["PATH"] += f"{os.pathsep}{TOOLS / 'bin'}"
        for package in packages:
            for name, verify in tools.items():
                copy = Path(shutil.copytree(package, Path(home, name, package.name), symlinks=True))
                times[name].append(verify(copy))
                shutil.rmtree(copy)
            cells = (f"{name} {'-' if own[-1] is None else f'{own[-1]:.1f} s'}" for name, own in times.items())
            print(f"{package.name:<22}", *cells, sep="   ", flush=True)
    ratios = []
    for peer in ["BAPCtools", "verifyproblem"]:
        pairs = [(ours, theirs) for ours, theirs in zip(times["harness"], times[peer], strict=True) if ours and theirs]
        if pairs:
            ours, theirs = (sum(side) for side in zip(*pairs, strict=True))
            ratios.append(theirs / ours)
            print(f"{len(pairs)} packages: {peer} {theirs:.0f} s, harness {ours:.0f} s, {ratios[-1]:.1f} times as fast")
    sys.exit(min(ratios, default=0) < TARGET_RATIO)


if __name__ == "__main__":
    main()
