#!/usr/bin/env python3
"""Takes a problem from `harness new` to an archive, and has verifyproblem check all of it, with the statement.

It needs install-tools.sh, and the TeX, pandoc and tidy that problemtools typesets with.
"""

import subprocess
import tempfile
from pathlib import Path

from common import TOOLS, Checks, binary, run

MARKDOWN = (
    "Find the *largest* sum of a run of the $N$ numbers.\n\n## Input\n$N$, then the numbers.\n\n## Output\nThe sum.\n"
)
STATEMENTS = {"TeX": "statement.tex", "Markdown": "statement.md", "plain text": "Print the largest sum: 100% of $N$."}


def main() -> None:
    checks = Checks()
    for kind, statement in STATEMENTS.items():
        with tempfile.TemporaryDirectory() as home:
            own, archive, unpacked = Path(home, "own"), Path(home, "sums.zip"), Path(home, "sums")
            run(binary(), "new", own)
            (own / "statement.md").write_text(MARKDOWN)
            settings = (own / "problem.toml").read_text().replace("statement.tex", statement)
            for key in ["author", "source", "license"]:
                settings = settings.replace(f"# {key} =", f"{key} =")
            (own / "problem.toml").write_text(settings)
            run(binary(), "testset", own, "--out", archive, "--format", "kattis")
            run("unzip", "-q", archive, "-d", unpacked)
            command = [str(TOOLS / "bin/verifyproblem"), str(unpacked), "-j", "2"]
            done = subprocess.run(command, capture_output=True, text=True, check=False)
            passed = "statements in 1 language" in done.stdout and "0 errors, 0 warnings" in done.stdout
            checks.note(passed, f"{kind}: {done.stdout.splitlines()[-1] if passed else done.stdout + done.stderr}")
    checks.finish()


if __name__ == "__main__":
    main()
