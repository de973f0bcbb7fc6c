#!/usr/bin/env bash
# Builds harness for arm64 Linux, and runs the main job and a C++ solution's whole story under QEMU.
# It needs Debian's qemu-user-static and g++-aarch64-linux-gnu, and Linux 6.7.
set -euo pipefail
root=$(cd "$(dirname "$0")/.." && pwd)
target=aarch64-unknown-linux-gnu
harness=$root/target/arm64/$target/debug/harness

if [ "${1:-}" != --inside ]; then
  rust=$("$root/scripts/rust-for.sh" "$target") || { echo "try \`rustup target add $target\`" >&2 && exit 1; }
  CARGO_TARGET_AARCH64_UNKNOWN_LINUX_GNU_LINKER=aarch64-linux-gnu-gcc PATH=$rust:$PATH \
    cargo rustc --quiet --locked --manifest-path "$root/harness/Cargo.toml" --bin harness --target "$target" \
    --target-dir "$root/target/arm64" -- -C target-feature=+crt-static
  # harness starts itself and its builds, so the kernel must hand arm64 programs to QEMU. In a namespace of its own, that
  # rule holds for this script alone.
  exec unshare --user --map-root-user --mount "$0" --inside
fi
mount -t binfmt_misc none /proc/sys/fs/binfmt_misc
cat /usr/lib/binfmt.d/qemu-aarch64.conf >/proc/sys/fs/binfmt_misc/register

work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
cd "$work"
export HARNESS_CACHE_DIR=$work/cache XDG_STATE_HOME=$work/state HARNESS_CONFIG=$work/config.toml
printf '[languages.cpp]\ncompiler = "aarch64-linux-gnu-g++"\n' >config.toml
cp "$root"/harness/examples/dogs/{right,wrong-last-second}.cpp .

# Runs harness, and holds it to an exit code and to some words of its report.
expect() {
  local status=0
  "$harness" "${@:3}" >report 2>&1 || status=$?
  if [ "$status" != "$1" ] || ! grep -qF -- "$2" report; then
    cat report
    echo "FAILED: harness ${*:3}"
    exit 1
  fi
  echo "ok: harness ${*:3}"
}

expect 0 'cases compared' stress maze --seed 42
"$harness" gen dogs --size tiny >tiny.in
expect 0 '"start":"forked"' runs right.cpp tiny.in --start resident
expect 0 'cases compared' stress dogs --solution right.cpp --cases 500 --time-limit 20 --no-self-checks
expect 1 'now <= t' stress dogs --solution wrong-last-second.cpp --seed 1 --time-limit 20 --no-self-checks --repair 120
# The same seed and the same minimizer give the same input as on x86-64.
expect 1 c16e1991 replay dogs --solution wrong-last-second.cpp --no-self-checks --repair 0
echo 'int main() { for (volatile int i = 0;; i = 0); }' >loop.cpp
expect 1 TLE run loop.cpp tiny.in --time-limit 0.5
