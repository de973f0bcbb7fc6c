#!/usr/bin/env bash
# Installs the linters, the packaging tools and the real judges from PyPI into target/tools, or into $HARNESS_TOOLS.
# With --peers, also what only the benchmarks need. DMOJ needs libseccomp's headers to build.
set -euo pipefail
root=$(cd "$(dirname "$0")/.." && pwd)
tools=${HARNESS_TOOLS:-$root/target/tools}

[ -x "$tools/bin/pip" ] || python3 -m venv "$tools"
"$tools/bin/pip" install --quiet -r "$root/scripts/requirements.txt"
if [ "${1:-}" = --peers ]; then
  "$tools/bin/pip" install --quiet numpy==2.4.6
  [ -x "$tools/bin/quicktest" ] || cargo install --quiet quicktest --version 1.0.10 --root "$tools"
fi
