"""Calls a DMOJ checker module as CMS calls a checker: with the input, the answer, the output and the case's points.

harness appends a call of `main` with the module's source and its arguments."""

import json
import sys
from pathlib import Path
from types import ModuleType
from typing import Any


class CheckerResult:
    def __init__(self, passed: bool, points: float, feedback: Any = None, extended_feedback: Any = None) -> None:
        self.passed, self.points, self.feedback = passed, points, feedback or extended_feedback


def utf8text(text: "bytes | str", errors: str = "strict") -> str:
    return text.decode(errors=errors) if isinstance(text, bytes) else text


def utf8bytes(text: "bytes | str") -> bytes:
    return text.encode() if isinstance(text, str) else text


def stand_in_for_dmoj() -> None:
    members: dict[str, dict[str, Any]] = {
        "dmoj": {},
        "dmoj.result": {"CheckerResult": CheckerResult},
        "dmoj.utils": {},
        "dmoj.utils.unicode": {"utf8text": utf8text, "utf8bytes": utf8bytes},
    }
    for name, own in members.items():
        sys.modules[name] = ModuleType(name)
        vars(sys.modules[name]).update(own, __path__=[])


def main(source: str, arguments: str) -> None:
    stand_in_for_dmoj()
    test, answer, output = (Path(name).read_bytes() for name in sys.argv[1:4])
    # A case that is worth nothing still passes or fails.
    worth = float(sys.argv[4]) or 1.0
    module = ModuleType("checker")
    # The share must be the only thing on standard output.
    share_stream, sys.stdout = sys.stdout, sys.stderr
    exec(compile(source, "checker", "exec"), vars(module))
    result = module.check(output, answer, judge_input=test, point_value=worth, **json.loads(arguments))
    if not isinstance(result, CheckerResult):
        result = CheckerResult(bool(result), worth if result else 0)
    share = min(1.0, result.points / worth)
    print(share if result.passed or share < 1 else 0, file=share_stream)
    print(result.feedback or "")
