#!/usr/bin/env bash
# Runs fuzzers for that many seconds each, by default all of them. What they learn is kept in
# build/fuzz/ for the next time, and so is any input that fails.
#
#     tests/fuzz/run.sh SECONDS [TARGET...]
set -euo pipefail
cd "$(dirname "$0")/../.."
if [[ ! ${1:-} =~ ^[1-9][0-9]*$ ]]; then
    echo "Usage: tests/fuzz/run.sh SECONDS [TARGET...]" >&2
    exit 2
fi
seconds=$1
shift

deploy/setup.sh server node sdl test
cmake --preset fuzz --log-level=WARNING
cmake --build build/fuzzers
ctest --test-dir build/fuzzers --tests-regex fuzz_seeds >/dev/null
seeds=build/fuzzers/tests/fuzz/seeds
if (($# == 0)); then
    set -- "$seeds"/*
fi
for target in "${@##*/}"; do
    mkdir -p "build/fuzz/$target"
    echo "== $target"
    "build/fuzzers/tests/bin/fuzz_$target" -max_total_time="$seconds" -timeout=120 -close_fd_mask=3 \
        -artifact_prefix="build/fuzz/$target-" "build/fuzz/$target" "$seeds/$target" 2>&1 | tail -n 30
done
