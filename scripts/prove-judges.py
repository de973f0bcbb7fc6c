#!/usr/bin/env python3
"""Has the real tools grade what `testset` writes: dmoj-cli, verifyproblem, BAPCtools and oj.

install-tools.sh provides them.
"""

import json
import re
import shutil
import subprocess
import tempfile
from pathlib import Path

from common import EXAMPLES, TOOLS, Checks, Word, binary, harness, run

PROBLEMS = EXAMPLES / "problems"


def export(problem: Word, folder: Path, form: str) -> Path:
    run(binary(), "testset", problem, "--out", folder, "--format", form)
    return folder


def dmoj_score(package: Path, source: Path) -> float:
    """dmoj-cli prints no score, and exits with 0 whatever the verdicts, so this adds up each batch's worst test."""
    manifest = json.loads((package / "manifest").read_text())
    runtimes = {"g++": shutil.which("g++"), "g++17": shutil.which("g++"), "gcc": shutil.which("gcc")}
    settings = package.parent / "judge.yml"
    settings.write_text(json.dumps({"problem_storage_globs": [f"{package.parent}/*"], "runtime": runtimes}))
    limits: list[Word] = ["-tl", manifest["time_limit"], "-ml", manifest["memory_limit"] * 1024]
    command: list[Word] = [TOOLS / "bin/dmoj-cli", "-c", settings, "--no-ansi", "-e", "CPP17", "--"]
    printed = run(*command, "submit", package.name, "CPP17", source, *limits)
    batches = re.split(r"Batch #\d+", printed)[1:]
    if len(batches) != len(manifest["subtasks"]):
        raise SystemExit(f"dmoj-cli did not grade every subtask of {package.name}:\n{printed}")
    score = 0.0
    for number, (batch, subtask) in enumerate(zip(batches, manifest["subtasks"], strict=True), 1):
        tests = sum(test["subtask"] in [number, *subtask.get("includes", [])] for test in manifest["tests"])
        shares = [dmoj_share(line) for line in re.findall(r"Test case\s+\d+ (.*)", batch)[:tests]]
        score += subtask["points"] * min(shares) if len(shares) == tests else 0
    return score


def dmoj_share(result: str) -> float:
    part = re.search(r"(\d+)% of the points", result)
    return int(part[1]) / 100 if part else float(result.startswith("AC"))


def variant(name: str, folder: Path, settings: dict[str, str], files: dict[str, str]) -> Path:
    """An example with some lines of its problem.toml replaced, and some more files."""
    copy = Path(shutil.copytree(PROBLEMS / name, Path(tempfile.mkdtemp(dir=folder)) / name))
    text = (copy / "problem.toml").read_text()
    for old, new in settings.items():
        text = text.replace(old, new)
    for file, content in {"problem.toml": text, **files}.items():
        (copy / file).write_text(content)
    return copy


def guess_for_kattis(folder: Path) -> Path:
    """Its interactor has other exit codes than DMOJ knows."""
    source = (PROBLEMS / "guess/interactor.cpp").read_text().replace("return 1;", "return 43;").replace("? 0", "? 42")
    return variant("guess", folder, {"time_limit": 'protocol = "kattis"\ntime_limit'}, {"interactor.cpp": source})


def peak_with_a_grader(folder: Path) -> Path:
    """It has no checker, so there are no partial scores."""
    files = {"peak.h": "void solve();\n", "grader.cpp": '#include "peak.h"\nint main() { solve(); }\n'}
    for name in ["solution.cpp", "wrong.cpp"]:
        files[name] = (PROBLEMS / "peak" / name).read_text().replace("int main", "void solve")
    settings = {'checker = "checker.cpp"\nprotocol = "cms"': 'grader = ["grader.cpp", "peak.h"]'}
    return variant("peak", folder, settings, files)


def prove_dmoj(checks: Checks, folder: Path) -> None:
    rows: list[tuple[Word, list[tuple[Path, float]]]] = [
        ("maze", [(EXAMPLES / "maze/right.cpp", 25), (EXAMPLES / "maze/partial-one-query.cpp", 12)]),
        ("dogs", [(EXAMPLES / "dogs/right.cpp", 100), (EXAMPLES / "dogs/wrong-last-dog.cpp", 0)]),
        ("procesor", [(EXAMPLES / "procesor/right.cpp", 160), (EXAMPLES / "procesor/partial-small.cpp", 64)]),
        (PROBLEMS / "pair-sum", [(PROBLEMS / "pair-sum/solution.cpp", 100), (PROBLEMS / "coins/solution.cpp", 0)]),
    ]
    with_scores_of_the_wrong = [
        (PROBLEMS / "coins", 0),
        (PROBLEMS / "guess", 10),
        (guess_for_kattis(folder), 10),
        (PROBLEMS / "peak", 56.25),
        (peak_with_a_grader(folder), 12.5),
    ]
    for problem, score in with_scores_of_the_wrong:
        rows.append((problem, [(problem / "solution.cpp", 100), (problem / "wrong.cpp", score)]))
    for name, solutions in rows:
        package = export(name, folder / "problems" / Path(str(name)).name, "dmoj")
        for source, expected in solutions:
            predicted = harness("judge", name, "--tests", package, "--solution", source)["solutions"][0]["score"]
            graded = dmoj_score(package, source)
            checks.note(
                graded == predicted == expected,
                f"DMOJ gives {source.name} {graded:g} on {package.name}; predicted {predicted:g}",
            )
        shutil.rmtree(package)


