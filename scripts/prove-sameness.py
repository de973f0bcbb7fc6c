#!/usr/bin/env python3
"""Programs that leave state behind give the same ending and output resident, forked and fresh, with no audit.

The programs are in leftovers/, a file for each language. Those under `stays` must make most runs resident, so that
the proof cannot pass by stepping down; those under `leaves` must make none. Arguments pick programs by part of a name.
"""

import json
import sys
import tempfile
import tomllib
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from common import ROOT, Checks, binary, run

# Long and short inputs take turns, and each number that a program fails on is followed by one that it does not.
NUMBERS = [1, 5, 2, 9, 3, 1, 4, 7, 8, 1, 6, 4]
INPUTS = [f"{number}{' 1' * (number % 4)}\n{'2 3' * (number % 2)}" for number in NUMBERS]
PYPY = "#!/usr/bin/env pypy3\n"


@dataclass
class Program:
    file: str
    source: str
    stays: bool


def programs() -> Iterator[Program]:
    for path in sorted((ROOT / "scripts/leftovers").glob("*.toml")):
        table, extension = tomllib.loads(path.read_text()), path.stem
        for group in ["stays", "leaves"]:
            for name, code in table.get(group, {}).items():
                source = table["frame"].replace("{code}", code)
                yield Program(f"{name}.{extension}", source, group == "stays")
                if extension == "py":
                    yield Program(f"{name}.pypy.py", PYPY + source, group == "stays")


def runs(source: Path, start: str, inputs: list[Path]) -> list[Any]:
    lines = run(binary(), "runs", source, *inputs, "--start", start, "--time-limit", 2)
    return [json.loads(line) for line in lines.splitlines()]


def result(made: Any) -> tuple[str, str]:
    """How far a run got before it was stopped is a matter of chance."""
    return made["ending"], "" if made["ending"].startswith("OutOf") else made["output"]


def try_program(program: Program, folder: Path, inputs: list[Path]) -> tuple[bool, str]:
    source = folder / program.file
    source.write_text(program.source)
    fresh, resident = runs(source, "fresh", inputs), runs(source, "resident", inputs)
    has_forks = source.suffix not in (".java", ".kt")
    for fast in [resident, runs(source, "forked", inputs)] if has_forks else [resident]:
        for number, ours, true in zip(NUMBERS, fast, fresh, strict=True):
            if result(ours) != result(true):
                return False, f"{program.file}: on {number}, {ours['start']} {result(ours)}, fresh {result(true)}"
    count = sum(made["start"] == "resident" for made in resident)
    is_as_declared = count > len(inputs) / 2 if program.stays else count == 0
    return is_as_declared, f"{program.file}: the same, with {count} of {len(inputs)} runs resident"


def main() -> None:
    checks = Checks()
    chosen = [program for program in programs() if any(part in program.file for part in sys.argv[1:] or [""])]
    binary()
    with tempfile.TemporaryDirectory() as name, ThreadPoolExecutor(2) as pool:
        inputs = [Path(name, f"{index}.txt") for index in range(len(INPUTS))]
        for path, text in zip(inputs, INPUTS, strict=True):
            path.write_text(text)
        for holds, text in pool.map(lambda program: try_program(program, Path(name), inputs), chosen):
            checks.note(holds, text)
    checks.finish()


if __name__ == "__main__":
    main()
