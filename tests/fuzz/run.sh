#!/usr/bin/env bash
# Usage: run.sh BUILD [NAME...]
# Fuzzes each target in turn, until its first finding or for KERNELSCOPE_FUZZ_SECONDS.
set -euo pipefail

here=$(dirname "$(realpath "${BASH_SOURCE[0]}")")
build=$1
names=("${@:2}")
((${#names[@]})) || mapfile -t names < <(basename -a "$here"/seeds/*)

# GLib's slices would hide leaks and overruns from the sanitizer.
export G_SLICE=always-malloc UBSAN_OPTIONS=halt_on_error=1:print_stacktrace=1
export ASAN_OPTIONS=quarantine_size_mb=32
# Readers should refuse what passes this, well before libFuzzer's own limit.
export KERNELSCOPE_MEMORY=100000000

for name in "${names[@]}"; do
  if [[ ! -d $here/seeds/$name ]]; then
    echo "There is no fuzz target called $name. They are the folders in tests/fuzz/seeds." >&2
    exit 2
  fi
done

status=0
for name in "${names[@]}"; do
  work=$build/runs/$name
  mkdir -p "$work/corpus"
  inputs=("$work/corpus" "$here/seeds/$name")
  [[ ! -d $here/findings/$name ]] || inputs+=("$here/findings/$name")
  # The entropic schedule's bookkeeping would take a third of the time.
  if KERNELSCOPE_FUZZ=$name "$build/tests/fuzz/fuzzer" \
    -max_total_time="${KERNELSCOPE_FUZZ_SECONDS:-120}" -max_len=12000 -timeout=10 \
    -malloc_limit_mb=512 -entropic=0 -dict="$here/words.dict" -artifact_prefix="$work/" \
    -print_final_stats=1 "${inputs[@]}" >"$work/log" 2>&1; then
    outcome="nothing found"
  else
    outcome="FAILED, see $work/log"
    status=1
  fi
  echo "$name: $(sed -n 's/^stat::number_of_executed_units: *//p' "$work/log") executions, $outcome"
done
exit "$status"