def prove_kattis(checks: Checks, folder: Path) -> None:
    rows: list[tuple[Word, dict[str, Path]]] = [
        ("maze", {"partially_accepted": EXAMPLES / "maze/partial-one-query.cpp"}),
        ("dogs", {"wrong_answer": EXAMPLES / "dogs/wrong-last-dog.cpp"}),
        ("procesor", {"partially_accepted": EXAMPLES / "procesor/wrong-short-buffer.c"}),
        (PROBLEMS / "coins", {}),
        (PROBLEMS / "guess", {}),
        (PROBLEMS / "peak", {}),
        (peak_with_a_grader(folder), {}),
        (PROBLEMS / "pair-sum", {}),
    ]
    for problem, submissions in rows:
        package = export(problem, folder / Path(str(problem)).name.replace("-", ""), "kattis")
        for kind, source in submissions.items():
            (package / "submissions" / kind).mkdir(exist_ok=True)
            shutil.copy(source, package / "submissions" / kind)
        # The statement part is left out: it needs a TeX installation.
        parts = ["config", "data", "graders", "validators", "submissions"]
        command = [str(TOOLS / "bin/verifyproblem"), str(package), "-j", "2", "-p", *parts]
        command += ["-t", (package / ".timelimit").read_text().strip()]
        done = subprocess.run(command, capture_output=True, text=True, check=False)
        passed = done.returncode == 0 and " 0 errors" in done.stdout
        checks.note(passed, f"verifyproblem: {done.stdout.splitlines()[-1] if passed else done.stdout + done.stderr}")
        if problem in (PROBLEMS / "guess", PROBLEMS / "peak"):
            # Read back as a package, each solution must get on it what its problem gives it.
            there, here = (
                {Path(s["name"]).name: s["score"] for s in harness("judge", each)["solutions"]}
                for each in [package, problem]
            )
            checks.note(there.items() >= here.items(), f"{package.name} as a Kattis package scores {there}")
        shutil.rmtree(package)


def without_subtasks(name: str, folder: Path) -> Path:
    """BAPCtools knows only problems that are passed or failed."""
    copy = variant(name, folder, {}, {})
    text = re.sub(r"\[\[subtasks\]\]\n(.+\n)*|subtask = .*\n", "", (copy / "problem.toml").read_text())
    (copy / "problem.toml").write_text(re.sub(r'expect = \[.*("\w+")\]', r"expect = [\1]", text))
    return copy


def prove_bapctools(checks: Checks, folder: Path) -> None:
    for name in ["pair-sum", "guess"]:
        package = export(without_subtasks(name, folder), folder / name.replace("-", ""), "kattis-2025-09")
        tool, flags = str(TOOLS / "bin/bt"), ["--no-bar", "--jobs", "2"]
        validated = subprocess.run([tool, "validate", "--input", *flags], cwd=package, capture_output=True, check=False)
        checks.note(validated.returncode == 0, f"BAPCtools finds the inputs of {package.name} valid")
        # Its exit code also counts warnings, as of an interactor that does not read to the end.
        done = subprocess.run(
            [tool, "run", "--no-generate", *flags], cwd=package, capture_output=True, text=True, check=False
        )
        # With `CI` set, it prints colours into a pipe too.
        printed = re.sub(r"\x1b\[[\d;]*\w", "", done.stdout + done.stderr)
        verdicts = dict(re.findall(r"^\w+/(\w+)\.\w+: +([A-Z]+) [\d.]+s", printed, re.MULTILINE))
        checks.note(verdicts == {"solution": "AC", "wrong": "WA"}, f"BAPCtools on {package.name}: {verdicts or done}")


def prove_oj(checks: Checks, folder: Path) -> None:
    for problem, source, code in [
        ("dogs", "right", 0),
        ("dogs", "wrong-last-dog", 1),
        ("procesor", "right", 0),
        ("maze", "right", 0),
    ]:
        tests = export(problem, folder / "test", "plain")
        run("g++", "-O2", EXAMPLES / problem / f"{source}.cpp", "-o", folder / "a.out")
        printed = run(
            "sh", "-c", 'ulimit -s unlimited; exec "$0" test -j 2', TOOLS / "bin/oj", cwd=folder, codes=(code,)
        )
        verdict = printed.strip().splitlines()[-1]
        checks.note(f"{len(list(tests.glob('*.in')))} cases" in verdict, f"oj on {problem}/{source}: {verdict}")


def main() -> None:
    checks = Checks()
    for prove in [prove_oj, prove_kattis, prove_bapctools, prove_dmoj]:
        with tempfile.TemporaryDirectory() as folder:
            prove(checks, Path(folder))
    checks.finish()


if __name__ == "__main__":
    main()
