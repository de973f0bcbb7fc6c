#!/usr/bin/env bash
# harness must work outside the checkout when it is installed with cargo, from the archive, or from the wheel with no Rust
# on the path; and it must package. The wheel needs scripts/install-tools.sh.
set -euo pipefail
root=$(cd "$(dirname "$0")/.." && pwd)
tools=$(realpath "${HARNESS_TOOLS:-$root/target/tools}")/bin
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT

cp -R "$root/harness/examples/statements/ants" "$work"

try() {
  local harness=$1 status=0
  cd "$(mktemp -d "$work/try.XXXX")"
  export HARNESS_CACHE_DIR=$PWD/cache
  "$harness" new sums >/dev/null
  "$harness" stress sums --solution sums/wrong.cpp --seed 1 >report || status=$?
  [ "$status" = 1 ]
  grep -q 'wrong answer' report
  cp "$work"/ants/* .
  "$harness" stress a.cpp --seed 1 >report 2>&1 || true
  grep -q '^a.cpp:9:' report
  for format in plain dmoj kattis cms; do
    "$harness" testset dogs --out "$format" --format "$format" >/dev/null
    "$harness" testset dogs --out "$format" --check
  done
  "$harness" stress dogs --solution kattis/submissions/accepted/solution.cpp --cases 500
}

# This build only shows that no file is missing. So it shares the libraries of the release build, and optimizes nothing else.
unoptimized=(--config=profile.release{,.package.cp-harness-{generators,solvers}}.opt-level=0)
# Cargo takes a crate from git to be fixed, and would use that of an earlier commit. This makes it build ours again.
rm -rf "$root"/target/release/.fingerprint/cp-harness-*
CARGO_BUILD_BUILD_DIR=$root/target cargo install --quiet --locked --target-dir "$work/target" "${unoptimized[@]}" \
  --git "file://$root" --rev "$(git -C "$root" rev-parse HEAD)" --root "$work/cargo" cp-harness
(try "$work/cargo/bin/harness")

mkdir "$work/archive"
tar -xzf "$("$root/scripts/package.sh" "$work")" -C "$work/archive" --strip-components 1
ls "$work"/archive/share/{man/man1/harness{,-stress}.1,completions/{harness.bash,_harness,harness.fish}} >/dev/null
(try "$work/archive/bin/harness")

(cd "$root" && "$tools/maturin" build --quiet --release --out "$work/wheel")
cd "$work/wheel"
wheel=$(echo ./cp_harness-*-manylinux*.whl)
without_rust=
IFS=: read -ra folders <<<"$PATH"
for folder in "${folders[@]}"; do
  [ -e "$folder/cargo" ] || [ -e "$folder/rustc" ] || without_rust+=${without_rust:+:}$folder
done
(
  export PATH=$without_rust PIPX_HOME=$work/pipx PIPX_BIN_DIR=$work/pipx/bin PIPX_MAN_DIR=$work/pipx/man
  export UV_TOOL_DIR=$work/uv UV_TOOL_BIN_DIR=$work/uv-bin UV_CACHE_DIR=$work/uv-cache
  "$tools/pipx" install --quiet "$wheel" >/dev/null 2>&1
  "$tools/uv" tool install --quiet --offline --python "$tools/python" "$wheel"
  cmp "$work/pipx/bin/harness" "$work/uv-bin/harness"
  # It asks for no loader and no library, so the age of the user's glibc cannot matter.
  readelf --program-headers --dynamic "$work/pipx/bin/harness" >"$work/headers"
  if grep -E 'INTERP|NEEDED' "$work/headers"; then exit 1; fi
  try "$work/pipx/bin/harness"
)

# Cargo's own check of a package keeps the crates that it depends on by their version, and so may build against those of
# an earlier commit.
cargo package --quiet --locked --no-verify --workspace --target-dir "$work" --manifest-path "$root/Cargo.toml"
mkdir "$work/crates"
for crate in "$work"/package/*.crate; do
  tar -xzf "$crate" -C "$work/crates" --touch
done
cd "$work"/crates/cp-harness-[0-9]*
patches=()
for part in brute generators solvers statements; do
  patches+=(--config "patch.crates-io.cp-harness-$part.path='$(echo "$work/crates/cp-harness-$part"-*)'")
done
cargo check --quiet --target-dir "$root/target" "${patches[@]}"
echo "installing and packaging work"
