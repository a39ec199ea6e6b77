#!/usr/bin/env bash
# Usage: tests/fuzz/run.sh [SECONDS [TARGET...]]
# Fuzzes each parser for SECONDS (default 60) with libFuzzer, AddressSanitizer and UBSan.
# What it learns is kept in build-fuzz/corpus, and an input that fails in build-fuzz/found.
set -euo pipefail
cd "$(dirname "${BASH_SOURCE[0]}")/../.."

seconds=${1:-60}
if [[ ! $seconds =~ ^[1-9][0-9]*$ ]]; then
  echo "fuzz: SECONDS must be a whole number above 0, not '$seconds'" >&2
  exit 2
fi
targets=("${@:2}")
((${#targets[@]})) || targets=(protocol notation rules config)

cmake -S tests/fuzz/targets -B build-fuzz --log-level=WARNING \
  -DCMAKE_CXX_COMPILER="${FUZZ_CXX:-clang++-19}" >/dev/null
cmake --build build-fuzz --parallel "${JOBS:-$(nproc)}" --target "${targets[@]/#/fuzz-}" >/dev/null

mkdir -p build-fuzz/found
for target in "${targets[@]}"; do
  corpus=build-fuzz/corpus/$target log=build-fuzz/$target.log
  mkdir -p "$corpus"
  if ! "build-fuzz/bin/fuzz-$target" "$corpus" "tests/fuzz/seeds/$target" -max_total_time="$seconds" \
    -timeout=10 -verbosity=0 -print_final_stats=1 -max_len=2048 -artifact_prefix="build-fuzz/found/$target-" 2>"$log"; then
    tail -n 60 "$log" >&2
    echo "$target: failed; build-fuzz/bin/fuzz-$target FILE repeats it" >&2
    exit 1
  fi
  echo "$target: nothing found in $(awk '/number_of_executed_units/ {print $2}' "$log") inputs"
done
