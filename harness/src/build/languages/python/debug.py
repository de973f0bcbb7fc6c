"""Runs a script under pdb. The script reads a file as its standard input, and pdb keeps the terminal.

Arguments: the input; the script.
"""

import os
import pdb
import sys
import traceback


def debug() -> None:
    _, input_path, script = sys.argv
    terminal = os.fdopen(os.dup(0))
    os.dup2(os.open(input_path, os.O_RDONLY), 0)
    sys.stdin = open(0, closefd=False)  # noqa: SIM115
    sys.argv, sys.path[0] = [script], os.path.dirname(script)
    with open(script, "rb") as source:
        code = compile(source.read(), script, "exec")
    debugger = pdb.Pdb(stdin=terminal, stdout=sys.stdout)
    try:
        debugger.run(code, {"__name__": "__main__", "__file__": script})
    except Exception as error:
        traceback.print_exc()
        debugger.reset()
        debugger.interaction(None, error.__traceback__)


debug()
