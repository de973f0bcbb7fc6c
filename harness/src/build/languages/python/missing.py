"""Prints the modules that this interpreter lacks, of those that are named or that the named files always import."""

import ast
import importlib.util
import sys


def needed(node: ast.AST) -> "list[str]":
    if isinstance(node, ast.Import):
        return [alias.name for alias in node.names]
    if isinstance(node, ast.ImportFrom) and node.module and not node.level:
        return [node.module]
    if isinstance(node, (ast.Try, ast.With)) or isinstance(node, ast.If) and "__main__" not in ast.dump(node.test):
        return []
    return [name for child in ast.iter_child_nodes(node) if isinstance(child, ast.stmt) for name in needed(child)]


def needed_by(path: str) -> "set[str]":
    with open(path, "rb") as script:
        return {name.partition(".")[0] for name in needed(ast.parse(script.read()))} - {"__main__"}


kind, *words = sys.argv[1:]
tops = words if kind == "modules" else [top for path in words for top in needed_by(path)]
print(*(top for top in tops if not importlib.util.find_spec(top)))
