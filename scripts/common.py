"""What the proof and benchmark scripts share."""

import json
import os
import re
import subprocess
import sys
import time
from functools import cache
from pathlib import Path
from typing import Any

ROOT = Path(__file__).resolve().parent.parent
EXAMPLES = ROOT / "harness" / "examples"
BASELINES = ROOT / "scripts" / "baselines"
TOOLS = Path(os.environ.get("HARNESS_TOOLS", ROOT / "target" / "tools"))
BUILT_IN = ["maze", "dogs", "procesor"]

# The scripts are about finding and minimizing, and do not wait for the search for a repair that follows.
os.environ.setdefault("HARNESS_REPAIR", "0")

Word = str | Path | int | float


@cache
def binary() -> Path:
    """The release binary, built first unless HARNESS names another."""
    if "HARNESS" in os.environ:
        return Path(os.environ["HARNESS"]).resolve()
    subprocess.run(["cargo", "build", "--release", "--locked", "--quiet"], cwd=ROOT, check=True)
    return ROOT / "target" / "release" / "harness"


def run(*words: Word, cwd: Path | None = None, codes: tuple[int, ...] = (0,), text: str = "") -> str:
    """Runs a command with `text` as its input, and ends the script on an exit code that was not expected."""
    done = subprocess.run(
        [str(word) for word in words], cwd=cwd, input=text, capture_output=True, text=True, check=False
    )
    if done.returncode not in codes:
        sys.exit(f"{' '.join(map(str, words))} exited with {done.returncode}\n{done.stdout}{done.stderr}")
    return done.stdout


def harness(*words: Word, cwd: Path | None = None, codes: tuple[int, ...] = (0, 1)) -> Any:
    """The JSON object of a command that may find a failure."""
    return json.loads(run(binary(), *words, "--json", cwd=cwd, codes=codes))


def timed(*words: Word, output: Path | None = None, codes: tuple[int, ...] = (0,)) -> tuple[float, float]:
    """Wall seconds and peak MiB. GNU time starts the command, since a child's peak starts at its parent's size."""
    with open(output or os.devnull, "wb") as sink:
        started = time.perf_counter()
        command = ["/usr/bin/time", "-f", "%M", *map(str, words)]
        done = subprocess.run(command, stdout=sink, stderr=subprocess.PIPE, text=True, check=False)
        seconds = time.perf_counter() - started
    if done.returncode not in codes:
        sys.exit(f"{' '.join(command)} exited with {done.returncode}\n{done.stderr}")
    return seconds, int(done.stderr.split()[-1]) / 1024


def fewest_tokens(source: Path) -> int | None:
    """The size of the smallest counterexample, where an example declares one."""
    declared = re.search(r"fewest-tokens: (\d+)", source.read_text())
    return int(declared[1]) if declared else None


class Checks:
    """Prints a line for each check, and ends the script with the count."""

    def __init__(self) -> None:
        self.passed = self.failed = 0

    def note(self, holds: bool, text: str) -> None:
        print(f"{'ok  ' if holds else 'MISS'} {text}", flush=True)
        self.passed += holds
        self.failed += not holds

    def finish(self) -> None:
        print(f"{self.passed} passed, {self.failed} failed")
        sys.exit(self.failed > 0 or self.passed == 0)
