"""Writes the traced copy of a Python script: the same code, with a call at each block and each comparison.

Arguments: the script, the copy, and the most steps of a run. search/probe.rs describes the report.
"""

from __future__ import annotations

import ast
import os
import sys
from collections.abc import Callable
from typing import Any

LINE_SHIFT = 24
OPERATORS = {ast.Lt: "lt", ast.LtE: "le", ast.Gt: "gt", ast.GtE: "ge", ast.Eq: "eq", ast.NotEq: "ne"}


def _harness_start(places: list[int], most_steps: int, folder: str) -> tuple[Callable[..., Any], ...]:
    """Runs in the copy, which gets this function's code."""
    import atexit
    import operator
    import os
    import struct
    import sys

    # The script shares these globals, and may have its own `type` or `len`.
    from builtins import abs, int, len, ord, range, str, type, vars  # noqa: UP029

    sys.path[0] = folder
    counts, outcomes, closest, steps = [0] * len(places), [0] * len(places), [(0, 0)] * len(places), [0]
    distances, tests, largest = [1 << 64] * len(places), vars(operator), (1 << 63) - 1

    def report(is_cut_short: bool = False) -> None:
        used = [site for site in range(len(places)) if counts[site] or outcomes[site]]
        sites = (struct.pack("5q", places[site], counts[site], outcomes[site], *closest[site]) for site in used)
        rest = struct.pack("16s2q", b"\0harness-trace-1", is_cut_short, len(used)) + b"".join(sites)
        while rest:
            rest = rest[os.write(2, rest) :]

    def step(site: int) -> bool:
        counts[site] += 1
        steps[0] += 1
        if steps[0] > most_steps:
            report(True)
            os._exit(0)
        return True

    def compare(site: int, test: str, left: Any, right: Any) -> Any:
        a, b = left, right
        if type(a) is str is type(b) and len(a) == 1 == len(b):
            a, b = ord(a), ord(b)
        if type(a) is int is type(b):
            outcomes[site] |= 1 if a < b else 2 if a == b else 4
            if 0 < abs(a - b) < distances[site] and abs(a) <= largest >= abs(b):
                distances[site], closest[site] = abs(a - b), (a, b)
        return tests[test](left, right)

    atexit.register(report)
    return step, compare


class Tracer(ast.NodeTransformer):
    def __init__(self) -> None:
        self.places: list[int] = []

    def call(self, name: str, line: int, *arguments: ast.expr) -> ast.Call:
        self.places.append(line << LINE_SHIFT | len(self.places))
        return ast.Call(ast.Name(f"_harness_{name}", ast.Load()), [ast.Constant(len(self.places) - 1), *arguments], [])

    def generic_visit(self, node: ast.AST) -> ast.AST:
        super().generic_visit(node)
        if isinstance(node, (ast.FunctionDef, ast.For, ast.While, ast.If, ast.ExceptHandler)):
            for block in filter(None, [node.body, getattr(node, "orelse", None)]):
                block.insert(0, ast.Expr(self.call("step", block[0].lineno)))
        elif isinstance(node, ast.comprehension):
            node.ifs.insert(0, self.call("step", node.target.lineno))
        elif isinstance(node, ast.Lambda):
            node.body = ast.BoolOp(ast.And(), [self.call("step", node.lineno), node.body])
        return node

    def visit_Compare(self, node: ast.Compare) -> ast.AST:
        self.generic_visit(node)
        sides = [node.left, *node.comparators]
        # The middle of a chain is written twice, so it must be free of effects.
        can_be_split = all(isinstance(side, (ast.Name, ast.Constant)) for side in sides[1:-1])
        if not can_be_split or any(type(test) not in OPERATORS for test in node.ops):
            return node
        links: list[ast.expr] = [
            self.call("compare", node.lineno, ast.Constant(OPERATORS[type(test)]), sides[at], sides[at + 1])
            for at, test in enumerate(node.ops)
        ]
        return ast.BoolOp(ast.And(), links) if links[1:] else links[0]


def parsed(path: str) -> ast.Module:
    with open(path, "rb") as source:
        return ast.parse(source.read())


def main() -> None:
    script, copy, most_steps = sys.argv[1:]
    tracer, module = Tracer(), parsed(script)
    tracer.visit(module)
    start = next(node for node in parsed(__file__).body if getattr(node, "name", "") == _harness_start.__name__)
    folder = os.path.dirname(os.path.realpath(script))
    started = ast.parse(f"_harness_step, _harness_compare = _harness_start({tracer.places}, {most_steps}, {folder!r})")
    futures = [node for node in module.body if isinstance(node, ast.ImportFrom) and node.module == "__future__"]
    lazy_annotations = ast.parse("from __future__ import annotations").body
    rest = [node for node in module.body if node not in futures]
    module.body = [*futures, *lazy_annotations, start, *started.body, *rest]
    with open(copy, "w", encoding="utf-8") as written:
        written.write(ast.unparse(ast.fix_missing_locations(module)))


main()
