"""Checks a script's syntax, and prints the interpreter: `python3` is often a wrapper that is slow to start.

It runs under Python 2 as well, which has no `fsencode`.
"""

import os
import sys

sys.tracebacklimit = 0
with open(sys.argv[1], "rb") as script:
    compile(script.read(), sys.argv[1], "exec")
os.write(1, vars(os).get("fsencode", bytes)(sys.executable))
