#!/usr/bin/env python3
"""Has CMS's own loader read what `testset` writes, and its own code score solutions on that.

Usage: prove-cms.py CMS   That is a checkout of CMS. Python needs PyYAML, which the one of install-tools.sh has.

No CMS is started. Its database and its sandbox have stand-ins, and only the time limit is enforced.
"""

import importlib
import io
import os
import shutil
import subprocess
import sys
import tempfile
from pathlib import Path
from types import ModuleType, SimpleNamespace
from typing import Any
from unittest.mock import MagicMock

from common import EXAMPLES, Checks, Word, binary, harness, run

PROBLEMS = EXAMPLES / "problems"
STAND_INS = """cms cms.db cms.db.contest cms.db.filecacher cms.db.task cms.db.user cms.locale cms.server
    cms.server.jinja2_toolbox cms.grading.Sandbox cms.grading.languagemanager cms.grading.steps.evaluation
    cms.grading.steps.stats cms.grading.steps.utils cmscommon.crypto jinja2"""
# Only some modules of these are needed, and their `__init__.py` would import all of CMS.
BARE_PACKAGES = ["cms.grading", "cms.grading.steps", "cmscontrib.loaders"]


def make_importable(checkout: Path) -> None:
    sys.path.insert(0, str(checkout))
    sys.modules.update({name: MagicMock(__path__=[]) for name in STAND_INS.split()})
    for name in BARE_PACKAGES:
        sys.modules[name] = ModuleType(name)
        vars(sys.modules[name]).update(__path__=[str(checkout.joinpath(*name.split(".")))])
    vars(sys.modules["cms.grading.steps"]).update(EVALUATION_MESSAGES=MagicMock())
    sys.modules["cms.db"].__dict__.update(
        Task=SimpleNamespace,
        Dataset=SimpleNamespace,
        Manager=lambda filename, path: SimpleNamespace(filename=filename, path=path),
        Testcase=lambda codename, public, *files: SimpleNamespace(codename=codename, public=public, files=files),
    )


def loaded(task: Path) -> Any:
    """Gives the task's dataset. Each file stands for itself by its path."""
    files = SimpleNamespace(put_file_from_path=lambda path, _description: path)
    loader = importlib.import_module("cmscontrib.loaders.italy_yaml").YamlLoader(str(task), files)
    return loader.get_task(get_statement=False).active_dataset


def outcome_by(judge: "subprocess.CompletedProcess[str]") -> float:
    streams = {"out": judge.stdout, "err": judge.stderr}
    sandbox = SimpleNamespace(stdout_file="out", stderr_file="err", get_file_text=lambda it: io.StringIO(streams[it]))
    return float(importlib.import_module("cms.grading.steps.trusted").extract_outcome_and_text(sandbox)[0])


def outcome_of(program: Path, dataset: Any, test: Any, folder: Path) -> float:
    given, answer = test.files
    managers = {name: manager.path for name, manager in dataset.managers.items()}
    if dataset.task_type == "Communication":
        fifos = [folder / "to-manager", folder / "to-solution"]
        for fifo in fifos:
            fifo.unlink(missing_ok=True)
            os.mkfifo(fifo)
        with subprocess.Popen(["sh", "-c", 'exec "$0" <"$2" >"$1"', program, *fifos]), open(given) as text:
            shutil.copy(given, folder / "input.txt")
            command = [managers["manager"], *fifos]
            managed = subprocess.run(command, stdin=text, cwd=folder, capture_output=True, text=True, check=True)
            return outcome_by(managed)
    with open(given) as text, open(folder / "output", "w") as output:
        if (
            subprocess.run(
                ["timeout", str(dataset.time_limit), program], stdin=text, stdout=output, check=False
            ).returncode
            != 0
        ):
            return 0
    command = [managers["checker"], given, answer, folder / "output"]
    return outcome_by(subprocess.run(command, capture_output=True, text=True, check=True))


def score_of(source: Path, dataset: Any, folder: Path) -> float:
    run("g++", "-O2", source, "-o", folder / "solution")
    result = MagicMock()
    result.submission.task.score_precision = getattr(dataset.task, "score_precision", 0)
    result.evaluations = [
        MagicMock(codename=name, outcome=outcome_of(folder / "solution", dataset, test, folder))
        for name, test in dataset.testcases.items()
    ]
    kind = getattr(importlib.import_module(f"cms.grading.scoretypes.{dataset.score_type}"), dataset.score_type)
    public = {name: test.public for name, test in dataset.testcases.items()}
    return float(kind(dataset.score_type_parameters, public).compute_score(result)[0])


def main() -> None:
    if len(sys.argv) != 2:
        sys.exit(__doc__)
    make_importable(Path(sys.argv[1]).resolve())
    rows: list[tuple[Word, list[Path]]] = [
        ("dogs", [EXAMPLES / "dogs/right.cpp", EXAMPLES / "dogs/wrong-last-dog.cpp"]),
        ("procesor", [EXAMPLES / "procesor/right.cpp", EXAMPLES / "procesor/partial-small.cpp"]),
    ]
    for name in ["coins", "guess", "peak"]:
        rows.append((PROBLEMS / name, [PROBLEMS / name / "solution.cpp", PROBLEMS / name / "wrong.cpp"]))
    checks = Checks()
    for problem, sources in rows:
        with tempfile.TemporaryDirectory() as home:
            task = Path(home, Path(str(problem)).name)
            run(binary(), "testset", problem, "--out", task, "--format", "cms")
            dataset = loaded(task)
            for source in sources:
                judged = harness("judge", problem, "--solution", source)["solutions"][0]
                predicted = 100 * judged["score"] / sum(subtask["points"] for subtask in judged["subtasks"])
                scored = score_of(source, dataset, Path(home))
                text = f"CMS gives {source.name} {scored:g} on {task.name}; predicted {predicted:g}"
                checks.note(abs(scored - predicted) < 0.01, text)
    checks.finish()


if __name__ == "__main__":
    main()
