#!/usr/bin/env python3
"""On the default sets, with no corpus, every example must get the verdicts that it declares, and every wrong or
partial one must lose points.

Usage: prove-test-sets.py [WORD...]; words narrow the problems by name.
"""

import sys

from common import BUILT_IN, EXAMPLES, Checks, Word, harness


def main() -> None:
    calls: dict[str, list[Word]] = {
        name: [name, "--solution", *sorted((EXAMPLES / name).iterdir())] for name in BUILT_IN
    }
    calls |= {f"problems/{folder.name}": [folder] for folder in sorted((EXAMPLES / "problems").iterdir())}
    checks = Checks()
    for problem, call in calls.items():
        if sys.argv[1:] and not any(word in problem for word in sys.argv[1:]):
            continue
        for solution in harness("judge", *call)["solutions"]:
            name = solution["name"].rsplit("/", 1)[-1]
            full = sum(subtask["points"] for subtask in solution["subtasks"])
            loses_points = solution["score"] < full
            verdicts = " ".join(subtask["verdict"] for subtask in solution["subtasks"])
            checks.note(
                solution["as_expected"] is True and loses_points == name.startswith(("wrong", "partial")),
                f"{problem}/{name}: {verdicts}, {solution['score']:g} of {full:g}",
            )
    checks.finish()


if __name__ == "__main__":
    main()
