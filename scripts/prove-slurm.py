#!/usr/bin/env python3
"""Runs every `sbatch` line of the manual on a Slurm of one node, which lives in a temporary folder.

On Debian it needs the packages slurmctld, slurmd, slurm-client and munge.
"""

import getpass
import os
import re
import shutil
import socket
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager
from pathlib import Path

from common import EXAMPLES, ROOT, Checks, Word, binary, run

PROBLEMS = ["coins", "guess", "pair-sum", "peak"]
PATIENCE_SECONDS = 900


def free_port() -> int:
    with socket.create_server(("127.0.0.1", 0)) as server:
        return int(server.getsockname()[1])


def settings(home: Path) -> str:
    host, user = socket.gethostname().split(".")[0], getpass.getuser()
    return f"""
ClusterName=proof
SlurmctldHost={host}(127.0.0.1)
SlurmctldPort={free_port()}
SlurmdPort={free_port()}
CommunicationParameters=NoCtldInAddrAny,NoInAddrAny
SlurmUser={user}
SlurmdUser={user}
AuthInfo=socket={home}/munge.socket
StateSaveLocation={home}/state
SlurmdSpoolDir={home}/spool
SlurmctldPidFile={home}/slurmctld.pid
SlurmdPidFile={home}/slurmd.pid
ProctrackType=proctrack/linuxproc
TaskPlugin=task/none
MpiDefault=none
SelectType=select/cons_tres
SelectTypeParameters=CR_CPU
SlurmdParameters=config_overrides
NodeName={host} NodeAddr=127.0.0.1 CPUs={len(os.sched_getaffinity(0))}
PartitionName=all Nodes=ALL Default=YES State=UP
"""


def wait_until(what: str, holds: Callable[[], bool], seconds: float = 30) -> None:
    deadline = time.monotonic() + seconds
    while not holds():
        if time.monotonic() > deadline:
            sys.exit(f"gave up waiting until {what}")
        time.sleep(0.5)


@contextmanager
def daemon(*words: Word) -> Iterator[None]:
    with subprocess.Popen([str(word) for word in words], stderr=subprocess.DEVNULL) as process:
        try:
            yield
        finally:
            process.terminate()


@contextmanager
def slurm(home: Path) -> Iterator[None]:
    (home / "munge.key").touch(0o600)
    (home / "munge.key").write_bytes(os.urandom(128))
    (home / "slurm.conf").write_text(settings(home))
    (home / "spool").mkdir()
    os.environ["SLURM_CONF"] = str(home / "slurm.conf")
    files = [f"--{kind}-file={home}/munge.{kind}" for kind in ["key", "pid", "log", "seed"]]
    with ExitStack() as daemons:
        daemons.enter_context(daemon("munged", "--foreground", "--force", f"--socket={home}/munge.socket", *files))
        wait_until("MUNGE listens", (home / "munge.socket").exists)
        daemons.enter_context(daemon("slurmctld", "-D", "-L", home / "slurmctld.log"))
        daemons.enter_context(daemon("slurmd", "-D", "-L", home / "slurmd.log"))
        try:
            wait_until("the node is idle", lambda: "idle" in run("sinfo", codes=(0, 1)))
        except SystemExit:
            print(*(log.read_text() for log in home.glob("*.log")), file=sys.stderr)
            raise
        yield


def recipe(page: str) -> str:
    [line] = re.findall(r"^sbatch .*", (ROOT / "docs" / page).read_text(), re.MULTILINE)
    return str(line)


def prove_stress(checks: Checks, folder: Path) -> None:
    shutil.copy(EXAMPLES / "maze/wrong-child-order.cpp", folder / "a.cpp")
    run("sh", "-c", recipe("stressing.md"), cwd=folder)
    wait_until("the array has run", lambda: not run("squeue", "--noheader"), PATIENCE_SECONDS)
    reports = [log.read_text() for log in folder.glob("slurm-*.out")]
    found = sum("WA" in report for report in reports)
    checks.note(found == len(reports) == 16, f"{found} of {len(reports)} shards of `stress` find the wrong answer")
    replayed = run(binary(), "replay", "maze", "--solution", "a.cpp", cwd=folder, codes=(0, 1))
    checks.note("WA" in replayed, "the corpus that they share replays it")


def prove_contest(checks: Checks, folder: Path) -> None:
    for name in PROBLEMS:
        shutil.copytree(EXAMPLES / "problems" / name, folder / "contest" / name)
    total = run("sh", "-c", recipe("verifying.md"), cwd=folder).splitlines()[-1]
    count = len(PROBLEMS)
    checks.note(total.startswith(f"{count} of {count} problems fine; {count} unchanged"), f"after the shards: {total}")


def main() -> None:
    os.environ["PATH"] = os.pathsep.join([str(binary().parent), os.environ["PATH"], "/usr/sbin"])
    if missing := [tool for tool in ["munged", "slurmctld", "slurmd", "sbatch"] if not shutil.which(tool)]:
        sys.exit(f"{', '.join(missing)} not found\n{__doc__}")
    checks = Checks()
    with tempfile.TemporaryDirectory() as home, slurm(Path(home)):
        os.environ["HARNESS_CACHE_DIR"] = f"{home}/cache"
        for prove in [prove_stress, prove_contest]:
            prove(checks, Path(tempfile.mkdtemp(dir=home)))
    checks.finish()


if __name__ == "__main__":
    main()
