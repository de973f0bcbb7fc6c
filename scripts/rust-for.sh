#!/usr/bin/env bash
# Prints the folder of a cargo that can build for the target given. That is the usual one if it has the target, as after
# `rustup target add`. Otherwise micromamba installs one into target/cross. Exits with 1 if neither can be had.
set -euo pipefail
target=$1
cross=$(cd "$(dirname "$0")/.." && pwd)/target/cross
# A standard library fits only the compiler of its own version, and conda-forge lacks some versions.
version=1.94

if [ -d "$(rustc --print target-libdir --target "$target")" ]; then
  dirname "$(command -v cargo)"
  exit
fi
if [ ! -d "$cross/lib/rustlib/$target" ]; then
  command -v micromamba >/dev/null || exit 1
  action=$([ -d "$cross/conda-meta" ] && echo install || echo create)
  # The packages that these depend on are a C compiler, which the machine has.
  micromamba "$action" --yes --quiet --no-deps --prefix "$cross" --channel conda-forge \
    "rust=$version" "rust-std-$(rustc -vV | sed -n 's/^host: //p')=$version" "rust-std-$target=$version" >&2 || exit 1
fi
echo "$cross/bin"
