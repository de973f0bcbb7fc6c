#!/usr/bin/env bash
# Makes an archive with the binary, man pages, shell completions and the manual, in dist/ or the folder given.
# Prints its path.
set -euo pipefail
root=$(cd "$(dirname "$0")/.." && pwd)
out=${1:-$root/dist}

cargo build --release --locked --quiet --manifest-path "$root/Cargo.toml"
binary=${CARGO_TARGET_DIR:-$root/target}/release/harness
name=$("$binary" --version | tr ' ' -)-$(rustc -vV | sed -n 's/^host: //p')
stage=$(mktemp -d)
trap 'rm -rf "$stage"' EXIT

mkdir -p "$stage/$name/bin" "$stage/$name/share/doc" "$out"
cp "$binary" "$stage/$name/bin/"
"$binary" manuals "$stage/$name/share"
cp -R "$root/README.md" "$root/CHANGELOG.md" "$root/docs" "$stage/$name/share/doc/"
tar -czf "$out/$name.tar.gz" -C "$stage" "$name"
echo "$out/$name.tar.gz"
