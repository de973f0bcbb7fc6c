#!/usr/bin/env python3
"""From an empty corpus and with default settings, `stress` must catch every wrong example, and take those that
have a small counterexample to the fewest tokens that they declare.

Usage: prove-finds-bugs.py [--seed S] [--cases N] [WORD...]; words narrow the examples by their paths. With --cases
no clock ends a search.
"""

import argparse
import subprocess
import sys
import tempfile
import time
from collections.abc import Iterator
from pathlib import Path

from common import BUILT_IN, EXAMPLES, Checks, Word, fewest_tokens, harness


def examples() -> Iterator[tuple[Path, list[Word]]]:
    """Each wrong solution, and the words that name its problem."""
    for problem in BUILT_IN:
        for source in sorted((EXAMPLES / problem).glob("wrong-*")):
            yield source, [problem]
    for source in sorted(EXAMPLES.glob("problems/*/wrong.*")):
        yield source, [source.parent]
    for source in sorted(EXAMPLES.glob("generators/*/wrong.*")):
        yield source, ["--gen", next(source.parent.glob("gen.*")), "--brute", source.with_name("brute.py")]


def is_valid(source: Path, found: bytes) -> bool:
    """By the example's own validator, which harness never sees."""
    validator = source.with_name("validate.py")
    if not validator.exists():
        return True
    return subprocess.run([sys.executable, validator], input=found, capture_output=True, check=False).returncode == 0


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--seed", type=int, default=42)
    parser.add_argument("--cases", type=int)
    parser.add_argument("words", nargs="*")
    options = parser.parse_args()
    checks = Checks()
    limit: list[Word] = ["--cases", options.cases] if options.cases else []
    for source, problem in examples():
        name = str(source.relative_to(EXAMPLES))
        if options.words and not any(word in name for word in options.words):
            continue
        with tempfile.TemporaryDirectory() as corpus:
            started = time.perf_counter()
            flags: list[Word] = ["--solution", source, "--seed", options.seed, "--corpus", corpus, *limit]
            result = harness("stress", *problem, *flags)
            seconds = time.perf_counter() - started
            if result["failure"] is None:
                checks.note(False, f"{name}: not caught in {result['cases']} cases")
                continue
            # Where a generator never prints so little, the fewest tokens are reached by inference.
            smaller = (result["failure"]["inference"] or {}).get("smaller")
            found = [Path(case["input"]).read_bytes() for case in (result["failure"], smaller) if case]
        tokens, fewest = len(found[-1].split()), fewest_tokens(source)
        valid = all(is_valid(source, each) for each in found)
        checks.note(
            valid and not result["flaky"] and fewest in (None, tokens),
            f"{name:<46} {result['verdict']:<3} after {result['cases']:>5} cases; {tokens} tokens"
            f"{f' (fewest {fewest})' if fewest else ''}{'' if valid else ', INVALID'}"
            f"{', FLAKY' if result['flaky'] else ''} in {result['failure']['runs']} runs; {seconds:.1f} s",
        )
    checks.finish()


if __name__ == "__main__":
    main()
