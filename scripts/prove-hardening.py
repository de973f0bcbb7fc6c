#!/usr/bin/env python3
"""Each example problem starts from three random tests and is hardened with mutants alone. Its wrong solutions, which
`harden` is not shown, are judged before and after. A second run must add nothing.

Usage: prove-hardening.py [WORD...]; words narrow the problems by name.
"""

import re
import shutil
import sys
import tempfile
import time
from pathlib import Path

from common import EXAMPLES, Checks, harness

FIRST_TESTS = 3
CASES = 400
MOST_ADDED = 20
LEAST_SHARE_FAILING = 0.9


def weakened(example: Path, folder: Path) -> None:
    """A copy with no samples and no listed solutions, whose subtasks are dealt the random tests in turn."""
    shutil.copytree(example, folder)
    settings = (folder / "problem.toml").read_text()
    settings = re.sub(r"^samples = .*\n|^\[\[(tests|solutions)\]\]\n(\w.*\n)*", "", settings, flags=re.MULTILINE)
    subtasks = max(1, settings.count("[[subtasks]]"))
    for number in range(FIRST_TESTS):
        settings += f'\n[[tests]]\nsubtask = {number % subtasks + 1}\nfamily = "uniform"\nsize = "tiny"\ncount = 1\n'
    (folder / "problem.toml").write_text(settings)


def failing(folder: Path, wrong: list[Path]) -> int:
    return sum(solution["verdict"] != "AC" for solution in harness("judge", folder, *wrong)["solutions"])


def main() -> None:
    checks = Checks()
    wrong_count = failing_before = failing_after = 0
    for example in sorted((EXAMPLES / "problems").iterdir()):
        if sys.argv[1:] and not any(word in example.name for word in sys.argv[1:]):
            continue
        with tempfile.TemporaryDirectory() as scratch:
            folder, wrong = Path(scratch) / example.name, sorted(example.glob("wrong*"))
            weakened(example, folder)
            before, started = failing(folder, wrong), time.perf_counter()
            first = harness("harden", folder, "--cases", CASES)
            seconds, after = time.perf_counter() - started, failing(folder, wrong)
            second = harness("harden", folder, "--cases", CASES)
        checks.note(
            len(first["added"]) <= MOST_ADDED and not second["added"],
            f"{example.name}: {len(first['added'])} tests added in {seconds:.0f} s, then {len(second['added'])}; "
            f"of {first['mutants']} mutants {first['killed_before']} killed before, {first['killed_after']} after; "
            f"of {len(wrong)} wrong {before} failed before, {after} after",
        )
        wrong_count += len(wrong)
        failing_before += before
        failing_after += after
    checks.note(
        failing_after >= LEAST_SHARE_FAILING * wrong_count > 0,
        f"of {wrong_count} wrong solutions, {failing_before} failed before and {failing_after} after",
    )
    checks.finish()


if __name__ == "__main__":
    main()
