#!/usr/bin/env bash
# Installs what is missing, then runs every test on the release build, and the C unit tests and
# a short pass of each fuzzer under the sanitizers. With --long, properties and soaks run their full counts,
# and every test of a server runs on PostgreSQL as well.
set -euo pipefail
cd "$(dirname "$0")/.."

case $* in
"") ;;
--long) export SKEP_TEST_LONG=1 ;;
*)
    echo "Usage: tests/run.sh [--long]" >&2
    exit 2
    ;;
esac

deploy/setup.sh server node sdl test
for preset in release sanitize; do
    cmake --preset "$preset" --log-level=WARNING
done
for preset in release sanitize; do
    # Ninja goes on past a file that fails, so that one run shows them all.
    cmake --build --preset "$preset" -- -k 0
done

status=0
ctest --preset release ${SKEP_TEST_LONG:+-C Long} --parallel "$(nproc)" --no-tests=error || status=1
ctest --preset sanitize --parallel "$(nproc)" --no-tests=error --label-regex '^(unit|fuzz|postgres)$' || status=1
exit "$status"
