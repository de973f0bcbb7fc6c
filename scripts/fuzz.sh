#!/usr/bin/env bash
# Runs each fuzz target under libFuzzer, with the address sanitizer and overflow checks.
# Usage: fuzz.sh [SECONDS [TARGET...]]. What they learn stays in fuzz/corpus, and what they find in fuzz/artifacts.
set -euo pipefail
cd "$(dirname "$0")/../fuzz"
seconds=${1:-1200}
targets=("${@:2}")
[ ${#targets[@]} -gt 0 ] || targets=(description inputs manifest statement test_names)
host=$(rustc --print host-tuple)

coverage=(-Cpasses=sancov-module -Cllvm-args=-sanitizer-coverage-{level=4,inline-8bit-counters,pc-table,trace-compares})
# Sanitizers are a nightly feature, which RUSTC_BOOTSTRAP opens on a stable compiler.
RUSTC_BOOTSTRAP=1 RUSTFLAGS="${coverage[*]} -Zsanitizer=address -Cdebug-assertions -Ccodegen-units=1 --cfg fuzzing" \
  cargo build --quiet --release --target "$host"

for target in "${targets[@]}"; do
  mkdir -p "corpus/$target" "artifacts/$target"
  case $target in
  description)
    for file in ../harness/examples/slow-brutes/*/input.txt; do
      cp "$file" "corpus/description/$(basename "$(dirname "$file")")"
    done
    split --lines 1 seeds/descriptions.txt corpus/description/seed-
    ;;
  inputs) cp ../corpus/*/[0-9a-f]*.in corpus/inputs ;;
  manifest) cp ../harness/tests/released/1/work/sets/plain/manifest corpus/manifest ;;
  statement) cp ../harness/examples/statements/*/statement.md ../statements/tests/reading/{formats,markup,prose}.rs corpus/statement ;;
  test_names) (cd ../harness/tests/released/1/work/sets && find . -type f) >corpus/test_names/sets ;;
  esac
  "target/$host/release/$target" "corpus/$target" -artifact_prefix="artifacts/$target/" \
    -max_total_time="$seconds" -timeout=30 -print_final_stats=1
done
