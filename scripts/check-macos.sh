#!/usr/bin/env bash
# Type-checks harness and its tests for macOS on arm64, and compiles the shims against its headers. Nothing is run.
# It needs scripts/install-tools.sh, for Zig's C compiler, which has those headers.
set -euo pipefail
cd "$(dirname "$0")/.."
target=aarch64-apple-darwin
python=$(realpath "${HARNESS_TOOLS:-target/tools}")/bin/python

if ! rust=$(scripts/rust-for.sh "$target"); then
  echo "skipped: Rust's library for $target cannot be had; try \`rustup target add $target\`"
  exit
fi
work=$PWD/target/macos
mkdir -p "$work"
# Zig has its own name for the target.
cat >"$work/cc" <<END
#!/bin/sh
exec "$python" -m ziglang cc -target aarch64-macos "\$@"
END
chmod +x "$work/cc"
export ZIG_GLOBAL_CACHE_DIR=$work/zig ZIG_LOCAL_CACHE_DIR=$work/zig

CRATE_CC_NO_DEFAULTS=1 CC_aarch64_apple_darwin=$work/cc PATH=$rust:$PATH \
  cargo check --quiet --locked --workspace --all-targets --target "$target" --target-dir "$work"

shims=harness/src/build
flags=(-Wall -Wextra -Werror -DHARNESS_PORTABLE -DMOST_STEPS=1)
echo 'int main(void) { return 0; }' >"$work/empty.c"
"$work/cc" "${flags[@]}" -Wl,-stack_size,0x20000000 -o "$work/program" \
  $shims/{servers/native_server,tracers/native_tracer,choices/choices}.c "$work/empty.c"
"$python" -m ziglang c++ -target aarch64-macos "${flags[@]}" -std=gnu++2b -c -o "$work/server.o" \
  -I$shims/choices -include $shims/languages/stdc++.h -x c++ $shims/servers/native_server.c
echo "harness type-checks for $target, and its shims compile"
